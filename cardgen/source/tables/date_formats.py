"""Show a date or a time as Excel does. xlfmt does most of it, and this mends the rest."""

import datetime
import locale
import math
import re
from functools import lru_cache

from openpyxl.styles.numbers import is_timedelta_format
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, from_excel
from xlfmt import format_value

from cardgen.core.diagnostics import worded_error
from cardgen.source.tables import built_in_formats, date_names
from cardgen.source.tables.cells import Cell, plain, tidy
from cardgen.source.tables.unreadable_cells import LOCAL_DATE

_DAY_SECONDS = 86_400
# Quoted and escaped text, and brackets that hold no elapsed time.
_LITERAL = r'"[^"]*"|\[(?![hms]+\])[^\]]*\]|[\\_*].'
_NOT_A_CODE = re.compile(rf"{_LITERAL}|General|E[+-]|AM/PM|A/P", re.IGNORECASE)
# The codes that xlfmt shows wrongly, or only in English. It takes any bare dot for a decimal point.
_MENDED_CODE = re.compile(
    rf"(?P<kept>{_LITERAL}|General|AM/PM|A/P|上午/下午)|m{{3,5}}|d{{3,}}|a{{3,}}|g+|e+|b{{2,}}|\.(?![0#?])|/",
    re.IGNORECASE,
)
_LOCALE = re.compile(r"\[\$-(?:(?P<id>[0-9A-F]+)\]|(?P<tag>[a-z]{2})-)", re.IGNORECASE)
# A bare slash stands for the region's separator, which in these languages is a dot.
_DOTTED = ("cs", "de", "fi", "nb", "ru", "sk", "tr", "uk")
_HALVES_OF_DAY = "上午/下午"
_ENGLISH_NAMES = worded_error(
    "a date's month or weekday prints in English",
    "Type the date in as text, or save the workbook as ODS.",
)


@lru_cache(maxsize=256)
def is_date_format(format: str) -> bool:
    codes = _NOT_A_CODE.sub("", format).partition(";")[0].lower()
    return bool(re.search(r"[ymdhs]|aaa|g+e|bb", codes))


def date_cell(serial: float, format: str, date1904: bool) -> Cell:
    """Make a cell of a count of days. Raise a ValueError or an OverflowError if it is no date."""
    epoch = MAC_EPOCH if date1904 else WINDOWS_EPOCH
    value = from_excel(serial, epoch, is_timedelta_format(format))
    is_local = format.startswith(built_in_formats.LOCAL_DATE)
    if is_local and isinstance(value, datetime.time):
        format, is_local = "h:mm", False
    serial = _as_far_as_shown(serial, format)
    day = from_excel(max(1, math.floor(serial)), epoch)
    mended, is_in_english = _mended(format, day)
    shown = tidy(str(format_value(serial, mended.replace(_HALVES_OF_DAY, "AM/PM"), date1904)))
    if shown.startswith("###"):
        raise ValueError("Excel has no dates before 1900")
    if _HALVES_OF_DAY in format:
        shown = shown.replace("AM", "上午").replace("PM", "下午")
    doubt = LOCAL_DATE if is_local else _ENGLISH_NAMES if is_in_english else None
    return plain(value)._replace(shown=shown, doubt=doubt)


def _as_far_as_shown(serial: float, format: str) -> float:
    """Excel rounds seconds, but shows only the minutes, hours and days that are complete."""
    codes = _NOT_A_CODE.sub("", format).lower()
    if "s" in codes:
        return serial
    step = 60 if "m" in codes else 3600
    # A stored 12:30 may be a hair short of it.
    seconds = round(abs(serial) * _DAY_SECONDS, 3)
    return math.copysign(seconds // step * step / _DAY_SECONDS, serial)


def _mended(format: str, day: datetime.datetime) -> tuple[str, bool]:
    """Write names and eras into the format as text. True says that a name had no translation."""
    region, untranslated = _region(format), list[str]()

    def written(found: re.Match[str]) -> str:
        if found["kept"]:
            # xlfmt would print a dollar sign for a locale.
            return "" if found[0].startswith("[$-") else found[0]
        if found[0] in "./":
            return r"\." if found[0] == "." or region[:2] in _DOTTED else "/"
        text = date_names.text_for(found[0].lower(), day, region)
        if text is None:
            untranslated.append(found[0])
        return found[0] if text is None else f'"{text}"'

    return _MENDED_CODE.sub(written, format), bool(untranslated) and region[:2] not in ("", "en")


def _region(format: str) -> str:
    """Name the locale that a format asks for, such as de_DE for [$-407]. Blank if there is none."""
    found = _LOCALE.search(format)
    if found and found["id"]:
        return locale.windows_locale.get(int(found["id"][-4:], 16), "")
    return found["tag"].lower() if found else ""
