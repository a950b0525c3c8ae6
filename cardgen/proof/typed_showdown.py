"""Read a round of a betting game as a user types it, and refuse one that cannot be."""

from collections import Counter
from collections.abc import Sequence

from cardgen.core.diagnostics import worded_error
from cardgen.core.phrases import plural
from cardgen.game.model import Card, card_named
from cardgen.game.schema.rules import Showdown
from cardgen.rules.ranking import Ranker
from cardgen.rules.showdown import Cards, Round

FOLD = "fold"


def read_round(
    ranker: Ranker, rules: Showdown, centre: str, hands: Sequence[str], bets: str | None
) -> Round:
    """Cards and bets have commas between them."""
    fewest, most = rules.players
    if not fewest <= len(hands) <= most:
        cause = f"the game is for {fewest} to {most} players, not {len(hands)}"
        raise worded_error(cause, f'Give one hand a player, or "{FOLD}".')
    shared, own = _cards(ranker, centre, rules.centre, "the centre"), ranker.size - rules.centre
    held = tuple(
        None if hand.strip().casefold() == FOLD else _cards(ranker, hand, own, f'the hand "{hand}"')
        for hand in hands
    )
    _check_copies([card for cards in (shared, *held) for card in cards or ()])
    return Round(shared, held, _bets(bets, len(hands)))


def read_deal(ranker: Ranker, names: Sequence[str]) -> Cards:
    """The cards that one player has to make a set of, or some of them."""
    cards = tuple(card_named(ranker.deck, name) for name in names)
    if not 0 < len(cards) <= ranker.size:
        cause = f"a deal has {plural(ranker.size, 'card')}, not {len(cards)}"
        raise worded_error(cause, f"Name up to {plural(ranker.size, 'card')}.")
    _check_copies(cards)
    return cards


def _check_copies(cards: Sequence[Card]) -> None:
    for card, seen in Counter(cards).items():
        if seen > card.count:
            cause = f"the deal has {seen} of {card.name}, and the deck has only {card.count}"
            raise worded_error(cause, "Check the cards.")


def _cards(ranker: Ranker, typed: str, count: int, what: str) -> Cards:
    cards = tuple(card_named(ranker.deck, name) for name in typed.split(",") if name.strip())
    if len(cards) != count:
        cause = f"{what} has {plural(len(cards), 'card')}"
        raise worded_error(cause, f"Name {plural(count, 'card')}, with commas between.")
    return cards


def _bets(typed: str | None, players: int) -> tuple[int, ...]:
    if typed is None:
        return (0,) * players
    bets = [bet.strip() for bet in typed.split(",")]
    if wrong := [bet for bet in bets if not (bet.isdecimal() and len(bet) < 16)]:
        raise worded_error(f'the bet "{wrong[0]}" is not a whole number', "Write bets like 4,2,3.")
    if len(bets) != players:
        cause = f"{plural(len(bets), 'bet')} cannot be matched to {plural(players, 'hand')}"
        raise worded_error(cause, "Give one bet a player, those who fold included.")
    return tuple(map(int, bets))


def as_last_round(round: Round) -> Round:
    if any(round.bets) or None in round.hands:
        raise worded_error("the last round has no betting and no folding", "Give the hands alone.")
    return round._replace(last=True)
