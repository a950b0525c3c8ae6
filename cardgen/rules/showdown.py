"""Settle a round of a betting game: who wins, by which rule, and what each is paid."""

from collections.abc import Sequence
from typing import NamedTuple

from cardgen.game.model import Card, find_card
from cardgen.game.schema.rules import ShowdownRules, TieBreak
from cardgen.rules.ranking import HandRanker, HighCards, high_cards

Cards = tuple[Card, ...]


class BettingRound(NamedTuple):
    """The cards and bets of a round, in order from the dealer's left. A hand of None has folded."""

    centre: Cards
    hands: tuple[Cards | None, ...]
    bets: tuple[int, ...]
    last: bool = False
    pot: int = 0

    def cards_of(self, seat: int) -> Cards:
        """Return the cards that a seat can make a hand of."""
        return (self.hands[seat] or ()) + self.centre


class Decider(NamedTuple):
    """A tie-break that put players out. For high cards, `margin` has the two that decided."""

    tie: TieBreak
    margin: tuple[Card, Card] | None = None


class ShowdownResult(NamedTuple):
    """The outcome of a round.

    `payouts` come from the table, and `from_pot` is paid besides when the game ends. `best` are the
    seats that hold the best hand, and `deciders` the rules that chose among them.
    """

    winners: tuple[int, ...]
    payouts: tuple[int, ...]
    to_pot: int
    ends_game: bool
    from_pot: tuple[int, ...]
    ranks: tuple[int | None, ...]
    best: tuple[int, ...]
    deciders: tuple[Decider, ...]


def settle(ranker: HandRanker, rules: ShowdownRules, round: BettingRound) -> ShowdownResult:
    shown = {seat: hand for seat, hand in enumerate(round.hands) if hand is not None}
    ranks = {seat: ranker.rank(hand + round.centre) for seat, hand in shown.items()}
    enders = [seat for seat, hand in shown.items() if ranker.ends_game(hand + round.centre)]
    best = max((ranks[seat] for seat in enders or shown), default=0)
    tied = {seat: shown[seat] for seat in enders or shown if ranks[seat] == best}
    winners, deciders = _break_ties(ranker, rules, tied, round.centre, best)
    payouts = _payouts(round, winners)
    to_pot, ends = sum(round.bets) - sum(payouts), bool(enders) or round.last
    from_pot = _split_pot(round.pot + to_pot if ends else 0, winners, len(payouts))
    every_rank = tuple(map(ranks.get, range(len(payouts))))
    return ShowdownResult(
        winners, payouts, to_pot, ends, from_pot, every_rank, tuple(tied), deciders
    )


def _break_ties(
    ranker: HandRanker, rules: ShowdownRules, tied: dict[int, Cards], centre: Cards, rank: int
) -> tuple[tuple[int, ...], tuple[Decider, ...]]:
    """Return the seats that are left, and the rules that put any out."""
    left, deciders = tuple(tied), []
    for tie in rules.ties:
        if len(left) < 2:
            break
        if tie.rule == "high-cards":
            column = tie.column or ""
            made = {seat: high_cards(ranker, rank, tied[seat] + centre, column) for seat in left}
            ahead, margin = _highest(made, tie.best)
        else:
            ahead = tuple(seat for seat in left if _is_ahead(ranker, tie, tied[seat], rank))
            margin = None
        if 0 < len(ahead) < len(left):
            left = ahead
            deciders.append(Decider(tie, margin))
    return left, tuple(deciders)


def _highest(
    made: dict[int, HighCards], best: int | None
) -> tuple[tuple[int, ...], tuple[Card, Card] | None]:
    """Return the seats with the highest cards, and the first two that part them from the next."""
    top, *others = sorted(made.values(), key=lambda each: each.heights, reverse=True)
    ahead = tuple(seat for seat in made if made[seat].heights[:best] == top.heights[:best])
    margins = (
        (top.hand.played[at].role, other.hand.played[at].role)
        for other in others
        for at, height in enumerate(top.heights[:best])
        if height != other.heights[at]
    )
    return ahead, next(margins, None)


def _is_ahead(ranker: HandRanker, tie: TieBreak, hand: Cards, rank: int) -> bool:
    if tie.rule == "own-set-wins":
        return ranker.makes(rank, hand)
    return (find_card(ranker.deck, tie.card or "") in hand) == (tie.rule == "holder-wins")


def _payouts(round: BettingRound, winners: Sequence[int]) -> tuple[int, ...]:
    """Pay a fold half its bet, and a winner its bet and a share of the rest, up to as much."""
    paid = [bet // 2 * (hand is None) for hand, bet in zip(round.hands, round.bets, strict=True)]
    rest = sum(round.bets) - sum(paid) - sum(round.bets[seat] for seat in winners)
    for seat in winners:
        paid[seat] = round.bets[seat] + min(round.bets[seat], rest // len(winners))
    return tuple(paid)


def _split_pot(pot: int, winners: Sequence[int], seats: int) -> tuple[int, ...]:
    """Share the pot. What will not divide goes to the winner nearest the dealer's left."""
    share, odd = divmod(pot, max(len(winners), 1))
    return tuple(share + odd * (s == winners[0]) if s in winners else 0 for s in range(seats))
