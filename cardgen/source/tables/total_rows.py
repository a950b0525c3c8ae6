"""Recognise a sum by its label, by its formula, or by adding up the rows above it."""

import math
import re
from collections.abc import Mapping

from cardgen.source.tables.cells import Cell

_TOTAL = (
    "((sub-?|grand )?totals?|sum|summe|gesamt|insgesamt|totale|totaal|suma|somme|razem|celkem"
    "|итого|всего|合計|合计)"
)
HAS_TOTAL = re.compile(rf"\b{_TOTAL}\b", re.IGNORECASE)
IS_TOTAL = re.compile(rf"((deck|cards?) )?{_TOTAL}( cards| count)?\W*", re.IGNORECASE)
# A function over a stretch of one column, as XLSX and ODS write it, or over a table's column.
_OVER_A_COLUMN = re.compile(
    r"\b(SUM\w*|SUBTOTAL|COUNT\w*|AVERAGE\w*)\((\d+[,;] ?)?"
    r"(\[?\.?\$?(?P<column>[A-Z]+)\$?\d*:\.?\$?(?P=column)(?![A-Z])|\w*\[[^.@\[#]+\]\))",
    re.IGNORECASE,
)
_NUMBER = re.compile(r"-?[0-9]+(\.[0-9]+)?")
_ONE_FUNCTION = re.compile(r"(\w+:)?=?\+?\w+\([^()]*\)")


class RunningSums:
    """What each column comes to over the cards so far: in all, and since the last sum."""

    def __init__(self) -> None:
        self.rows = 0
        self._all, self._section = dict[str, float](), dict[str, float]()

    def add(self, row: Mapping[str, Cell]) -> None:
        self.rows += 1
        for name, cell in row.items():
            if (value := number_in(cell)) is not None:
                for sums in (self._all, self._section):
                    sums[name] = sums.get(name, 0) + value

    def start_section(self) -> None:
        self._section = {}

    def are_in(self, row: Mapping[str, Cell], name: str) -> bool:
        value = number_in(row[name]) if name in row else None
        in_all, in_section = self._all.get(name, 0), self._section.get(name, 0)
        return bool(value and (math.isclose(value, in_all) or math.isclose(value, in_section)))


def number_in(cell: Cell) -> float | None:
    return float(cell.value) if _NUMBER.fullmatch(cell.value) else None


def uses_a_sum(cell: Cell) -> bool:
    return bool(cell.formula and _OVER_A_COLUMN.search(cell.formula))


def is_only_a_sum(cell: Cell) -> bool:
    """Unlike =60-SUM(B2:B9), which fills a deck up with one card."""
    return uses_a_sum(cell) and bool(_ONE_FUNCTION.fullmatch(cell.formula or ""))
