"""The rules engine's answers in words."""

from collections.abc import Iterator, Sequence

from cardgen.game.model import card_named
from cardgen.game.schema.rules import TieBreak
from cardgen.phrases import plural
from cardgen.rules.odds import HandOdds, Odds
from cardgen.rules.ranking import Ranker
from cardgen.rules.showdown import Verdict
from cardgen.rules.tricks import Chance

NO_SET = "No set"


def percent(hand: HandOdds, odds: Odds) -> str:
    share = 100 * hand.deals / odds.total
    places = next((places for places in range(1, 12) if share >= 10 ** (1 - places)), 0)
    return f"{share:.{places}f}%"


def one_in(hand: HandOdds, odds: Odds) -> str:
    if not hand.deals:
        return "never"
    ratio = odds.total / hand.deals
    return f"1 in {ratio:,.{int(ratio < 9.95)}f}"


def ranking_notes(ranker: Ranker, odds: Odds) -> Iterator[str]:
    """What a designer may not have meant."""
    names = [hand.name for hand in ranker.hands]
    for hand, name in zip(odds.hands, names, strict=True):
        rarer = [lower for lower in odds.hands[: hand.rank] if 0 < lower.deals < hand.deals]
        if not hand.deals:
            yield f'"{name}" can never be the best hand.'
        elif rarer:
            rarest = min(rarer, key=lambda lower: lower.deals)
            counts = f"{plural(rarest.deals, 'deal')} against {hand.deals:,}"
            yield f'"{name}" outranks the rarer "{names[rarest.rank]}" ({counts}).'


def chance_label(chance: Chance) -> str:
    return chance.label + f", if trumps are {' or '.join(chance.trumps)}" * bool(chance.trumps)


def tie_rule(ranker: Ranker, tie: TieBreak) -> str:
    if tie.rule == "own-set-wins":
        return "A set in hand beats one that needs the centre."
    name = card_named(ranker.deck, tie.card or "").name
    return f"{name} in hand {'wins' if tie.rule == 'holder-wins' else 'drops out of'} the tie."


def reason(ranker: Ranker, verdict: Verdict) -> str:
    sentences = list(_who_wins(ranker, verdict))
    if verdict.ends_game:
        pot = "is split" if len(verdict.winners) > 1 else "is theirs"
        sentences.append(f"The game ends, and the pot {pot}.")
    return " ".join(sentences)


def _who_wins(ranker: Ranker, verdict: Verdict) -> Iterator[str]:
    rank = verdict.ranks[verdict.best[0]] if verdict.best else None
    if rank is None:
        yield "Everyone folds, so the pool goes to the pot."
        return
    best = f"{_within_sentence(ranker.hands[rank].name)} (rank {rank})"
    if len(verdict.best) == 1:
        yield f"{players(verdict.best)} wins with {best}."
        return
    yield f"{players(verdict.best)} tie with {best}."
    yield from (tie_rule(ranker, tie) for tie in verdict.deciders)
    yield f"{players(verdict.winners)} {'share the win' if len(verdict.winners) > 1 else 'wins'}."


def players(seats: Sequence[int]) -> str:
    """People count from 1."""
    *others, last = (str(seat + 1) for seat in seats)
    return f"Players {', '.join(others)} and {last}" if others else f"Player {last}"


def _within_sentence(name: str) -> str:
    return name[:1].lower() + name[1:] if name[1:].islower() else name
