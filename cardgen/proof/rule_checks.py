"""Check what a user writes for the rules engine against the deck: rules, examples and rounds."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import product

from cardgen.core import limits
from cardgen.core.diagnostics import Diagnostic, InputError, locate_errors
from cardgen.core.origins import Origin
from cardgen.game.ineffective_settings import formula_hint
from cardgen.game.model import Card, GameplayRules, count_copies, find_card
from cardgen.game.rows import as_tuple, cell_value, comparison_key, shown_text
from cardgen.game.schema.base_model import with_origins
from cardgen.game.schema.rules import Hand, Ranking, ShowdownRules, TrickRules
from cardgen.rules.ranking import HandRanker, MadeHand, Order, best_hand, unordered_values
from cardgen.rules.showdown import BettingRound, Cards
from cardgen.rules.tricks import trick_cards
from cardgen.source.tables.cells import column_name

# Raises an error that stops the rules from working, and returns any that are only warnings.
_Check = Callable[[Sequence[Card]], Iterable[InputError] | None]
_FOLD = "fold"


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
        for index, hand in enumerate(ranking.hands):
            origin = rules.origin / "ranking" / "hands" / index
            yield origin, partial(_check_hand, with_origins(hand, origin), ranking.order)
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


def _check_hand(hand: Hand, order: Order, cards: Sequence[Card]) -> Iterable[InputError]:
    for column in filter(None, (group.run for group in hand.groups)):
        if unplaced := unordered_values(column, cards, order):
            key = column_name(column)
            error = InputError("ranking-run-unordered", column=column, value=unplaced[0], key=key)
            raise error.about(column)
    for card, column in product(_one_of_each_deck(cards), hand.compared):
        cell_value(card.cells, column)
    return _unmatched_values(hand, cards)


def _one_of_each_deck(cards: Sequence[Card]) -> Iterable[Card]:
    return {card.deck: card for card in cards}.values()


def _unmatched_values(hand: Hand, cards: Sequence[Card]) -> Iterator[InputError]:
    """Yield a warning for each value that no card has. Its card may only have a count of 0."""
    for column, wanted in (pair for group in hand.groups for pair in group.where.items()):
        present = {read(card.cells, column) for card in cards for read in (cell_value, shown_text)}
        held = set(map(comparison_key, present))
        for value in as_tuple(wanted):
            if comparison_key(value) not in held:
                yield InputError(
                    "ranking-value-unmatched",
                    column=column,
                    value=value,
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
    for tie in rules.ties:
        if tie.rule != "own-set-wins":
            find_card(cards, tie.card or "")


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


def read_examples(
    ranker: HandRanker, listed: int, origin: Origin
) -> tuple[dict[int, MadeHand], list[Diagnostic]]:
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


def _require_rank(ranker: HandRanker, rank: int, cards: Sequence[Card]) -> MadeHand:
    found = best_hand(ranker, cards)
    if found.rank != rank:
        raise InputError("example-wrong-hand", hand=ranker.hands[found.rank].name)
    return found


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
    fewest, most = rules.players
    if not fewest <= len(hands) <= most:
        raise InputError("round-player-count", fewest=fewest, most=most, given=len(hands))
    shared = _read_cards(ranker, centre, rules.centre, is_centre=True)
    own = ranker.size - rules.centre
    held = tuple(
        None if hand.strip().casefold() == _FOLD else _read_cards(ranker, hand, own)
        for hand in hands
    )
    _check_copies([card for cards in (shared, *held) for card in cards or ()])
    return BettingRound(shared, held, _read_bets(bets, len(hands)))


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


def _read_bets(typed: str | None, players: int) -> tuple[int, ...]:
    if typed is None:
        return (0,) * players
    bets = [bet.strip() for bet in typed.split(",")]
    if wrong := [bet for bet in bets if not (bet.isdecimal() and len(bet) < 16)]:
        raise InputError("round-bet-invalid", value=wrong[0])
    if len(bets) != players:
        raise InputError("round-bet-count", bets=len(bets), hands=players)
    return tuple(map(int, bets))
