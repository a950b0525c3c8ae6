"""Read the list of cards that a user typed after --cards."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from itertools import cycle, islice

from cardgen import limits
from cardgen.game.model import Card, card_named, copies_of
from cardgen.game.rows import cell, printed, shown
from cardgen.game.slugs import slug
from cardgen.phrases import suggest
from cardgen.problems import Fault, UsageError, as_usage_error
from cardgen.source.tables.column_names import column_name
from cardgen.units import number


def chosen_copies(cards: Sequence[Card], wanted: str | None) -> list[Card]:
    """Every copy of the cards named, or of all cards. "iron:1" asks for one copy.

    A card that several filters or wildcards find is printed once over, and as named if it is named.
    """
    if wanted is None:
        return copies_of(cards)
    named, counts = Counter[Card](), dict[Card, int]()
    with as_usage_error():
        for found, count, by_name in _parts(cards, wanted.split(",")):
            for card in found:
                asked = card.count if count is None else count
                named.update({card: asked} if by_name else {})
                counts[card] = max(counts.get(card, 0), asked)
    counts.update(named)
    if not (total := sum(counts.values())):
        raise UsageError("That is no cards at all. Ask for one copy or more.")
    if total > limits.CARDS:
        raise UsageError(f"That is {total:,} cards, over the limit of {limits.CARDS:,}.")
    return [copy for card in counts for copy in islice(cycle(copies_of([card])), counts[card])]


def _parts(
    cards: Sequence[Card], parts: list[str]
) -> Iterator[tuple[list[Card], int | None, bool]]:
    """A name may have commas in it, so the longest run of parts that is a name wins."""
    most = 1 + max(card.name.count(",") for card in cards)
    while parts:
        for length in range(min(most, len(parts)), 0, -1):
            try:
                yield *_by_name(cards, ",".join(parts[:length])), True
                break
            except Fault:
                if length == 1 and {*"=*?"}.isdisjoint(parts[0]):
                    raise
        else:
            pattern, count = _with_count(parts[0])
            yield _found(cards, pattern), count, False
        parts = parts[length:]


def _by_name(cards: Sequence[Card], typed: str) -> tuple[list[Card], int | None]:
    try:
        return _namesakes(cards, typed), None
    except Fault:
        name, count = _with_count(typed)
        return _namesakes(cards, name), count


def _namesakes(cards: Sequence[Card], typed: str) -> list[Card]:
    """An id, typed exactly, is one card. A name is every card that has it."""
    first = card_named(cards, typed)
    by_id = typed.strip() == first.id or slug(typed) != slug(first.untranslated_name or first.name)
    return [first] if by_id else [card for card in cards if card.name == first.name]


def _with_count(typed: str) -> tuple[str, int | None]:
    name, _, count = typed.rpartition(":")
    if name and count.strip().isdecimal():
        return name, int(number(count, 0, limits.COPIES))
    return typed, None


def _found(cards: Sequence[Card], typed: str) -> list[Card]:
    """By "fire*" for names and ids, or by "type=spell" for a column."""
    column, is_filter, pattern = (part.strip() for part in typed.rpartition("="))
    if is_filter:
        texts = _cells_in(cards, column)
    else:
        texts = {card: (card.id, card.name, card.untranslated_name) for card in cards}
    wanted = pattern.casefold().replace("[", "[[]")
    found = [c for c in texts if any(fnmatchcase(text.casefold(), wanted) for text in texts[c])]
    if not found:
        remedy = suggest(pattern, (forms[0] for forms in texts.values() if forms[0]))
        raise Fault(f'no card matches "{typed.strip()}"', remedy)
    return found


def _cells_in(cards: Sequence[Card], column: str) -> dict[Card, tuple[str, ...]]:
    """Of the decks that have the column."""
    having = [card for card in cards if column_name(column) in card.cells]
    if not having:
        known = dict.fromkeys(name for card in cards for name in card.cells)
        raise Fault(f'the cards have no column "{column}"', suggest(column, known))
    return {c: tuple(read(c.cells, column) for read in (cell, shown, printed)) for c in having}
