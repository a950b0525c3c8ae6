"""Recognise a column that says how many copies of each card to print."""

import re
import unicodedata
from collections.abc import Sequence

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
