"""Judge from its heading and its cells what each column of a table is for."""

import re
from collections.abc import Callable, Collection, Sequence
from typing import Literal, NamedTuple

from cardgen.core.colors import css_color
from cardgen.core.diagnostics import InputError
from cardgen.core.file_kinds import PICTURE_ENDINGS, UNREAD_ENDINGS, without_fragment
from cardgen.core.origins import Origin
from cardgen.game.cards import read_count
from cardgen.source.tables.cells import HeadedRow, plain_cell
from cardgen.source.tables.headed_table import HeadedTable
from cardgen.source.tables.reserved_columns import (
    COUNT_HEADINGS,
    looks_like_copies,
    overlooked_columns,
)

Role = Literal["cost", "number", "category", "rules", "flavour", "answer", "color", "picture"]
# How many columns a card has room for.
_MAX_COLUMNS: dict[Role, int] = {"number": 6, "category": 3, "rules": 5}
_LONGEST_TITLE, _LONGEST_CATEGORY, _LONGEST_NUMBER = 40, 22, 6
_SHARE_OF_ODD_CELLS = 0.1
_NUMBER = re.compile(r"\W?\d.*|[^\W\d]\d.*|[X*?∞]")
DASHES = ("-", "\N{EN DASH}", "\N{EM DASH}")
_YES, _NO = {"yes", "true", "x", "y", "✓"}, {"no", "false"}


def _words(text: str) -> tuple[str, ...]:
    return tuple(text.split())


# What people call their columns, as `column_name` spells it, with the likeliest first.
_NAME_WORDS = _words(
    "name card_name cardname title card_title card question prompt front term word "
    "titel karte frage nom titre nombre título nome naam nazwa название имя"
)
_ANSWER_WORDS = _words("answer back solution antwort rückseite réponse respuesta risposta ответ")
COST_WORDS = _words("cost mana price kosten preis coût prix coste costo custo koszt цена стоимость")
_CATEGORY_WORDS = _words(
    "type subtype kind class category faction suit rarity element tribe traits tags "
    "typ art seltenheit tipo тип"
)
RULES_WORDS = _words(
    "text rules rule effect ability description body "
    "effekt wirkung beschreibung texte effet texto efecto testo текст эффект описание"
)
_FLAVOUR_WORDS = _words("flavour flavor flavourtext flavortext quote lore story fluff zitat цитата")
_COLOR_WORDS = _words("colour color hue accent farbe couleur colore kleur цвет")
_PICTURE_WORDS = _words("picture image img art artwork illustration photo bild imagen картинка")
# For the designer's eyes, and not the players'.
_PRIVATE_WORDS = _words(
    "id uid sku notes note comment comments todo status version url link "
    "notiz notizen kommentar notas заметки"
)
# These may number the cards as well as count them.
_NUMBERING_WORDS = _words("# n no no. nr nr. num num. number index card_# card_no card_number")

KNOWN_HEADINGS = frozenset(
    (*_NAME_WORDS, *_ANSWER_WORDS, *COST_WORDS, *_CATEGORY_WORDS, *RULES_WORDS, *_FLAVOUR_WORDS)
).union(_COLOR_WORDS, _PICTURE_WORDS, _PRIVATE_WORDS, COUNT_HEADINGS)


class TableColumn(NamedTuple):
    """A column of a card table, with a cell for each row.

    `name` is its placeholder's, and `key` names its elements. One that `is_aside` lies past an
    empty column or repeats a heading, and so is not about the cards.
    """

    heading: str
    name: str
    key: str
    cells: tuple[str, ...]
    is_aside: bool = False

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def longest(self) -> int:
        return max(map(len, self.cells))

    @property
    def is_varied(self) -> bool:
        """Tell whether its cells mostly differ, as names do and categories do not."""
        return len(set(self.filled)) > 0.7 * len(self.filled)


class GuessedRoles(NamedTuple):
    """Which column names the cards, which counts them, and the others' roles in table order."""

    name: TableColumn | None
    copies: TableColumn | None
    others: tuple[tuple[Role, TableColumn], ...]

    def all_of(self, role: Role) -> list[TableColumn]:
        return [column for own_role, column in self.others if own_role == role]

    def first_of(self, role: Role) -> TableColumn | None:
        return next(iter(self.all_of(role)), None)

    @property
    def has_title(self) -> bool:
        """Tell whether the name is a title. A whole question or prompt is the main text instead."""
        if self.name is None:
            return False
        is_question = self.first_of("answer") and not self.all_of("rules")
        return self.name.longest <= _LONGEST_TITLE and not is_question


def assign_roles(columns: Sequence[TableColumn]) -> GuessedRoles:
    usable = [column for column in columns if column.filled and not column.is_aside]
    count = _find_copies_column(usable)
    names = {column.name for column in columns}
    usable = [c for c in usable if c != count and not _is_translation(c, names)]
    name = _find_name_column(usable)
    others: list[tuple[Role, TableColumn]] = []
    for column in usable:
        # No placeholder can name a heading with a brace in it.
        role = None if column == name or {"{", "}"} & {*column.name} else _role_of(column)
        taken = [own_role for own_role, _ in others]
        role = "number" if role == "cost" and role in taken else role
        if role and taken.count(role) < _MAX_COLUMNS.get(role, 1):
            others.append((role, column))
    return GuessedRoles(name, count, tuple(others))


def is_flag(column: TableColumn) -> bool:
    """Tell whether it is a column of ticks, whose heading is what there is to print."""
    has_yes = any(cell.casefold() in _YES for cell in column.filled)
    return has_yes and _nearly_all(column.filled, is_tick)


def is_tick(cell: str) -> bool:
    return cell.casefold() in _YES | _NO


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


