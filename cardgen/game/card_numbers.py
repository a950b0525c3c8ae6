"""Number a deck's cards, for layouts that print {card_number} or {row_number}."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace

from cardgen.game.model import Card, count_of
from cardgen.game.rows import Row

NUMBERS = frozenset({"card_number", "card_total", "row_number", "row_total"})


def with_numbers(
    cards: Sequence[Card], read_by: Callable[[str], Collection[str]]
) -> tuple[Card, ...]:
    """`read_by` gives the columns that a layout reads. A table's own column of that name wins."""
    totals = {"card_total": str(count_of(cards)), "row_total": str(len(cards))}
    numbered, first = [], 1
    for row, card in enumerate(cards, 1):
        numbers = {**totals, "row_number": str(row)}
        prints_it = any("card_number" in read_by(side) for side in (card.layout, card.back))
        copies = tuple(
            replace(_numbered(card, numbers, first + copy), count=1)
            for copy in range(card.count if prints_it and "card_number" not in card.cells else 0)
        )
        numbered.append(replace(_numbered(card, numbers, first), numbered=copies))
        first += card.count
    return tuple(numbered)


def _numbered(card: Card, numbers: dict[str, str], copy: int) -> Card:
    given = {**numbers, "card_number": str(copy)}
    added = {column: value for column, value in given.items() if column not in card.cells}
    return replace(card, cells=card.cells.updated(Row(added)))
