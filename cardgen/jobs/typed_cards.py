"""Read the list of cards that a user typed after --cards."""

from collections import Counter
from collections.abc import Iterator, Sequence

from cardgen import limits
from cardgen.game.model import Card, card_named, copies_of
from cardgen.problems import Fault, UsageError, as_usage_error
from cardgen.units import number


def chosen_copies(cards: Sequence[Card], wanted: str | None) -> list[Card]:
    """Every copy of the cards named, or of all cards. "iron:1" asks for one copy."""
    if wanted is None:
        return copies_of(cards)
    copies = Counter[Card]()
    with as_usage_error():
        for card, count in _named(cards, wanted.split(",")):
            copies[card] += count
    if not copies.total():
        raise UsageError("That is no cards at all. Ask for one copy or more.")
    return list(copies.elements())


def _named(cards: Sequence[Card], parts: list[str]) -> Iterator[tuple[Card, int]]:
    """A name may have commas in it, so the longest run of parts that is a name wins."""
    most = 1 + max(card.name.count(",") for card in cards)
    while parts:
        for length in range(min(most, len(parts)), 0, -1):
            try:
                yield _copies(cards, ",".join(parts[:length]))
                break
            except Fault:
                if length == 1:
                    raise
        parts = parts[length:]


def _copies(cards: Sequence[Card], typed: str) -> tuple[Card, int]:
    name, _, count = typed.rpartition(":")
    try:
        return (card := card_named(cards, typed)), card.count
    except Fault:
        if not (name and count.strip().isdecimal()):
            raise
    return card_named(cards, name), int(number(count, 0, limits.COPIES))
