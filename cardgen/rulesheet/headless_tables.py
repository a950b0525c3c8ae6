"""Read the tables of kramdown, which need no heading: two or more lines of cells between bars."""

import re
from itertools import takewhile

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock

COLUMN_RULE = re.compile(r"(?<!\\)\|")
_ROW = re.compile(r"\|(.*\|.*)\|[ \t]*")
_RULED_LINE = re.compile(r"[ |:+]*[-=]{3}[ |:+=-]*")


def headless_tables_plugin(parser: MarkdownIt) -> None:
    parser.block.ruler.after("table", "headless_table", _headless_table)


def _headless_table(state: StateBlock, first: int, end: int, silent: bool) -> bool:
    lines = takewhile(lambda line: _row(state, line), range(first, end))
    rows = {line: COLUMN_RULE.split(_row(state, line)) for line in lines}
    if len(rows) < 2 or state.is_code_block(first):
        return False
    if not silent:
        state.line, width = first + len(rows), max(map(len, rows.values()))
        table = state.push("table_open", "table", 1)
        table.map, table.meta["headless"] = [first, state.line], True
        state.push("tbody_open", "tbody", 1)
        # A blank heading, as GitHub's authors write for such a table.
        _push_row(state, first, [""] * width)
        for line, cells in rows.items():
            if not _RULED_LINE.fullmatch("|".join(cells)):
                _push_row(state, line, cells + [""] * (width - len(cells)))
        state.push("tbody_close", "tbody", -1)
        state.push("table_close", "table", -1)
    return True


def _row(state: StateBlock, line: int) -> str:
    """Give what lies between a row's outer bars, or nothing for any other line."""
    found = _ROW.fullmatch(state.src, state.bMarks[line] + state.tShift[line], state.eMarks[line])
    return found[1] if found and state.sCount[line] >= state.blkIndent else ""


def _push_row(state: StateBlock, line: int, cells: list[str]) -> None:
    state.push("tr_open", "tr", 1).map = [line, line + 1]
    for cell in cells:
        state.push("td_open", "td", 1)
        inline = state.push("inline", "", 0)
        inline.content, inline.children = cell.strip().replace("\\|", "|"), []
        state.push("td_close", "td", -1)
    state.push("tr_close", "tr", -1)