def _nearly_all(cells: Sequence[str], test: Callable[[str], bool]) -> bool:
    """Tell whether the cells pass, but for a few slips, which must not cost a column its role."""
    odd = sum(not test(cell) for cell in cells)
    return odd <= max(1, _SHARE_OF_ODD_CELLS * len(cells)) and 2 * odd < len(cells)


def could_be_mistaken_for(column: TableColumn, meaning: str) -> bool:
    """Tell whether a build would ask if this column, left unused, was meant as a reserved one."""
    origin = Origin("")
    records = [HeadedRow(0, {column.name: plain_cell(cell)}, origin) for cell in column.cells]
    table = HeadedTable(origin, {column.name: column.heading}, {}, records)
    others = {other for other in ("count", "layout", "back") if other != meaning}
    return any(overlooked_columns(table, (), dict.fromkeys(others, False)))


def _find_copies_column(columns: Sequence[TableColumn]) -> TableColumn | None:
    has_suits = any(column.name == "suit" for column in columns)

    def is_numbering(column: TableColumn) -> bool:
        if column.name not in _NUMBERING_WORDS or not _nearly_all(column.filled, str.isdecimal):
            return False
        numbers = (float(cell) for cell in column.filled if cell.isdecimal())
        return has_suits or _is_serial(column) or max(numbers) > 20

    def belies_heading(column: TableColumn) -> bool:
        return sum(not is_copies(cell) for cell in column.filled) > max(1, len(column.filled) / 2)

    named = (c for c in columns if c.name in COUNT_HEADINGS and not belies_heading(c))
    countable = (column for column in columns if _nearly_all(column.filled, is_copies))
    hinted = (c for c in countable if looks_like_copies(c.name, c.cells))
    return next(named, None) or next((c for c in hinted if not is_numbering(c)), None)


def _is_serial(column: TableColumn) -> bool:
    return len(set(column.cells)) == len(column.cells) > 3


def _is_translation(column: TableColumn, names: Collection[str]) -> bool:
    found = re.fullmatch(r"(.+)_[a-z]{2}(-\w+)?", column.name)
    return bool(found and found[1] in names and not _holds_numbers(column))


def _find_name_column(columns: Sequence[TableColumn]) -> TableColumn | None:
    """Go by the heading, or else take the first column of words that tells the cards apart."""
    by_name = {column.name: column for column in columns}
    by_heading = (by_name[name] for name in _NAME_WORDS if name in by_name)
    named = [
        c for c in by_heading if c.name == "name" or not (_holds_numbers(c) or _holds_files(c))
    ]
    wordy = [c for c in columns if _role_of(c) in ("category", "rules") and not is_flag(c)]
    plain_words = [c for c in wordy if c.name not in _CATEGORY_WORDS and _nearly_all(c.cells, bool)]
    varied = [c for c in plain_words if c.is_varied]
    titles = [c for c in varied if c.longest <= _LONGEST_TITLE and c.name not in RULES_WORDS]
    return next(iter((*named, *titles[:1], *varied, *wordy, *columns)), None)


def _role_of(column: TableColumn) -> Role | None:
    in_heading = re.findall(r"[^\W_]+", column.name) or [""]

    def heading_has(known: Collection[str]) -> bool:
        return any(word in known for word in in_heading)

    # The last word decides: "Art notes" are private, and a "Status effect" is not.
    if in_heading[-1] in _PRIVATE_WORDS or column.name in COUNT_HEADINGS:
        return None
    if _holds_files(column):
        return None if heading_has(("back",)) else "picture"
    has_codes = any(cell.startswith("#") for cell in column.filled[:2])
    if (heading_has(_COLOR_WORDS) or has_codes) and _nearly_all(column.filled, is_color):
        return "color"
    if column.name in _ANSWER_WORDS:
        return "answer" if column.is_varied or column.name != "back" else None
    if _holds_numbers(column):
        if column.name in _NUMBERING_WORDS and _is_serial(column):
            return None
        return "cost" if heading_has(COST_WORDS) else "number"
    if column.name in _PICTURE_WORDS and (column.is_varied or column.name not in _CATEGORY_WORDS):
        return "picture"
    if heading_has(COST_WORDS) and column.longest <= _LONGEST_NUMBER:
        return "cost"
    if heading_has(_FLAVOUR_WORDS):
        return "flavour"
    if _nearly_all(column.filled, lambda cell: cell.startswith(("http://", "https://"))):
        return None
    is_category = heading_has(_CATEGORY_WORDS) or not (
        heading_has(RULES_WORDS) or _is_prose(column)
    )
    return "category" if is_category and column.longest <= _LONGEST_CATEGORY else "rules"


def _is_prose(column: TableColumn) -> bool:
    """Tell whether it has sentences, or cells too varied to mean anything without their heading."""
    sentences = any(cell.endswith((".", "!", "?")) or "\n" in cell for cell in column.filled)
    return sentences or (column.is_varied and len(column.filled) > 5)


def _holds_numbers(column: TableColumn) -> bool:
    cells = [cell for cell in column.filled if cell not in DASHES]
    numbers = sum(bool(_NUMBER.fullmatch(cell)) for cell in cells)
    # Beside short phrases such as "+1 VP", a longer one is no slip.
    fits = all(map(is_short, cells)) or (
        _nearly_all(cells, is_short) and _nearly_all(cells, lambda cell: " " not in cell)
    )
    return fits and 2 * numbers > len(cells)


def _holds_files(column: TableColumn) -> bool:
    endings = (*PICTURE_ENDINGS, *UNREAD_ENDINGS)
    files = sum(without_fragment(cell).lower().endswith(endings) for cell in column.filled)
    return 2 * files > len(column.filled)
