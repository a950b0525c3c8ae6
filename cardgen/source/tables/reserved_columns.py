"""Find the four columns with a meaning of their own, and point out those that seem meant as one."""

import re
import unicodedata
from collections.abc import Collection, Iterator, Mapping, Sequence
from difflib import get_close_matches
from typing import Literal

from cardgen.core.diagnostics import Diagnostic, InputError
from cardgen.core.file_kinds import PICTURE_ENDINGS
from cardgen.core.messages import Message
from cardgen.source.tables.cells import HeadedRow, column_letters, column_name, settings_place
from cardgen.source.tables.headed_table import HeadedTable
from cardgen.source.writing.toml_writing import value_text

# The game file's `columns`: the heading that it chooses for a meaning, or False to have none.
ChosenColumns = Mapping[str, str | Literal[False]]

COUNT_HEADINGS = ("count", "qty", "qty.", "quantity", "copies")
_USUAL_HEADINGS = {
    "name": ("name",),
    "count": COUNT_HEADINGS,
    "layout": ("layout",),
    "back": ("back",),
}

# Words that mean copies wherever they stand in a heading.
_COPIES_ANYWHERE = (
    "counts? qty qnty qtty quant quantity quantities copies amount freq frequency in_deck per_deck "
    "to_print how_many duplicates dupes repeats multiplicity occurrences "
    r"\w*anzahl menge stuckzahl kopien exemplare quantite qte exemplaires cantidad copias "
    "ejemplares quantita quantidade qtde? copie aantal antal antall ilosc pocet maara darabszam "
    "mennyiseg adet jumlah so_luong cantitate количество кол-во копии копий кількість ποσοτητα "
    "כמות الكمية"
)
# Words that do so only as the whole heading: "Card number" and "Total damage" do not.
_COPIES_ALONE = (
    "# x × n q no nr nb nbr nbre num number amt cnt qt copy print prints cards pcs pieces times "
    "total multiples? anz stk stuck nombre cant unidades qta liczba sztuk szt kpl lkm db ks "
    "кол шт штук العدد عدد จำนวน"
)
_COPIES_WITHOUT_SPACES = "数量 數量 枚数 部数 個数 张数 張數 份数 份數 수량 매수 개수 장수"
_OF_CARDS = r"(of_|de_|di_|der_)?(cards|cartes|cartas|carte|karten|kart|карт)"
_COPIES_CELL = re.compile(r"[x×]\s?(\d+)|(\d+)\s?[x×]?", re.IGNORECASE)
# Larger numbers are likelier to be years, ids or prices.
_MOST_DIGITS_IN_COPIES = 2
# So few cards may well have 1, 2, 3 and 4 copies.
_FEW_CARDS = 4


def reserved_headings(chosen: ChosenColumns) -> dict[str, tuple[str, ...]]:
    """Return the headings that may hold each meaning. One that the game switches off has none."""
    claimed = {column_name(heading) for heading in chosen.values() if heading}
    usual = {
        meaning: tuple(name for name in names if name not in claimed)
        for meaning, names in _USUAL_HEADINGS.items()
    }
    return usual | {meaning: (column_name(own),) if own else () for meaning, own in chosen.items()}


def with_reserved(columns: Collection[str], chosen: ChosenColumns) -> frozenset[str]:
    """Add to `columns` every heading that may hold a meaning."""
    return frozenset(columns).union(*reserved_headings(chosen).values())


def meanings(present: Collection[str], chosen: ChosenColumns, deck: str = "") -> dict[str, str]:
    """Find the column that holds each meaning: the chosen one if it is there, else the usual."""
    found: dict[str, str] = {}
    for meaning, headings in reserved_headings(chosen).items():
        usual = _USUAL_HEADINGS[meaning] if chosen.get(meaning) else ()
        held = [name for name in headings if name in present]
        held = held or [name for name in usual if name in present]
        if len(held) > 1:
            setting = columns_setting(chosen, meaning, held[0], deck)
            raise InputError(
                "column-meaning-ambiguous", columns=held, meaning=meaning, setting=setting
            )
        if held:
            found[meaning] = held[0]
    return found


def columns_setting(chosen: ChosenColumns, meaning: str, heading: str | bool, deck: str) -> Message:
    """Say what to write to give a meaning a heading: the whole line, as a deck has only one."""
    value = value_text({**chosen, meaning: heading})
    return Message("columns-setting", value=value, place=settings_place(deck))


