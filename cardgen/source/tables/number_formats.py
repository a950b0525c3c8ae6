"""Show a value of an Excel workbook as its cell's number format and font do."""

import datetime
import re
from typing import Any, NamedTuple

from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, to_excel
from xlfmt import format_value

from cardgen.core.diagnostics import worded_error
from cardgen.source.tables.cells import BLANK, Cell, Run, plain, tidy
from cardgen.source.tables.date_formats import date_cell, is_date_format
from cardgen.source.tables.formatted_text import RichText, formatted_cell

# xlfmt takes an escaped slash for a fraction's, so this private character stands in for one.
_SLASH = "\uf8f0"
# In a format such as ?/8, xlfmt drops the whole part of a number.
_FIXED_FRACTION = re.compile(r"[#0?]+/([1-9][0-9]{0,4})")
_PLAIN_FONT = Run("")
_UNSHOWN = worded_error(
    "a number that its format cannot show prints as a plain number",
    "Format the cell as text, and type it in again. A date before 1900 needs that too.",
)


class CellStyle(NamedTuple):
    """`font` is a run with no text. With `date1904`, days count from that year."""

    format: str = "General"
    font: Run = _PLAIN_FONT
    date1904: bool = False


def styled_cell(value: Any, style: CellStyle) -> Cell:
    """Make a cell of a StoredText, a number, a truth value or a date."""
    if isinstance(value, RichText):
        if value.fonts:
            return formatted_cell(value.runs(style.font))
        value = value.text
    cell = _in_format(value, style)
    if not cell.value:
        return BLANK
    if style.font == _PLAIN_FONT or not cell.shown:
        return cell
    return cell._replace(runs=(style.font._replace(text=cell.shown),))


def _in_format(value: Any, style: CellStyle) -> Cell:
    cell, format = plain(value), style.format
    # A narrow column may show a long whole number as 1.2E+11, but nobody wants that printed.
    if format == "General" and not (isinstance(value, float) and value % 1):
        return cell
    try:
        if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
            value = to_excel(value, MAC_EPOCH if style.date1904 else WINDOWS_EPOCH)
        if type(value) in (int, float) and is_date_format(format):
            return date_cell(value, format, style.date1904)
        if type(value) in (int, float) and (parts := _FIXED_FRACTION.fullmatch(format)):
            value, format = value * int(parts[1]), f'0"{_SLASH}{parts[1]}"'
        shown = tidy(str(format_value(value, _for_xlfmt(format))).replace(_SLASH, "/"))
    except (ArithmeticError, ValueError, TypeError):
        return cell._replace(doubt=_UNSHOWN)
    if shown.startswith("###") and not isinstance(value, str):
        return cell._replace(doubt=_UNSHOWN)
    return cell._replace(shown=shown)


def _for_xlfmt(format: str) -> str:
    """xlfmt would print a dollar sign for a locale such as [$-409]."""
    return re.sub(r"\[\$-[^\]]*\]", "", format).replace(r"\/", _SLASH).replace('"/"', _SLASH)
