"""Write one sheet as each kind of workbook, so that a test can expect the same cards of all."""

import io
import re
import zipfile
from typing import NamedTuple
from xml.sax.saxutils import escape

import openpyxl
import xlwt
from conftest import TITLE
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Font
from openpyxl.utils import range_boundaries
from openpyxl.worksheet.cell_range import MultiCellRange

from cardgen.api.requests import Listener
from cardgen.host.local import THIS_COMPUTER
from cardgen.scaffold.new_game import new_from_table

KINDS = ["xlsx", "xlsx-shared", "ods", "xls"]
MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"


class Styled(NamedTuple):
    """A whole cell in a font such as "bold", or in a number format."""

    value: object
    font: str = ""
    format: str = "General"


class Error(str):
    """A cell that shows this error."""


def layout(text, settings=""):
    return TITLE.replace("{name}", text) + settings


def new_game(folder, table):
    paths = THIS_COMPUTER.path(folder), THIS_COMPUTER.path(table)
    new_from_table(*paths, None, None, Listener(), "prototype")


def workbook(kind, rows, merges=()):
    """A list as a cell is its runs, each a text or a Styled. Merges keep what they hide."""
    if kind == "xlsx-shared":
        return with_shared_strings(_xlsx(rows, merges))
    return {"xlsx": _xlsx, "ods": _ods, "xls": _xls}[kind](rows, merges)


def changed(data, *changes, added=None):
    """A copy of an archive with texts replaced in its XML, and with parts added."""
    with zipfile.ZipFile(io.BytesIO(data)) as old:
        parts = {name: old.read(name) for name in old.namelist()}
    for before, after in changes:
        assert any(before.encode() in part for part in parts.values()), before
        parts = {n: part.replace(before.encode(), after.encode()) for n, part in parts.items()}
    return archive(parts | (added or {}))


def archive(parts):
    with zipfile.ZipFile(result := io.BytesIO(), "w") as new:
        for name, part in parts.items():
            new.writestr(name, part)
    return result.getvalue()


def saved_book(book):
    book.save(result := io.BytesIO())
    return result.getvalue()


def with_shared_strings(data):
    """As Excel stores text. openpyxl writes it into each cell."""
    with zipfile.ZipFile(io.BytesIO(data)) as old:
        sheet, strings = old.read("xl/worksheets/sheet1.xml").decode(), []

    def shared(found):
        strings.append(f"<si>{found[1]}</si>")
        return f't="s"><v>{len(strings) - 1}</v>'

    sheet = re.sub(r't="inlineStr"><is>(.*?)</is>', shared, sheet, flags=re.DOTALL)
    table = f'<sst xmlns="{MAIN}">{"".join(strings)}</sst>'
    kind = "application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"
    listed = f'<Override PartName="/xl/sharedStrings.xml" ContentType="{kind}"/></Types>'
    parts = {"xl/worksheets/sheet1.xml": sheet, "xl/sharedStrings.xml": table}
    return changed(data, ("</Types>", listed), added=parts)


def _styled(cell):
    return cell if isinstance(cell, Styled) else Styled(cell)


def _cells(rows):
    for y, row in enumerate(rows):
        yield from ((y, x, _styled(cell)) for x, cell in enumerate(row) if cell is not None)


_XLSX_FONTS = {
    "": {},
    "bold": {"b": True},
    "italic": {"i": True},
    "struck": {"strike": True},
    "underlined": {"u": "single"},
    "raised": {"vertAlign": "superscript"},
    "lowered": {"vertAlign": "subscript"},
}


def _xlsx(rows, merges):
    book = openpyxl.Workbook()
    book.active.title = "Cards"
    for y, x, (value, font, format) in _cells(rows):
        if isinstance(value, list):
            value = CellRichText(
                [
                    TextBlock(InlineFont(**_XLSX_FONTS[run.font]), run.value)
                    if isinstance(run, Styled)
                    else run
                    for run in value
                ]
            )
        cell = book.active.cell(y + 1, x + 1, value)
        cell.font, cell.number_format = Font(**_XLSX_FONTS[font]), format
    book.active.merged_cells = MultiCellRange(" ".join(merges))
    return saved_book(book)


