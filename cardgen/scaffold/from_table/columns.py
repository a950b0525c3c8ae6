"""A column of a card table, and the kinds of cell that it may hold."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from cardgen.core.colors import css_color
from cardgen.core.diagnostics import InputError
from cardgen.core.file_kinds import PICTURE_ENDINGS, UNREAD_ENDINGS, without_fragment
from cardgen.core.file_names import slug
from cardgen.game.cards import read_count, unique_ids
from cardgen.scaffold.from_table.vocabulary import words_of
from cardgen.source.tables.cells import column_name

_LONGEST_NUMBER = 6
_SHARE_OF_ODD_CELLS = 0.1
_NUMBER = re.compile(r"\W?\d.*|[^\W\d]\d.*|[X*?∞]")
# What people type to say that a card has nothing here.
_NOTHING = re.compile(r"[-‐–—]{1,3}|/|n/a|n\.a\.|\(none\)|\(blank\)|k\.a\.", re.IGNORECASE)
_YES = {
    "yes",
    "true",
    "x",
    "y",
    "✓",
    "✔",
    "☑",
    "✅",
    "ja",
    "wahr",
    "oui",
    "vrai",
    "sí",
    "sim",
    "да",
}
_NO = {"no", "false", "n", "☐", "nein", "falsch", "non", "faux", "falso", "não", "nee", "нет"}


class SeriesPlace(NamedTuple):
    """A heading such as "Option B", as its words and the letter or number that ends it, if any."""

    stem: tuple[str, ...]
    mark: str


@dataclass(frozen=True)
class TableColumn:
    """A column of a card table, with a cell for each row.

    `name` is its placeholder's, and `key` names its elements. One that `is_aside` lies past an
    empty column or repeats a heading, and so is not about the cards. If most of its cells are
    worked out, `formula` is one of theirs. `letters` is its address in the sheet.
    """

    heading: str
    name: str
    key: str
    cells: tuple[str, ...]
    is_aside: bool = False
    is_hidden: bool = False
    formula: str | None = None
    letters: str = ""

    @cached_property
    def words(self) -> tuple[str, ...]:
        return words_of(self.heading)

    @cached_property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if not is_blank(cell)]

    @cached_property
    def kinds(self) -> list[str]:
        """Its different cells, in the first spelling of each."""
        spellings: dict[str, str] = {}
        for cell in self.filled:
            spellings.setdefault(cell.casefold(), cell)
        return list(spellings.values())

    @cached_property
    def longest(self) -> int:
        return max(map(len, self.filled), default=0)

    @property
    def is_varied(self) -> bool:
        """Whether its cells mostly differ, as names do and categories do not."""
        return len(self.kinds) > 0.7 * len(self.filled)

    @property
    def is_unique(self) -> bool:
        return len(self.kinds) == len(self.cells)

    @property
    def can_be_named(self) -> bool:
        """Whether a placeholder can name it."""
        return not {"{", "}"} & {*self.name}

    @cached_property
    def series(self) -> SeriesPlace:
        *stem, last = self.words or ("",)
        is_index = last.isdecimal() or last in tuple("abcdef")
        return SeriesPlace(tuple(stem), last.upper()) if is_index else SeriesPlace(self.words, "")

    @cached_property
    def is_flag(self) -> bool:
        """Whether it is a column of ticks, whose heading is what there is to print."""
        return any(map(is_yes, self.filled)) and nearly_all(self.filled, is_tick)

    @cached_property
    def holds_numbers(self) -> bool:
        cells = self.filled
        # Beside short phrases such as "+1 VP", a longer one is no slip.
        fits = all(map(is_short, cells)) or (
            nearly_all(cells, is_short) and nearly_all(cells, lambda cell: " " not in cell)
        )
        return fits and self.share(_NUMBER.fullmatch) > 0.5

    @cached_property
    def holds_files(self) -> bool:
        endings = (*PICTURE_ENDINGS, *UNREAD_ENDINGS)
        return self.share(lambda cell: without_fragment(cell).lower().endswith(endings)) > 0.5

    @cached_property
    def has_sentences(self) -> bool:
        return self.share(lambda cell: cell.endswith((".", "!", "?")) or "\n" in cell) > 0.2

    def has(self, known: Collection[str]) -> bool:
        """Tell whether its heading has any of these words."""
        return any(word in known for word in self.words)

    def share(self, test: Callable[[str], object]) -> float:
        """Return the share of its filled cells that pass a test."""
        return sum(bool(test(cell)) for cell in self.filled) / max(1, len(self.filled))


def table_columns(
    headings: Iterable[str], rows: Sequence[Mapping[str, str]]
) -> tuple[TableColumn, ...]:
    """Gather the columns of rows whose cells go by column name, as a card's do."""
    named = {column_name(heading): heading for heading in headings if heading}
    keys = unique_ids((slug(name) or "column" for name in named), ())
    return tuple(
        TableColumn(" ".join(heading.split()), name, key, tuple(row.get(name, "") for row in rows))
        for (name, heading), key in zip(named.items(), keys, strict=True)
    )


def is_blank(cell: str) -> bool:
    return not cell or bool(_NOTHING.fullmatch(cell))


def is_yes(cell: str) -> bool:
    return cell.casefold() in _YES


def is_tick(cell: str) -> bool:
    return is_yes(cell) or cell.casefold() in _NO


def is_short(cell: str) -> bool:
    """Tell whether a cell fits the badge that shows a number."""
    return len(cell) <= _LONGEST_NUMBER


def is_copies(cell: str) -> bool:
    return _can_read(cell, read_count)


def is_color(cell: str) -> bool:
    return _can_read(cell, css_color)


def _can_read(cell: str, read: Callable[[str], object]) -> bool:
    try:
        read(cell)
    except InputError:
        return False
    return True


def nearly_all(cells: Sequence[str], test: Callable[[str], bool]) -> bool:
    """Tell whether the cells pass, but for a few slips, which must not cost a column its place."""
    odd = sum(not test(cell) for cell in cells)
    return odd <= max(1, _SHARE_OF_ODD_CELLS * len(cells)) and 2 * odd < len(cells)
