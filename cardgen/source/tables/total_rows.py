"""Find the rows that add up other rows.

A card's count may equal the sum above it by chance, as in 1, 1, 2. So a total must have no text
but its label, and must differ from the cards by that label or by how it is filled in.
"""

import math
import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from enum import Enum, auto
from typing import NamedTuple

from cardgen.source.tables.cells import Cell, HeadedRow

_TOTAL_WORD = (
    "((sub-?|grand |sous-)?totals?|sum|(zwischen|gesamt)?summe|gesamt|insgesamt|zusammen|totale"
    "|totaux|totaal|totalt|i alt|summa|suma|soma|somma|somme|razem|łącznie|celkem|součet|spolu"
    "|összesen|yhteensä|toplam|ukupno|skupaj|jumlah|tổng( cộng)?|σύνολο|итого?|всего|сумма|разом"
    '|всього|усього|общо|סה["״]כ|المجموع|الإجمالي|कुल|รวม|[合総小]計|[合总小共]计|總計|[합총소]계|[σ∑])'
)
_STARTS_WITH_TOTAL = re.compile(rf"{_TOTAL_WORD}\b", re.IGNORECASE)
TOTAL_LABEL = re.compile(
    rf"(((deck|cards?) )?{_TOTAL_WORD}( cards| count)?|deck ?size|card count|cards in (the )?deck"
    r"|(total )?number of cards)\W*",
    re.IGNORECASE,
)
# Words for a total that may as well be a card's name.
_ALSO_A_NAME = re.compile("sum|suma|summa|soma|somme", re.IGNORECASE)
# A label such as "Nombre de cartes" has some of the first words, and else only the second.
_DECK_WORD = re.compile(
    rf"{_TOTAL_WORD}|deck|cards|copies|all|overall|altogether|everything|alle|karten|\w*anzahl"
    r"|(deck|stapel)gr(öß|oess)e|gesamt(zahl|menge)|cartes|paquet|cartas|mazo|baraja|baralho|carte"
    r"|mazzo|kaarten|antal|karet|kart|talii|карты?|колод[аеы]"
    r"|(デッキ|カード|卡牌|牌组|牌組)?([合総总總][計计数數]|総?枚数|数量|數量)|デッキ",
    re.IGNORECASE,
)
_OTHER_WORD = re.compile(
    "size|number|no|count|card|of|in|the|per|to|print|game|whole|full|im|der|taille|nombre|du|de"
    "|des|tamaño|número|cantidad|del|en|el|tamanho|do|numero|dimensione|di|aantal|kort|počet"
    "|liczba|rozmiar|w|размер|количество|в"
)
# A function over a stretch of one column, as XLSX and ODS write it, or over a table's column.
_OVER_A_COLUMN = re.compile(
    r"\b(SUM\w*|SUBTOTAL|COUNT\w*|AVERAGE\w*)\((\d+[,;] ?)?"
    r"(\[?\.?\$?(?P<column>[A-Z]+)\$?\d*:\.?\$?(?P=column)(?![A-Z])|\w*\[[^.@\[#]+\]\))",
    re.IGNORECASE,
)
_ONE_FUNCTION = re.compile(r"(\w+:)?=?\+?\w+\([^()]*\)")

_FIGURE = re.compile(r"[x×$€£¥]?\s?(-?[0-9]{1,15}(?:[.,][0-9]{1,15})?)\s?[x×$€£¥%]?")
_FILLERS = ("", "-", "–", "—", "FALSE")
# From this many rows on, their sum is seldom met by chance.
_MANY_ROWS = 5


class TotalCertainty(Enum):
    """How surely a row is a total. `LIKELY` and `POSSIBLE` ones still print as cards.

    An `OUTDATED` one is called a total, but does not add up.
    """

    SURE = auto()
    OUTDATED = auto()
    LIKELY = auto()
    POSSIBLE = auto()


class _Row(NamedTuple):
    """A row's figures without zeros, and its texts without the remarks in seldom filled columns."""

    number: int
    figures: Mapping[str, float]
    texts: Mapping[str, str]
    filled: Collection[str]


class _Sums:
    """What some rows come to in each column, and how many of them go into that."""

    def __init__(self, rows: Iterable[_Row] = ()) -> None:
        self._sums, self._rows = dict[str, float](), Counter[str]()
        for row in rows:
            self.add(row)

    def add(self, row: _Row) -> None:
        for name, figure in row.figures.items():
            self._sums[name] = self._sums.get(name, 0) + figure
            self._rows[name] += 1

    def found_in(self, row: _Row) -> dict[str, int]:
        """Return the columns in which the row has this sum, each with its number of rows."""
        return {
            name: self._rows[name]
            for name, figure in row.figures.items()
            if math.isclose(figure, self._sums.get(name, 0))
        }

    def mean(self, name: str) -> float:
        return self._sums[name] / self._rows[name] if name in self._sums else math.inf


