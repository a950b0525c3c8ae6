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


_HEADING = re.compile(
    rf"(^|[\W_]){_any_of(_ANYWHERE)}($|[\W\d_])|{_any_of(_WITHOUT_SPACES)}"
    rf"|^{_any_of(_ALONE)}[.:]?(_?{_OF_CARDS})?$"
)


def is_copies_heading(name: str) -> bool:
    """Tell whether a column's name is a usual word for copies, in any common language."""
    return bool(_HEADING.search(_unaccented(name)))


def copies_in(cell: str) -> str | None:
    """Return the digits of 3, 3x or x3."""
    found = _COPIES.fullmatch(cell)
    return (found[1] or found[2]) if found else None


def could_be_copies(cells: Sequence[str]) -> bool:
    """Tell whether the cells are mostly whole numbers, and do not merely number the rows."""
    numbers = sum(copies_in(cell) is not None for cell in cells)
    return 2 * numbers > sum(map(bool, cells)) and not (len(cells) > 2 and counts_up(cells, 1))


def counts_up(cells: Sequence[str], first: int) -> bool:
    return all(cell == str(number) for number, cell in enumerate(cells, first))
