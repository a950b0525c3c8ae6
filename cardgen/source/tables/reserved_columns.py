"""The four columns with a meaning of their own, and which heading holds each."""

import re
import unicodedata
from collections.abc import Collection, Iterator, Mapping, Sequence
from difflib import get_close_matches
from typing import Literal

from cardgen.core.diagnostics import Diagnostic, worded_at, worded_error
from cardgen.core.file_kinds import PICTURE_ENDINGS
from cardgen.core.phrases import AT_THE_TOP, listing
from cardgen.source.tables.cells import Record, column_letters, column_name
from cardgen.source.tables.headed_table import HeadedTable
from cardgen.source.writing.toml_writing import value_text

# MERGED: Recognise a column that says how many copies of each card to print.

# Words that mean copies wherever they stand in a heading.
_ANYWHERE = (
    "counts? qty qnty qtty quant quantity quantities copies amount freq frequency in_deck per_deck "
    "to_print how_many duplicates dupes repeats multiplicity occurrences "
    r"\w*anzahl menge stuckzahl kopien exemplare quantite qte exemplaires cantidad copias "
    "ejemplares quantita quantidade qtde? copie aantal antal antall ilosc pocet maara darabszam "
    "mennyiseg adet jumlah so_luong cantitate количество кол-во копии копий кількість ποσοτητα "
    "כמות الكمية"
)
# Words that do so only as the whole heading: "Card number" and "Total damage" do not.
_ALONE = (
    "# x × n q no nr nb nbr nbre num number amt cnt qt copy print prints cards pcs pieces times "
    "total multiples? anz stk stuck nombre cant unidades qta liczba sztuk szt kpl lkm db ks "
    "кол шт штук العدد عدد จำนวน"
)
_WITHOUT_SPACES = "数量 數量 枚数 部数 個数 张数 張數 份数 份數 수량 매수 개수 장수"
_OF_CARDS = r"(of_|de_|di_|der_)?(cards|cartes|cartas|carte|karten|kart|карт)"
_COPIES = re.compile(r"[x×]\s?(\d+)|(\d+)\s?[x×]?", re.IGNORECASE)


def _unaccented(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text)
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def _any_of(words: str) -> str:
    return f"({'|'.join(_unaccented(words).split())})"


_SURE_HEADING = re.compile(
    rf"(^|[\W_])(card|deck|print|num|total)?{_any_of(_ANYWHERE)}($|[\W\d_])"
    rf"|{_any_of(_WITHOUT_SPACES)}"
)
_POSSIBLE_HEADING = re.compile(rf"{_any_of(_ALONE)}[.:]?(_?{_OF_CARDS})?")


def looks_like_copies(name: str, cells: Sequence[str]) -> bool:
    """Judge a column by its name, in any common language. "No." over 1, 2, 3 numbers the rows."""
    if _SURE_HEADING.search(name := _unaccented(name)):
        return could_be_copies(cells)
    numbers_rows = len(cells) > 2 and counts_up(cells, 1)
    return bool(_POSSIBLE_HEADING.fullmatch(name)) and could_be_copies(cells) and not numbers_rows


def copies_in(cell: str) -> str | None:
    """Return the digits of 3, 3x or x3."""
    found = _COPIES.fullmatch(cell)
    return (found[1] or found[2]) if found else None


def could_be_copies(cells: Sequence[str]) -> bool:
    """Tell whether the filled cells are mostly whole numbers."""
    return 2 * sum(copies_in(cell) is not None for cell in cells) > sum(map(bool, cells))


def counts_up(cells: Sequence[str], first: int) -> bool:
    return all(cell == str(number) for number, cell in enumerate(cells, first))


# MERGED: Point out the filled columns that have no heading, since nothing can print them.

# Larger numbers are likelier to be years, ids or prices.
_MOST_DIGITS_IN_COPIES = 2
# So few cards may well have 1, 2, 3 and 4 copies.
_FEW_CARDS = 4


def unheaded_columns(table: HeadedTable, lacks_count: bool) -> Iterator[Diagnostic]:
    """A data tool's row numbers are passed over, and so are a few remarks apart from the cards."""
    headed, cards = set(table.places.values()), table.records
    for at, by_row in sorted(table.unheaded.items()):
        adjoins = at - 1 in headed or at + 1 in headed
        if not adjoins and 2 * len(by_row) <= len(cards):
            continue
        cells = [by_row.get(card.number, "") for card in cards]
        numbers_rows = _numbers_rows(cells, cards)
        if not any(cells) or (numbers_rows and (cells[0] == "0" or len(cards) > _FEW_CARDS)):
            continue
        filled = [cell for cell in cells if cell]
        examples = listing((f'"{cell[:40]}"' for cell in filled), 3)
        cause = f"column {column_letters(at)} has no heading, so it is not used. It looks like "
        if numbers_rows:
            cause += f"row numbers or copies ({examples})"
            yield worded_at(table.header, "note", cause, 'If it is copies, head it "count".')
        elif lacks_count and _are_copies(filled) and 2 * len(filled) > len(cards):
            cause += f"copies ({examples}), but each card prints once"
            remedy = 'Head it "count". If once is right, give it any other heading.'
            yield worded_at(table.header, "warning", cause, remedy)
        else:
            cause += f"{_kind(filled)} ({examples})"
            yield worded_at(table.header, "note", cause, "To print it, give it a heading.")