class _CardsAbove:
    """The cards that a walk down the table has passed."""

    def __init__(self) -> None:
        self.rows, self._filled = list[_Row](), Counter[str]()
        self._all, self._section = _Sums(), _Sums()

    def add(self, row: _Row) -> None:
        self.rows.append(row)
        self._filled.update(row.filled)
        self._all.add(row)
        self._section.add(row)

    def start_section(self) -> None:
        self._section = _Sums()

    def summed_in(self, row: _Row) -> dict[str, int]:
        """Find the sums of all cards in a row, or else of those since the last total."""
        return self._section.found_in(row) | self._all.found_in(row)

    def fill_more_than(self, row: _Row) -> bool:
        """Tell whether a row leaves blank a column that all cards fill, or most of many."""
        needed = len(self.rows) if len(self.rows) < _MANY_ROWS else len(self.rows) // 2 + 1
        return any(n >= needed and name not in row.filled for name, n in self._filled.items())

    def are_set_apart_from(self, row: _Row) -> bool:
        """Tell whether there is a gap before a row, and none between the cards."""
        first, last = self.rows[0].number, self.rows[-1].number
        return row.number > last + 1 and last - first + 1 == len(self.rows)


class _Table(NamedTuple):
    """The table as a whole. Its `sums` leave out the rows that are called "Total"."""

    used: frozenset[str]
    name_column: str
    count_column: str
    last_row: int
    sums: _Sums


def find_totals(
    records: Sequence[HeadedRow],
    by_formula: Collection[int],
    used: Collection[str],
    meanings: Mapping[str, str],
) -> dict[int, TotalCertainty]:
    """Return the totals by row number. Those known `by_formula` are among them."""
    found = dict.fromkeys(by_formula, TotalCertainty.SURE)
    if all(_is_plainly_a_card(record, used) for record in records):
        return found
    if not (rows := [row for row in _rows(records, used) if row.figures or row.number in found]):
        return found
    name, copies = meanings.get("name", ""), meanings.get("count", "")
    whole = _Sums(row for row in rows if not any(map(TOTAL_LABEL.fullmatch, row.texts.values())))
    table, above = _Table(frozenset(used), name, copies, rows[-1].number, whole), _CardsAbove()
    subtotals = _subtotals(rows, copies) or _subtotals(rows[::-1], copies)
    found |= dict.fromkeys(subtotals, TotalCertainty.SURE)
    for row in rows:
        total = found.get(row.number) or _judge_by_label(row, above, table)
        if total := total or _judge_by_sum(row, above, table):
            found[row.number] = total
        if total in (TotalCertainty.SURE, TotalCertainty.OUTDATED):
            above.start_section()
        else:
            above.add(row)
    return found


def uses_a_sum(cell: Cell) -> bool:
    return bool(cell.formula and _OVER_A_COLUMN.search(cell.formula))


def is_only_a_sum(cell: Cell) -> bool:
    """Tell a bare sum from =60-SUM(B2:B9), which fills a deck up with one card."""
    return uses_a_sum(cell) and bool(_ONE_FUNCTION.fullmatch(cell.formula or ""))


def number_in(text: str) -> float | None:
    """Read a figure, with any unit of money or sign of copies."""
    found = _FIGURE.fullmatch(text)
    return float(re.sub(r",(?=\d{3}$)", "", found[1]).replace(",", ".")) if found else None


def _is_plainly_a_card(record: HeadedRow, used: Collection[str]) -> bool:
    """Tell quickly whether a row has several texts, which spares most tables the adding up."""
    values = (c.value for name, c in record.cells.items() if name in used and not c.continued)
    texts = [text for text in values if text not in _FILLERS and not _FIGURE.fullmatch(text)]
    return len(texts) > 1 and not any(map(TOTAL_LABEL.fullmatch, texts))


