"""Settle a round of a betting game: who wins, why, and what each is paid."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from cardgen.game.model import Card, card_named
from cardgen.game.schema.rules import Showdown, TieBreak
from cardgen.problems import Fault, plural
from cardgen.rules.ranking import Ranker

FOLD = "fold"
Cards = tuple[Card, ...]


class Round(NamedTuple):
    """Players sit in order from the dealer's left. A hand of None has folded."""

    centre: Cards
    hands: tuple[Cards | None, ...]
    bets: tuple[int, ...]
    last: bool = False
    pot: int = 0


class Verdict(NamedTuple):
    """`payouts` come from the table. `from_pot` is paid besides, when the game ends."""

    winners: tuple[int, ...]
    payouts: tuple[int, ...]
    to_pot: int
    ends_game: bool
    reason: str
    from_pot: tuple[int, ...]
    ranks: tuple[int | None, ...]


def read_round(
    ranker: Ranker, rules: Showdown, centre: str, hands: Sequence[str], bets: str | None
) -> Round:
    """A round as typed, with commas between cards and between bets. It must be possible."""
    fewest, most = rules.players
    if not fewest <= len(hands) <= most:
        cause = f"the game is for {fewest} to {most} players, not {len(hands)}"
        raise Fault(cause, f'Give one hand a player, or "{FOLD}".')
    shared, own = _cards(ranker, centre, rules.centre, "the centre"), ranker.size - rules.centre
    held = tuple(
        None if hand.strip().casefold() == FOLD else _cards(ranker, hand, own, f'the hand "{hand}"')
        for hand in hands
    )
    for card, seen in Counter(card for cards in (shared, *held) for card in cards or ()).items():
        if seen > card.count:
            cause = f"the deal has {seen} of {card.name}, and the deck has only {card.count}"
            raise Fault(cause, "Check the cards.")
    return Round(shared, held, _bets(bets, len(hands)))


def _cards(ranker: Ranker, typed: str, count: int, what: str) -> Cards:
    cards = tuple(card_named(ranker.deck, name) for name in typed.split(",") if name.strip())
    if len(cards) != count:
        cause = f"{what} has {plural(len(cards), 'card')}"
        raise Fault(cause, f"Name {plural(count, 'card')}, with commas between.")
    return cards


def _bets(typed: str | None, players: int) -> tuple[int, ...]:
    if typed is None:
        return (0,) * players
    bets = [bet.strip() for bet in typed.split(",")]
    if wrong := [bet for bet in bets if not (bet.isdecimal() and len(bet) < 16)]:
        raise Fault(f'the bet "{wrong[0]}" is not a whole number', "Write bets like 4,2,3.")
    if len(bets) != players:
        cause = f"{plural(len(bets), 'bet')} cannot be matched to {plural(players, 'hand')}"
        raise Fault(cause, "Give one bet a player, those who fold included.")
    return tuple(map(int, bets))


def settle(ranker: Ranker, rules: Showdown, round: Round) -> Verdict:
    if round.last and (any(round.bets) or None in round.hands):
        raise Fault("the last round has no betting and no folding", "Give the hands alone.")
    shown = {seat: hand for seat, hand in enumerate(round.hands) if hand is not None}
    ranks = {seat: ranker.rank(hand + round.centre) for seat, hand in shown.items()}
    enders = [seat for seat, hand in shown.items() if ranker.ends_game(hand + round.centre)]
    winners, reason = _winners(ranker, rules, shown, {s: ranks[s] for s in enders or shown})
    payouts = _payouts(round, winners)
    to_pot = sum(round.bets) - sum(payouts)
    ends = bool(enders) or round.last
    if ends:
        reason += f" The game ends, and the pot {'is split' if winners[1:] else 'is theirs'}."
    from_pot = _split(round.pot + to_pot if ends else 0, winners, len(payouts))
    seats = range(len(payouts))
    return Verdict(winners, payouts, to_pot, ends, reason, from_pot, tuple(map(ranks.get, seats)))


def _winners(
    ranker: Ranker, rules: Showdown, shown: dict[int, Cards], ranks: dict[int, int]
) -> tuple[tuple[int, ...], str]:
    if not ranks:
        return (), "Everyone folds, so the pool goes to the pot."
    top = max(ranks.values())
    tied = [seat for seat in ranks if ranks[seat] == top]
    best = f"{_within_sentence(ranker.hands[top].name)} (rank {top})"
    if len(tied) == 1:
        return tuple(tied), f"{players(tied)} wins with {best}."
    story = [f"{players(tied)} tie with {best}."]
    for tie in rules.ties:
        ahead = [seat for seat in tied if _ahead(ranker, tie, shown[seat], top)]
        if 0 < len(ahead) < len(tied):
            story.append(tie_rule(ranker, tie))
            tied = ahead
    story.append(f"{players(tied)} {'share the win' if tied[1:] else 'wins'}.")
    return tuple(tied), " ".join(story)


def _ahead(ranker: Ranker, tie: TieBreak, hand: Cards, rank: int) -> bool:
    if tie.rule == "own-set-wins":
        return ranker.patterns[rank].is_in(hand)
    return (card_named(ranker.deck, tie.card or "") in hand) == (tie.rule == "holder-wins")


def tie_rule(ranker: Ranker, tie: TieBreak) -> str:
    if tie.rule == "own-set-wins":
        return "A set in hand beats one that needs the centre."
    name = card_named(ranker.deck, tie.card or "").name
    return f"{name} in hand {'wins' if tie.rule == 'holder-wins' else 'drops out of'} the tie."


def _payouts(round: Round, winners: Sequence[int]) -> tuple[int, ...]:
    """A fold takes back half. A winner takes its stake, and a share of the rest up to as much."""
    paid = [bet // 2 * (hand is None) for hand, bet in zip(round.hands, round.bets, strict=True)]
    rest = sum(round.bets) - sum(paid) - sum(round.bets[seat] for seat in winners)
    for seat in winners:
        paid[seat] = round.bets[seat] + min(round.bets[seat], rest // len(winners))
    return tuple(paid)


def _split(pot: int, winners: Sequence[int], seats: int) -> tuple[int, ...]:
    """What will not divide goes to the winner nearest the dealer's left."""
    share, odd = divmod(pot, max(len(winners), 1))
    return tuple(share + odd * (s == winners[0]) if s in winners else 0 for s in range(seats))


def players(seats: Sequence[int]) -> str:
    """People count from 1."""
    *others, last = (str(seat + 1) for seat in seats)
    return f"Players {', '.join(others)} and {last}" if others else f"Player {last}"


def _within_sentence(name: str) -> str:
    return name[:1].lower() + name[1:] if name[1:].islower() else name
