"""Preflight of the rules: they must speak of columns, values and cards that the deck has."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import product

from cardgen.core import limits
from cardgen.core.diagnostics import Diagnostic, InputError, locate_errors, worded_error
from cardgen.core.origins import Origin
from cardgen.core.phrases import suggest
from cardgen.game.ineffective_settings import formula_remedy
from cardgen.game.model import Card, Rules, card_named, count_of
from cardgen.game.rows import cell, comparable, one_or_more, shown
from cardgen.game.schema.base_model import with_origins
from cardgen.game.schema.rules import Hand, Ranking, Showdown, Tricks
from cardgen.rules.ranking import Order, values_without_a_place
from cardgen.rules.tricks import trick_cards
from cardgen.source.tables.cells import column_name

# Raises a Fault for an error. Returns one for each likely slip with which the rules still work.
_Check = Callable[[Sequence[Card]], Iterable[InputError] | None]


def rule_diagnostics(rules: Rules, cards: Sequence[Card]) -> Iterator[Diagnostic]:
    for origin, check in _checks(rules):
        try:
            for slip in check(cards) or ():
                yield slip.as_diagnostic(origin, "warning")
        except InputError as fault:
            yield fault.as_diagnostic(origin)


def _checks(rules: Rules) -> Iterator[tuple[Origin, _Check]]:
    if ranking := rules.ranking:
        yield rules.origin / "ranking" / "cards", partial(_enough, "a deal", ranking.cards)
        for index, hand in enumerate(ranking.hands):
            origin = rules.origin / "ranking" / "hands" / index
            yield origin, partial(_hand, with_origins(hand, origin), ranking.order)
    if rules.showdown:
        origin = rules.origin / "showdown"
        yield origin, partial(_showdown, with_origins(rules.showdown, origin), ranking, origin)
    if rules.tricks:
        origin = rules.origin / "tricks"
        yield origin, partial(_tricks, with_origins(rules.tricks, origin))


def _enough(what: str, needed: int, cards: Sequence[Card]) -> None:
    if needed > count_of(cards):
        cause = f"{what} takes {needed} cards, and the deck has {count_of(cards)}"
        raise worded_error(cause, "Add cards, or deal fewer.")


def _hand(hand: Hand, order: Order, cards: Sequence[Card]) -> Iterable[InputError]:
    for column in filter(None, (group.run for group in hand.groups)):
        if unplaced := values_without_a_place(column, cards, order):
            cause = f'a run of "{column}" cannot place the value "{unplaced[0]}"'
            remedy = f"List the values from low to high, in ranking.order.{column_name(column)}."
            raise worded_error(cause, remedy).about(column)
    for card, column in product(_one_of_each_deck(cards), hand.compared):
        cell(card.cells, column)
    return _values_of_no_card(hand, cards)


def _one_of_each_deck(cards: Sequence[Card]) -> Iterable[Card]:
    return {card.deck: card for card in cards}.values()


def _values_of_no_card(hand: Hand, cards: Sequence[Card]) -> Iterator[InputError]:
    """No error, since the card may only have a count of 0."""
    for column, wanted in (pair for group in hand.groups for pair in group.where.items()):
        present = {read(card.cells, column) for card in cards for read in (cell, shown)}
        held = set(map(comparable, present))
        for value in one_or_more(wanted):
            if comparable(value) not in held:
                cause = f'no card has "{value}" for its {column}'
                remedy = formula_remedy(value, held) or suggest(value, sorted(present))
                yield worded_error(cause, remedy).about(value)


def _showdown(
    rules: Showdown, ranking: Ranking | None, origin: Origin, cards: Sequence[Card]
) -> None:
    fewest, most = rules.players
    if ranking is None:
        raise worded_error("a showdown needs hands to compare", "Add a [ranking] table.")
    if rules.centre >= ranking.cards:
        fault = worded_error(
            "the centre leaves the players no cards", "Make it less than ranking.cards."
        )
        raise fault.about(origin.at_subkey("centre"))
    if not 1 <= fewest <= most:
        fault = worded_error(
            "`players` is not a range", "Give the fewest and the most, as in [2, 6]."
        )
        raise fault.about(origin.at_subkey("players"))
    with locate_errors(origin.at_subkey("players")):
        _enough("a full table", rules.centre + most * (ranking.cards - rules.centre), cards)
    for tie in rules.ties:
        if tie.rule != "own-set-wins":
            card_named(cards, tie.card or "")


def _tricks(rules: Tricks, cards: Sequence[Card]) -> None:
    _enough("a round", 2 * rules.hand + 5, cards)
    if count_of(cards) > limits.TRICK_CARDS:
        raise worded_error(
            f"a trick game may have {limits.TRICK_CARDS} cards at most", "Use fewer."
        )
    for card in cards:
        cell(card.cells, rules.label or rules.number)
        if not ((number := cell(card.cells, rules.number)).isdecimal() and len(number) < 9):
            cause = f'{card.name} has "{number}" for its {rules.number}'
            raise worded_error(cause, "Give each card a whole number there.").about(card.origin)
    suits = len({card.suit for card in trick_cards(rules, cards)})
    if not 2 <= suits <= limits.TRICK_SUITS:
        cause = f"a trick game needs 2 to {limits.TRICK_SUITS} suits, not {suits}"
        raise worded_error(cause, f'Check the column "{rules.suit}".').about(rules.suit)
