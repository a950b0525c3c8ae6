"""Make a table of cards that a file lists one by one, with no row of headings."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from cardgen.source.tables.cells import RawRow, column_name, limited, plain


class ListedCard(NamedTuple):
    """`number` is its row in messages. `cells` are by heading."""

    number: int
    cells: Mapping[str, str]


def rows_of(cards: Sequence[ListedCard]) -> list[RawRow]:
    """Return a row 0 with every heading that any card has, and then the cards."""
    headings = dict[str, str]()
    for card in cards:
        for heading in card.cells:
            headings.setdefault(column_name(heading), heading)
    headings.pop("", None)
    places = {name: at for at, name in enumerate(headings)}

    def row(number: int, texts: Mapping[str, str]) -> RawRow:
        filled = ((column_name(heading), text) for heading, text in texts.items() if text)
        cells = {places[name]: plain(text) for name, text in filled if name}
        return RawRow(number, cells, text_line=number or 1, listed=True)

    rows = (row(*card) for card in (ListedCard(0, headings), *cards))
    return limited(each for each in rows if each.cells)