def _rows(records: Sequence[HeadedRow], used: Collection[str]) -> Iterable[_Row]:
    times = Counter(name for record in records for name in record.cells)
    of_cards = {name for name in times if name in used or 2 * times[name] > len(records)}
    for record in records:
        figures, texts = dict[str, float](), dict[str, str]()
        for name, cell in record.cells.items():
            if figure := number_in(cell.value):
                figures[name] = figure
            elif figure is None and name in of_cards and not cell.continued:
                texts |= {} if cell.value in _FILLERS else {name: cell.value}
        yield _Row(record.number, figures, texts, list(filter(record.value, record.cells)))


def _judge_by_label(row: _Row, above: _CardsAbove, table: _Table) -> TotalCertainty | None:
    """Judge a row that is called just "Total" or the like, wherever it stands."""
    labels = [text for text in row.texts.values() if TOTAL_LABEL.fullmatch(text)]
    others = {name: text for name, text in row.texts.items() if text not in labels}
    if not labels or table.name_column in others:
        return None
    summed, is_thin = above.summed_in(row), above.fill_more_than(row)
    if others:
        # A subtotal may say which kind of card it counts, as the row before it does.
        names_kind = any(others.items() <= card.texts.items() for card in above.rows[-1:])
        if table.count_column in summed and len(others) == 1 and (is_thin or names_kind):
            return TotalCertainty.SURE
        is_last = row.number == table.last_row
        return TotalCertainty.LIKELY if table.count_column in summed and is_last else None
    if any(name in table.used or rows > 1 for name, rows in summed.items()):
        return TotalCertainty.SURE
    if _ALSO_A_NAME.fullmatch(labels[0]):
        return None
    if table.sums.found_in(row):
        return TotalCertainty.SURE
    is_large = any(
        figure > (1 if is_thin else table.sums.mean(name))
        for name, figure in row.figures.items()
        if name in table.used
    )
    return TotalCertainty.OUTDATED if is_large else None


def _describes_a_sum(label: str) -> bool:
    """Tell "Cards in all" or "Weapons total" from a name such as "House of Cards"."""
    words = re.findall(r"\w+", label.lower())
    significant = [word for word in words if not _OTHER_WORD.fullmatch(word)]
    is_about_deck = bool(significant) and all(map(_DECK_WORD.fullmatch, significant))
    return is_about_deck or label.lower().endswith((" total", " subtotal"))


def _judge_by_sum(row: _Row, above: _CardsAbove, table: _Table) -> TotalCertainty | None:
    """Judge a row that has any other label, or none."""
    if len(row.texts) > 1:
        return None
    summed = {name: rows for name, rows in above.summed_in(row).items() if rows > 1}
    has_copies, is_many = table.count_column in summed, row.figures.get(table.count_column, 0) > 1
    if not (summed or is_many):
        return None
    label, is_thin = "".join(row.texts.values()), above.fill_more_than(row)
    if (has_copies or (summed and is_thin)) and _describes_a_sum(label):
        return TotalCertainty.SURE
    if is_thin and is_many and " " in label and _describes_a_sum(label):
        return TotalCertainty.OUTDATED
    if not summed or table.used.intersection(row.figures).difference(summed):
        return None
    lacks_name = table.name_column and table.name_column not in row.filled
    is_unnamed = lacks_name and (has_copies or not label)
    if is_thin and (is_unnamed or _STARTS_WITH_TOTAL.match(label)):
        return TotalCertainty.SURE
    rows = max(summed.values())
    if not has_copies:  # Costs and strengths often run 1, 2, 3.
        return TotalCertainty.POSSIBLE if is_thin and rows >= _MANY_ROWS else None
    if row.number != table.last_row or not (label or is_thin):
        return TotalCertainty.POSSIBLE if is_thin else None
    has_several = rows >= _MANY_ROWS and len({row.figures[name] for name in summed}) > 1
    has_colon = row.texts.get(table.name_column, "").endswith((":", "："))
    if is_thin or has_several or has_colon or above.are_set_apart_from(row):
        return TotalCertainty.SURE
    return TotalCertainty.LIKELY if rows >= _MANY_ROWS else TotalCertainty.POSSIBLE


def _subtotals(rows: Sequence[_Row], copies: str) -> list[int]:
    """Find a column that is blank in just those rows that each close a section with its sum."""
    for column in sorted({name for row in rows for name in row.filled} - {*rows[-1].filled}):
        above, sizes = _CardsAbove(), dict[int, int]()
        for row in rows:
            if column in row.filled:
                above.add(row)
            elif len(row.texts) < 2 and (size := above.summed_in(row).get(copies)):
                sizes[row.number] = size
                above.start_section()
            else:
                break
        if rows[-1].number in sizes and sum(size > 1 for size in sizes.values()) > 1:
            return list(sizes)
    return []