_XLS_FONTS = {
    "": "bold off",
    "bold": "bold on",
    "italic": "italic on",
    "struck": "struck_out on",
    "underlined": "underline single",
    "raised": "escapement superscript",
    "lowered": "escapement subscript",
}


def _xls(rows, merges):
    book = xlwt.Workbook()
    sheet = book.add_sheet("Cards")
    for y, x, (value, font, format) in _cells(rows):
        style = xlwt.easyxf(f"font: {_XLS_FONTS[font]}", format)
        if isinstance(value, list):
            runs = [
                (r.value, xlwt.easyfont(_XLS_FONTS[r.font or font])) for r in map(_styled, value)
            ]
            sheet.write_rich_text(y, x, runs, style)
        elif isinstance(value, Error):
            sheet.row(y).set_cell_error(x, str(value))
        else:
            sheet.write(y, x, value, style)
    for left, top, right, bottom in map(range_boundaries, merges):
        sheet.merged_ranges.append((top - 1, bottom - 1, left - 1, right - 1))
    return saved_book(book)


_ODS_FONTS = {
    "bold": 'fo:font-weight="bold"',
    "italic": 'fo:font-style="italic"',
    "struck": 'style:text-line-through-style="solid"',
    "underlined": 'style:text-underline-style="solid"',
    "raised": 'style:text-position="33% 58%"',
    "lowered": 'style:text-position="sub 58%"',
}


def _ods(rows, merges):
    spans, covered = {}, set()
    for left, top, right, bottom in map(range_boundaries, merges):
        covered |= {(y, x) for y in range(top - 1, bottom) for x in range(left - 1, right)}
        spans[top - 1, left - 1] = (
            f'table:number-rows-spanned="{bottom - top + 1}" '
            f'table:number-columns-spanned="{right - left + 1}"'
        )
    lines = ""
    for y, row in enumerate(rows):
        cells = (
            _ods_cell(_styled(cell), spans.get((y, x), ""), (y, x) in covered - spans.keys())
            for x, cell in enumerate(row)
        )
        lines += f"<table:table-row>{''.join(cells)}</table:table-row>"
    styles = "".join(
        f'<style:style style:name="{name}"><style:text-properties {keys}/></style:style>'
        for name, keys in _ODS_FONTS.items()
    )
    spaces = {name: name for name in ("office", "style", "table", "text")}
    spaces |= {"fo": "xsl-fo-compatible", "draw": "drawing"}
    names = " ".join(
        f'xmlns:{short}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for short, name in spaces.items()
    )
    content = (
        f"<office:document-content {names}>"
        f"<office:automatic-styles>{styles}</office:automatic-styles>"
        f'<office:body><office:spreadsheet><table:table table:name="Cards">{lines}</table:table>'
        "</office:spreadsheet></office:body></office:document-content>"
    )
    return archive({"content.xml": content})


def _ods_cell(cell, keys, is_covered):
    tag, value = "table:covered-table-cell" if is_covered else "table:table-cell", cell.value
    if value is None:
        return f"<{tag} {keys}/>"
    if isinstance(value, int | float):
        keys += f' office:value-type="float" office:value="{value}"'
    else:
        keys += f' office:value-type="{"error" if isinstance(value, Error) else "string"}"'
    keys += f' table:style-name="{cell.font}"' * bool(cell.font)
    text = "".join(
        f'<text:span text:style-name="{run.font}">{escape(run.value)}</text:span>'
        if isinstance(run, Styled)
        else escape(str(run))
        for run in (value if isinstance(value, list) else [value])
    )
    return f"<{tag} {keys}><text:p>{text}</text:p></{tag}>"
