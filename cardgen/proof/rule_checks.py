"""Check what a user writes for the rules engine against the deck: rules, examples and rounds."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import product
from math import inf

from cardgen.core import limits
from cardgen.core.diagnostics import Diagnostic, InputError, locate_errors
from cardgen.core.origins import Origin
from cardgen.game.ineffective_settings import ambiguous_number, comparison_fault, formula_hint
from cardgen.game.model import Card, GameplayRules, count_copies, find_card, normalised_name
from cardgen.game.rows import (
    bounds_of,
    cell_value,
    comparison_key,
    listed_values,
    row_matches,
    shown_text,
)
from cardgen.game.schema.base_model import Comparison, Where, with_origins
from cardgen.game.schema.rules import Hand, HandGroup, Ranking, ShowdownRules, TieBreak, TrickRules
from cardgen.rules.patterns import SearchTooLongError, sum_ranges
from cardgen.rules.ranking import HandRanker
from cardgen.rules.scales import Order, Scale, number_in
from cardgen.rules.showdown import BettingRound, Cards
from cardgen.rules.tricks import trick_cards
from cardgen.source.tables.cells import column_name

# Raises an error that stops the rules from working, and returns any that are only warnings.
_Check = Callable[[Sequence[Card]], Iterable[InputError] | None]
_FOLD = "fold"
# The errors for a value that has no place among those of its column.
NEEDS_AN_ORDER = ("ranking-run-unordered", "tie-values-unordered")


def check_rules(rules: GameplayRules, cards: Sequence[Card]) -> Iterator[Diagnostic]:
    """Check that the rules speak only of columns, values and cards that the deck has."""
    for origin, check in _checks(rules):
        try:
            for warning in check(cards) or ():
                yield warning.as_diagnostic(origin, "warning")
        except InputError as error:
            yield error.as_diagnostic(origin)


def _checks(rules: GameplayRules) -> Iterator[tuple[Origin, _Check]]:
    if ranking := rules.ranking:
        yield rules.origin / "ranking" / "cards", partial(_require_cards, "deal", ranking.cards)
        origin = rules.origin / "ranking" / "wild"
        yield origin, partial(_check_wild, with_origins(ranking.wild, origin))
        for index, hand in enumerate(ranking.hands):
            origin = rules.origin / "ranking" / "hands" / index
            yield origin, partial(_check_name, with_origins(hand, origin), ranking.hands[:index])
            yield origin, partial(_check_hand, with_origins(hand, origin), ranking)
    if rules.showdown:
        origin = rules.origin / "showdown"
        yield (
            origin,
            partial(_check_showdown, with_origins(rules.showdown, origin), ranking, origin),
        )
    if rules.tricks:
        origin = rules.origin / "tricks"
        yield origin, partial(_check_tricks, with_origins(rules.tricks, origin))


def _require_cards(purpose: str, needed: int, cards: Sequence[Card]) -> None:
    if needed > count_copies(cards):
        raise InputError(
            "rules-too-few-cards", purpose=purpose, needed=needed, has=count_copies(cards)
        )


def _check_wild(wild: Where, cards: Sequence[Card]) -> Iterable[InputError]:
    if wild and all(row_matches(card.cells, wild) for card in cards):
        raise InputError("ranking-all-wild")
    return _unmatched_values([wild], cards, is_wild=True)


def _natural_cards(ranking: Ranking, cards: Sequence[Card]) -> list[Card]:
    """Leave out the wild cards, whose own cells need not fit any rule."""
    return [card for card in cards if not (ranking.wild and row_matches(card.cells, ranking.wild))]


def _check_name(hand: Hand, earlier: Sequence[Hand], cards: Sequence[Card]) -> None:
    if any(normalised_name(other.name) == normalised_name(hand.name) for other in earlier):
        raise InputError("ranking-hand-repeated", name=hand.name).about(hand.name)


def _check_hand(hand: Hand, ranking: Ranking, cards: Sequence[Card]) -> Iterable[InputError]:
    if hand.groups and hand.forms:
        raise InputError("ranking-groups-and-forms", name=hand.name)
    compared = (column for form in hand.all_forms for column in form.compared)
    for card, column in product(_one_of_each_deck(cards), compared):
        cell_value(card.cells, column)
    natural = _natural_cards(ranking, cards)
    for group in hand.all_groups:
        members = [card for card in natural if row_matches(card.cells, group.where)]
        _check_sums(group, members)
        for column in group.counted:
            _check_marks(column, members)
        if group.run:
            _check_run(group.run, ranking.order, members)
    return _unmatched_values([group.where for group in hand.all_groups], cards)


def _check_marks(column: str, cards: Sequence[Card]) -> None:
    if doubt := ambiguous_number(column, {cell_value(card.cells, column) for card in cards}):
        raise InputError(doubt).about(column)


def _check_run(column: str, order: Order, cards: Sequence[Card]) -> None:
    scale = Scale(column, order)
    fractions = [cell_value(c.cells, column) for c in cards if any(n % 1 for n in scale.places(c))]
    if unplaced := scale.unplaced(cards) or fractions:
        key = column_name(column)
        error = InputError("ranking-run-unordered", column=column, value=unplaced[0], key=key)
        raise error.about(column)


def _check_sums(group: HandGroup, cards: Sequence[Card]) -> None:
    for column, (least, most) in zip(group.sum, sum_ranges(group), strict=True):
        if least > most or (least, most) == (-inf, inf):
            raise InputError("ranking-sum-range-invalid", column=column).about(column)
        for card in cards:
            if (value := cell_value(card.cells, column)) and number_in(card, column) is None:
                error = InputError(
                    "ranking-sum-not-a-number", card=card.name, column=column, value=value
                )
                raise error.about(column)


def _one_of_each_deck(cards: Sequence[Card]) -> Iterable[Card]:
    return {card.deck: card for card in cards}.values()


def _unmatched_values(
    wheres: Iterable[Where], cards: Sequence[Card], is_wild: bool = False
) -> Iterator[InputError]:
    """Yield a warning for each value that no card has. Its card may only have a count of 0."""
    for column, wanted in (pair for where in wheres for pair in where.items()):
        present = {read(card.cells, column) for card in cards for read in (cell_value, shown_text)}
        held = set(map(comparison_key, present))
        if isinstance(wanted, Comparison):
            # Only a layout has a card from which to fill a placeholder.
            for bound in (each for each in bounds_of(wanted).values() if "{" in each):
                raise InputError("comparison-bound-invalid", value=bound).about(bound)
            if why := comparison_fault(column, wanted, present):
                yield InputError(why).about(column)
        for value in listed_values(wanted):
            if comparison_key(value) not in held:
                yield InputError(
                    "ranking-value-unmatched",
                    column=column,
                    value=value,
                    is_wild=is_wild,
                    hint=formula_hint(value, held),
                    known=sorted(present),
                ).about(value)


def _check_showdown(
    rules: ShowdownRules, ranking: Ranking | None, origin: Origin, cards: Sequence[Card]
) -> None:
    fewest, most = rules.players
    if ranking is None:
        raise InputError("showdown-needs-ranking")
    if rules.centre >= ranking.cards:
        raise InputError("showdown-centre-too-large").about(origin.at_subkey("centre"))
    if not 1 <= fewest <= most:
        raise InputError("showdown-players-invalid").about(origin.at_subkey("players"))
    with locate_errors(origin.at_subkey("players")):
        _require_cards("table", rules.centre + most * (ranking.cards - rules.centre), cards)
    for index, tie in enumerate(rules.ties):
        with locate_errors(origin.at_subkey("ties", index)):
            _check_tie(tie, ranking, cards)


def _check_tie(tie: TieBreak, ranking: Ranking, cards: Sequence[Card]) -> None:
    if tie.has_holder:
        find_card(cards, tie.card or "")
    elif tie.rule == "high-cards":
        if not tie.column:
            raise InputError("tie-needs-column")
        _check_marks(tie.column, cards)
        if unplaced := Scale(tie.column, ranking.order).unplaced(_natural_cards(ranking, cards)):
            key = column_name(tie.column)
            error = InputError(
                "tie-values-unordered", column=tie.column, value=unplaced[0], key=key
            )
            raise error.about(tie.column)


def _check_tricks(rules: TrickRules, cards: Sequence[Card]) -> None:
    _require_cards("round", 2 * rules.hand + 5, cards)
    if count_copies(cards) > limits.TRICK_CARDS:
        raise InputError("tricks-too-many-cards", limit=limits.TRICK_CARDS)
    for card in cards:
        cell_value(card.cells, rules.label or rules.number)
        if not ((number := cell_value(card.cells, rules.number)).isdecimal() and len(number) < 9):
            raise InputError(
                "tricks-number-invalid", card=card.name, value=number, column=rules.number
            ).about(card.origin)
    suits = len({card.suit for card in trick_cards(rules, cards)})
    if not 2 <= suits <= limits.TRICK_SUITS:
        raise InputError(
            "tricks-suit-count", suits=suits, limit=limits.TRICK_SUITS, column=rules.suit
        ).about(rules.suit)


@contextmanager
def within_search_limit() -> Iterator[None]:
    """Report a hand that the engine gives up on, as bad input."""
    try:
        yield
    except SearchTooLongError:
        raise InputError("hand-search-too-long", limit=limits.HAND_SEARCH_STEPS) from None


def read_examples(
    ranker: HandRanker, listed: int, origin: Origin
) -> tuple[dict[int, Cards], list[Diagnostic]]:
    """Return the author's sound examples by rank, and a note for each of the others.

    The top `listed` hands are those written at `origin`. Any change to the deck can spoil an
    example, so that is no error.
    """
    examples, notes = {}, []
    for index, rank in enumerate(range(len(ranker.hands) - listed, len(ranker.hands))):
        hand = ranker.hands[rank]
        try:
            if hand.example:
                examples[rank] = _require_rank(ranker, rank, read_deal(ranker, hand.example))
        except InputError as error:
            stale = InputError("example-replaced", hand=hand.name, cause=error.message)
            stale = stale.grouped_by(stale.code)
            notes.append(stale.as_diagnostic((origin / index).at_subkey("example"), "note"))
    return examples, notes


@within_search_limit()
def _require_rank(ranker: HandRanker, rank: int, cards: Cards) -> Cards:
    if (found := ranker.rank(cards)) != rank:
        raise InputError("example-wrong-hand", hand=ranker.hands[found].name)
    return cards


def read_deal(ranker: HandRanker, names: Sequence[str]) -> Cards:
    """Read the cards that one player has to make a hand of, or some of them."""
    cards = tuple(find_card(ranker.deck, name) for name in names)
    if not 0 < len(cards) <= ranker.size:
        raise InputError("deal-card-count", size=ranker.size, given=len(cards))
    _check_copies(cards)
    return cards


def read_round(
    ranker: HandRanker, rules: ShowdownRules, centre: str, hands: Sequence[str], bets: str | None
) -> BettingRound:
    """Read a round of a betting game as it is typed, with commas between cards and bets."""
    stakes = read_bets(rules, bets, len(hands))
    shared = _read_cards(ranker, centre, rules.centre, is_centre=True)
    own = ranker.size - rules.centre
    held = tuple(None if is_fold(hand) else _read_cards(ranker, hand, own) for hand in hands)
    _check_copies([card for cards in (shared, *held) for card in cards or ()])
    return BettingRound(shared, held, stakes)


def is_fold(hand: str) -> bool:
    return hand.strip().casefold() == _FOLD


def as_last_round(round: BettingRound) -> BettingRound:
    if any(round.bets) or None in round.hands:
        raise InputError("round-last-has-bets")
    return round._replace(last=True)


def _check_copies(cards: Sequence[Card]) -> None:
    for card, seen in Counter(cards).items():
        if seen > card.count:
            raise InputError("deal-too-many-copies", card=card.name, given=seen, has=card.count)


def _read_cards(ranker: HandRanker, typed: str, count: int, is_centre: bool = False) -> Cards:
    cards = tuple(find_card(ranker.deck, name) for name in typed.split(",") if name.strip())
    if len(cards) != count:
        raise InputError(
            "round-card-count", is_centre=is_centre, hand=typed, given=len(cards), needed=count
        )
    return cards


def read_bets(rules: ShowdownRules, typed: str | None, players: int) -> tuple[int, ...]:
    fewest, most = rules.players
    if not fewest <= players <= most:
        raise InputError("round-player-count", fewest=fewest, most=most, given=players)
    if typed is None:
        return (0,) * players
    bets = [bet.strip() for bet in typed.split(",")]
    if wrong := [bet for bet in bets if not (bet.isdecimal() and len(bet) < 16)]:
        raise InputError("round-bet-invalid", value=wrong[0])
    if len(bets) != players:
        raise InputError("round-bet-count", bets=len(bets), hands=players)
    return tuple(map(int, bets))