def _numbers_rows(cells: Sequence[str], cards: Sequence[Record]) -> bool:
    """Data tools count from 0. Two cards with 1 and 2 may as well have that many copies."""
    by_line = [str(card.number - cards[0].number + 1) for card in cards]
    return counts_up(cells, 0) or (len(cells) > 2 and (counts_up(cells, 1) or cells == by_line))


def _are_copies(cells: Sequence[str]) -> bool:
    longest = max(len(copies_in(cell) or "") for cell in cells)
    return could_be_copies(cells) and longest <= _MOST_DIGITS_IN_COPIES


def _kind(cells: Sequence[str]) -> str:
    if 2 * sum(cell.lower().endswith(PICTURE_ENDINGS) for cell in cells) > len(cells):
        return "the names of pictures"
    is_text = 2 * sum(any(map(str.isalpha, cell)) for cell in cells) >= len(cells)
    return "text" if is_text else "numbers"


COUNTS = ("count", "qty", "qty.", "quantity", "copies")
_SPELLINGS = {"name": ("name",), "count": COUNTS, "layout": ("layout",), "back": ("back",)}

# The game file's `columns`: the heading that it chooses for a meaning, or False to have none.
ChosenColumns = Mapping[str, str | Literal[False]]


def headings_for(chosen: ChosenColumns) -> dict[str, tuple[str, ...]]:
    """Each meaning, and the headings that may hold it. One that is freed has none."""
    claimed = {column_name(heading) for heading in chosen.values() if heading}
    usual = {
        meaning: tuple(name for name in names if name not in claimed)
        for meaning, names in _SPELLINGS.items()
    }
    return usual | {meaning: (column_name(own),) if own else () for meaning, own in chosen.items()}


def meanings(present: Collection[str], chosen: ChosenColumns) -> dict[str, str]:
    """The column that holds each meaning. Where the chosen one is absent, the usual one serves."""
    found: dict[str, str] = {}
    for meaning, headings in headings_for(chosen).items():
        usual = _SPELLINGS[meaning] if chosen.get(meaning) else ()
        held = [name for name in headings if name in present]
        held = held or [name for name in usual if name in present]
        if len(held) > 1:
            twins = listing(f'"{name}"' for name in held)
            remedy = f"Rename one, or choose with {setting(chosen, meaning, held[0])}."
            raise worded_error(f'the columns {twins} all mean "{meaning}"', remedy)
        found |= {meaning: held[0]} if held else {}
    return found


def setting(chosen: ChosenColumns, meaning: str, heading: str | bool) -> str:
    """The whole line to write, since a game file may have only one."""
    return f"columns = {value_text({**chosen, meaning: heading})} {AT_THE_TOP}"


def overlooked(
    table: HeadedTable, used: Collection[str], chosen: ChosenColumns
) -> Iterator[Diagnostic]:
    """Point out unused columns that seem meant as reserved ones, or that have no heading."""
    held = {meaning for meaning, names in _SPELLINGS.items() if table.headings.keys() & names}
    unused = {name: heading for name, heading in table.headings.items() if name not in used}
    free = _SPELLINGS.keys() - chosen.keys() - held - {"name"}
    spellings = {name: meaning for meaning in sorted(free) for name in _SPELLINGS[meaning]}
    yield from unheaded_columns(table, lacks_count="count" in free)
    for name, heading in unused.items():
        if "count" in free and looks_like_copies(name, [r.value(name) for r in table.records]):
            cause = f'the column "{heading}" looks like copies, but each card prints once'
            remedy = f"To use it, write {setting(chosen, 'count', heading)}."
            remedy += " If once is right, write count = false in it."
            yield worded_at(table.header, "note", cause, remedy)
        elif near := get_close_matches(name, spellings, 1, 0.78):
            meaning = spellings[near[0]]
            remedy = f'Did you mean "{meaning}"? Or write {setting(chosen, meaning, heading)}.'
            yield worded_at(table.header, "warning", f'nothing uses the column "{name}"', remedy)
