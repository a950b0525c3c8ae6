"""Suggest hands, a showdown and a trick game that suit a deck's own columns."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from cardgen.core.units import exact_number
from cardgen.game.model import Card, count_copies
from cardgen.game.rows import cell_key, cell_value, comparison_key
from cardgen.rules.scales import number_in
from cardgen.source.tables.cells import column_name
from cardgen.source.tables.reserved_columns import COUNT_HEADINGS

_NOT_PLAYED_BY = ("id", "layout", "back", *COUNT_HEADINGS)
# The usual headings, likeliest first.
_VALUE_HEADINGS = ("value", "rank", "number", "power", "strength", "points", "cost")
_SUIT_HEADINGS = ("suit", "colour", "color", "type", "kind", "faction", "element")
_MOST_SUITS, _LONGEST_SUIT = 8, 20
# For each hand of like cards, the sizes of its groups.
_ALIKE = {
    "Pair": (2,),
    "Two pair": (2, 2),
    "Three of a kind": (3,),
    "Full house": (3, 2),
    "Four of a kind": (4,),
}


def playing_columns(cards: Sequence[Card]) -> list[str]:
    """Return the columns that rules may go by."""
    return [column for column in cards[0].cells if column not in _NOT_PLAYED_BY]


def values_in(cards: Iterable[Card], column: str) -> list[str]:
    """Return a column's values, each once: lowest first if all are numbers, else as they come."""
    values = _distinct(cards, column)
    return sorted(values, key=lambda v: exact_number(v) or 0) if _are_numbers(values) else values


def has_numbers(cards: Sequence[Card], column: str) -> bool:
    return _are_numbers(_distinct(cards, column))


def first_deal_size(cards: Sequence[Card]) -> int:
    """Return five, or fewer if two players could not have so many each."""
    return max(1, min(5, count_copies(cards) // 2))


def value_column(cards: Sequence[Card]) -> str | None:
    """Return the column that most likely makes one card higher than another."""
    columns = playing_columns(cards)
    named = [column for column in _VALUE_HEADINGS if column in columns]
    numeric = (column for column in columns if has_numbers(cards, column))
    return next((c for c in (*named, *numeric) if len(_distinct(cards, c)) > 1), None)


def suggested_hands(cards: Sequence[Card], size: int) -> Iterator[dict[str, Any]]:
    """Yield the usual hands that a deal of `size` of these cards can make, as they are written."""
    value, suit, length = value_column(cards), _suit_column(cards), min(size, 5)
    alike = value if value and _commonest(cards, value)[0] > 1 else "name"
    for name, sizes in _ALIKE.items():
        most = [*_commonest(cards, alike), 0, 0]
        if sum(sizes) <= size and all(has >= n for has, n in zip(most, sizes, strict=False)):
            hand = _hand(name, *({"cards": n, "same": [alike]} for n in sizes))
            yield hand | ({"differ": [alike]} if len(sizes) > 1 else {})
    if value and (run := _longest_run(cards, value, length)) > 1:
        yield _hand("Run", {"cards": run, "run": value})
    if suit and (flush := min(length, _commonest(cards, suit)[0])) > 1:
        yield _hand("Flush", {"cards": flush, "same": [suit]})
    if number := _number_column(cards):
        amounts = ((number_in(card, number), card.count) for card in cards)
        known = sorted(n for n, copies in amounts if n is not None for _ in range(copies))
        if len(known) >= size:
            # Halfway from the average deal to the best.
            total = int((sum(known) * size / len(known) + sum(known[-size:])) / 2)
            yield _hand("High total", {"cards": size, "sum": {number: {"at_least": total}}})
    yield _hand("Special card", {"cards": 1, "where": {"name": cell_value(cards[0].cells, "name")}})


def suggested_showdown(cards: Sequence[Card], size: int) -> dict[str, Any]:
    most = max(1, min(6, count_copies(cards) // size))
    return {"centre": 0, "players": [min(2, most), most]}


def suggested_tricks(cards: Sequence[Card]) -> dict[str, Any] | None:
    """Return a trick game, if the cards have what may be suits and numbers."""
    suit, number = _suit_column(cards), _number_column(cards)
    hand = max(1, min(6, (count_copies(cards) - 5) // 2))
    return {"suit": suit, "number": number, "hand": hand} if suit and number else None


def _distinct(cards: Iterable[Card], column: str) -> list[str]:
    """Return a column's values as they come, without blanks, and with one spelling of each."""
    name = column_name(column)
    written = dict.fromkeys(card.cells.get(name) for card in cards)
    return list({comparison_key(value): value for value in written if value}.values())


def _are_numbers(values: Sequence[str]) -> bool:
    return bool(values) and all(exact_number(value) is not None for value in values)


def _hand(name: str, *groups: dict[str, Any]) -> dict[str, Any]:
    return {"name": name, "groups": list(groups)}


def _number_column(cards: Sequence[Card]) -> str | None:
    columns = filter(None, (value_column(cards), *playing_columns(cards)))
    return next((column for column in columns if has_numbers(cards, column)), None)


def _suit_column(cards: Sequence[Card]) -> str | None:
    """Return the column that most likely sorts the cards into a few families."""

    def could_be(column: str) -> bool:
        values = _distinct(cards, column)
        are_words = all(len(value) <= _LONGEST_SUIT and "." not in value for value in values)
        is_few = 1 < len(values) <= min(_MOST_SUITS, len(cards) - 1)
        return is_few and are_words and not _are_numbers(values)

    columns = list(filter(could_be, playing_columns(cards)))
    fewest = min(columns, key=lambda column: len(_distinct(cards, column)), default=None)
    return next((column for column in _SUIT_HEADINGS if column in columns), fewest)


def _commonest(cards: Sequence[Card], column: str) -> list[int]:
    """Return how many copies have each value of a column, the most first."""
    copies = Counter[str]()
    for card in cards:
        copies[cell_key(card.cells, column)] += card.count
    return sorted((n for value, n in copies.items() if value), reverse=True) or [0]


def _longest_run(cards: Sequence[Card], column: str, most: int) -> int:
    values = _distinct(cards, column)
    if not _are_numbers(values):
        return min(most, len(values))
    numbers = {exact_number(value) or 0 for value in values}
    lengths = (
        n for n in range(most, 0, -1) for low in numbers if {low + i for i in range(n)} <= numbers
    )
    return next(lengths)