def overlooked_columns(
    table: HeadedTable, used: Collection[str], chosen: ChosenColumns, deck: str = ""
) -> Iterator[Diagnostic]:
    """Point out unused columns that seem meant as reserved ones, or that have no heading."""
    held = {meaning for meaning, names in _USUAL_HEADINGS.items() if table.headings.keys() & names}
    unused = {name: heading for name, heading in table.headings.items() if name not in used}
    lacking = _USUAL_HEADINGS.keys() - chosen.keys() - held - {"name"}
    spellings = {name: meaning for meaning in sorted(lacking) for name in _USUAL_HEADINGS[meaning]}
    yield from _unheaded_columns(table, lacks_count="count" in lacking)
    for name, heading in unused.items():
        if "count" in lacking and looks_like_copies(name, [r.value(name) for r in table.records]):
            setting = columns_setting(chosen, "count", heading, deck)
            yield Diagnostic.note(
                "column-looks-like-count", table.header, heading=heading, setting=setting
            )
        elif near := get_close_matches(name, spellings, 1, 0.78):
            meaning = spellings[near[0]]
            setting = columns_setting(chosen, meaning, heading, deck)
            yield Diagnostic.warning(
                "column-looks-misspelt", table.header, name=name, meaning=meaning, setting=setting
            )


def looks_like_copies(name: str, cells: Sequence[str]) -> bool:
    """Tell whether a column says how many of each card to print, in any common language."""
    name = _unaccented(name)
    word = rf"(^|[\W_])(card|deck|print|num|total)?{_any_of(_COPIES_ANYWHERE)}($|[\W\d_])"
    if re.search(f"{word}|{_any_of(_COPIES_WITHOUT_SPACES)}", name):
        return _mostly_copies(cells)
    may_be_copies = re.fullmatch(rf"{_any_of(_COPIES_ALONE)}[.:]?(_?{_OF_CARDS})?", name)
    # "No." over 1, 2, 3 numbers the rows.
    numbers_rows = len(cells) > 2 and _counts_up(cells, 1)
    return bool(may_be_copies) and _mostly_copies(cells) and not numbers_rows


def copies_in(cell: str) -> str | None:
    """Return the digits of 3, 3x or x3."""
    found = _COPIES_CELL.fullmatch(cell)
    return (found[1] or found[2]) if found else None


def _unaccented(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text)
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def _any_of(words: str) -> str:
    return f"({'|'.join(_unaccented(words).split())})"


def _mostly_copies(cells: Sequence[str]) -> bool:
    return 2 * sum(copies_in(cell) is not None for cell in cells) > sum(map(bool, cells))


def _counts_up(cells: Sequence[str], first: int) -> bool:
    return all(cell == str(number) for number, cell in enumerate(cells, first))


def _unheaded_columns(table: HeadedTable, lacks_count: bool) -> Iterator[Diagnostic]:
    """Point out filled columns with no heading, except row numbers and a few remarks set apart."""
    headed, cards, origin = set(table.places.values()), table.records, table.header
    for at, by_row in sorted(table.unheaded.items()):
        adjoins = at - 1 in headed or at + 1 in headed
        if not adjoins and 2 * len(by_row) <= len(cards):
            continue
        cells = [by_row.get(card.number, "") for card in cards]
        numbers_rows = _numbers_rows(cells, cards)
        if not any(cells) or (numbers_rows and (cells[0] == "0" or len(cards) > _FEW_CARDS)):
            continue
        filled = [cell for cell in cells if cell]
        letters, examples = column_letters(at), [cell[:40] for cell in filled]
        if numbers_rows:
            yield Diagnostic.note(
                "column-unheaded-row-numbers", origin, letters=letters, examples=examples
            )
        elif lacks_count and _are_small_counts(filled) and 2 * len(filled) > len(cards):
            yield Diagnostic.warning(
                "column-unheaded-count", origin, letters=letters, examples=examples
            )
        else:
            yield Diagnostic.note(
                "column-unheaded", origin, letters=letters, examples=examples, kind=_kind(filled)
            )


def _numbers_rows(cells: Sequence[str], cards: Sequence[HeadedRow]) -> bool:
    """Tell whether a column numbers the rows. Two cards with 1 and 2 may have that many copies."""
    by_line = [str(card.number - cards[0].number + 1) for card in cards]
    return _counts_up(cells, 0) or (len(cells) > 2 and (_counts_up(cells, 1) or cells == by_line))


def _are_small_counts(cells: Sequence[str]) -> bool:
    longest = max(len(copies_in(cell) or "") for cell in cells)
    return _mostly_copies(cells) and longest <= _MOST_DIGITS_IN_COPIES


def _kind(cells: Sequence[str]) -> Literal["pictures", "text", "numbers"]:
    if 2 * sum(cell.lower().endswith(PICTURE_ENDINGS) for cell in cells) > len(cells):
        return "pictures"
    is_text = 2 * sum(any(map(str.isalpha, cell)) for cell in cells) >= len(cells)
    return "text" if is_text else "numbers"
