"""Judge from its heading and its cells what each column of a table is for."""

import re
from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple

from cardgen.core import limits
from cardgen.core.colors import css_color
from cardgen.core.diagnostics import InputError
from cardgen.core.file_kinds import PICTURE_ENDINGS, UNREAD_ENDINGS, without_fragment
from cardgen.core.origins import Origin
from cardgen.scaffold.from_table import heading_words as words
from cardgen.scaffold.from_table.table_survey import Column
from cardgen.source.tables.cells import Record, plain
from cardgen.source.tables.headed_table import HeadedTable
from cardgen.source.tables.reserved_columns import COUNTS, copies_in, looks_like_copies, overlooked

Role = Literal["cost", "number", "category", "rules", "flavour", "answer", "color", "picture"]
# How many columns a card has room for.
_MOST: dict[Role, int] = {"number": 6, "category": 3, "rules": 5}
_LONGEST_TITLE, _LONGEST_CATEGORY, _LONGEST_NUMBER = 40, 22, 6
_NUMBER = re.compile(r"\W?\d.*|[^\W\d]\d.*|[X*?∞]")
DASHES = ("-", "\N{EN DASH}", "\N{EM DASH}")
_YES, _NO = {"yes", "true", "x", "y", "✓"}, {"no", "false"}


class Roles(NamedTuple):
    """`name` and `copies` hold those reserved meanings. `others` are in the table's order."""

    name: Column | None
    copies: Column | None
    others: tuple[tuple[Role, Column], ...]

    def every(self, role: Role) -> list[Column]:
        return [column for held, column in self.others if held == role]

    def one(self, role: Role) -> Column | None:
        return next(iter(self.every(role)), None)

    @property
    def has_title(self) -> bool:
        """A name that is a whole question or prompt is the card's main text instead."""
        if self.name is None:
            return False
        is_question = self.one("answer") and not self.every("rules")
        return self.name.longest <= _LONGEST_TITLE and not is_question


def roles_of(columns: Sequence[Column]) -> Roles:
    usable = [column for column in columns if column.filled and not column.beside]
    count = _count_among(usable)
    names = {column.name for column in columns}
    usable = [c for c in usable if c != count and not _is_translation(c, names)]
    name = _name_among(usable)
    others: list[tuple[Role, Column]] = []
    for column in usable:
        # No placeholder can name a heading with a brace in it.
        role = None if column == name or {"{", "}"} & {*column.name} else _role_of(column)
        taken = [held for held, _ in others]
        role = "number" if role == "cost" and role in taken else role
        if role and taken.count(role) < _MOST.get(role, 1):
            others.append((role, column))
    return Roles(name, count, tuple(others))


def is_flag(column: Column) -> bool:
    """A column of ticks, whose heading is what there is to print."""
    cells = {cell.casefold() for cell in column.filled}
    return bool(cells & _YES) and cells <= _YES | _NO


def mistaken_for(column: Column, meaning: str) -> bool:
    """Whether cardgen would ask if this column, left unused, was to have a reserved meaning."""
    origin = Origin("")
    records = [Record(0, {column.name: plain(cell)}, origin) for cell in column.cells]
    table = HeadedTable(origin, {column.name: column.heading}, {}, records)
    others = {other for other in ("count", "layout", "back") if other != meaning}
    return any(overlooked(table, (), dict.fromkeys(others, False)))


def _count_among(columns: Sequence[Column]) -> Column | None:
    whole = [column for column in columns if all(map(_is_copies, column.filled))]
    has_suits = any(column.name == "suit" for column in columns)

    def is_numbering(column: Column) -> bool:
        if column.name not in words.NUMBERING or not all(map(str.isdecimal, column.filled)):
            return False
        return has_suits or _is_serial(column) or max(map(int, column.filled)) > 20

    named = (column for column in whole if column.name in COUNTS)
    hinted = (c for c in whole if looks_like_copies(c.name, c.cells))
    return next(named, None) or next((c for c in hinted if not is_numbering(c)), None)


def _is_serial(column: Column) -> bool:
    return len(set(column.cells)) == len(column.cells) > 3


def _is_copies(cell: str) -> bool:
    digits = copies_in(cell) or ""
    return 0 < len(digits) <= 4 and int(digits) <= limits.COPIES


def _is_translation(column: Column, names: Collection[str]) -> bool:
    found = re.fullmatch(r"(.+)_[a-z]{2}(-\w+)?", column.name)
    return bool(found and found[1] in names and not _holds_numbers(column))


def _name_among(columns: Sequence[Column]) -> Column | None:
    """By its heading, or else the first column of words that tells the cards apart."""
    by_name = {column.name: column for column in columns}
    headed = (by_name[name] for name in words.NAME if name in by_name)
    named = [c for c in headed if c.name == "name" or not (_holds_numbers(c) or _holds_files(c))]
    wordy = [c for c in columns if _role_of(c) in ("category", "rules") and not is_flag(c)]
    plain_words = [c for c in wordy if c.name not in words.CATEGORY and all(c.cells)]
    varied = [c for c in plain_words if c.is_varied]
    titles = [c for c in varied if c.longest <= _LONGEST_TITLE and c.name not in words.RULES]
    return next(iter((*named, *titles[:1], *varied, *wordy, *columns)), None)


def _role_of(column: Column) -> Role | None:
    in_heading = re.findall(r"[^\W_]+", column.name) or [""]

    def headed(known: Collection[str]) -> bool:
        return any(word in known for word in in_heading)

    # The last word decides: "Art notes" are private, and a "Status effect" is not.
    if in_heading[-1] in words.PRIVATE or column.name in COUNTS:
        return None
    if _holds_files(column):
        return None if headed(("back",)) else "picture"
    if _holds_colors(column) and (headed(words.COLOR) or column.filled[0].startswith("#")):
        return "color"
    if column.name in words.ANSWER:
        return "answer" if column.is_varied or column.name != "back" else None
    if _holds_numbers(column):
        if column.name in words.NUMBERING and _is_serial(column):
            return None
        return "cost" if headed(words.COST) else "number"
    if column.name in words.PICTURE and (column.is_varied or column.name not in words.CATEGORY):
        return "picture"
    if headed(words.COST) and column.longest <= _LONGEST_NUMBER:
        return "cost"
    if headed(words.FLAVOUR):
        return "flavour"
    if all(cell.startswith(("http://", "https://")) for cell in column.filled):
        return None
    is_category = headed(words.CATEGORY) or not (headed(words.RULES) or _is_prose(column))
    return "category" if is_category and column.longest <= _LONGEST_CATEGORY else "rules"


def _is_prose(column: Column) -> bool:
    """Sentences, or cells so varied that they would mean nothing without their heading."""
    sentences = any(cell.endswith((".", "!", "?")) or "\n" in cell for cell in column.filled)
    return sentences or (column.is_varied and len(column.filled) > 5)


def _holds_numbers(column: Column) -> bool:
    cells = [cell for cell in column.filled if cell not in DASHES]
    numbers = sum(bool(_NUMBER.fullmatch(cell)) for cell in cells)
    return column.longest <= _LONGEST_NUMBER and 2 * numbers > len(cells)


def _holds_files(column: Column) -> bool:
    endings = (*PICTURE_ENDINGS, *UNREAD_ENDINGS)
    files = sum(without_fragment(cell).lower().endswith(endings) for cell in column.filled)
    return 2 * files > len(column.filled)


def _holds_colors(column: Column) -> bool:
    try:
        return all(map(css_color, column.filled))
    except InputError:
        return False
