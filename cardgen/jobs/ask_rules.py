"""Ask the rules engine for a game's odds, or to settle a round."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import compress
from typing import Any, NamedTuple

from cardgen.jobs.load import load_game
from cardgen.jobs.requests import GameChoice, Listener
from cardgen.problems import Fault, GameError, errors, wrong_call
from cardgen.proof.rule_answers import RuleAnswers
from cardgen.proof.rule_wording import chance_label, one_in, percent, players, ranking_notes, reason
from cardgen.proof.typed_round import as_last_round, read_round
from cardgen.rules.showdown import Verdict, settle


class Answer(NamedTuple):
    """For people, a table between two texts. For programs, `record`."""

    lead: str
    table: list[tuple[str, ...]]
    aligns: str
    notes: list[str]
    record: dict[str, Any]


class TypedRound(NamedTuple):
    hands: Sequence[str]
    centre: str
    bets: str | None
    last: bool
    pot: int


def odds(choice: GameChoice, listener: Listener) -> Answer:
    with _asking(choice, listener) as (title, answers):
        only_tricks = answers.rules.tricks and not answers.rules.ranking
        return (_chances if only_tricks else _ranking)(title, answers)


def showdown(choice: GameChoice, typed: TypedRound) -> Answer:
    with _asking(choice, Listener()) as (_, answers):
        rules, ranker = answers.showdown, answers.ranker
    with wrong_call():
        round = read_round(ranker, rules, typed.centre, typed.hands, typed.bets)._replace(
            pot=typed.pot
        )
        verdict = settle(ranker, rules, as_last_round(round) if typed.last else round)
    table: list[tuple[str, ...]] = [("", "Best set", "Bet", "Takes", "From the pot")]
    for seat, rank in enumerate(verdict.ranks):
        best = "Folded" if rank is None else f"{ranker.hands[rank].name} (rank {rank})"
        money = round.bets[seat], verdict.payouts[seat], verdict.from_pot[seat]
        table.append((players([seat]), best, *map(str, money)))
    shown = True, True, typed.bets, typed.bets, any(verdict.from_pot)
    why, notes = reason(ranker, verdict), [f"The pot gains {verdict.to_pot}."] if typed.bets else []
    return Answer(
        why,
        [tuple(compress(row, shown)) for row in table],
        "<<>>>"[: sum(map(bool, shown))],
        notes,
        _record(verdict, why),
    )


def _record(verdict: Verdict, why: str) -> dict[str, Any]:
    return {
        "winners": verdict.winners,
        "payouts": verdict.payouts,
        "to_pot": verdict.to_pot,
        "ends_game": verdict.ends_game,
        "reason": why,
        "from_pot": verdict.from_pot,
        "ranks": verdict.ranks,
    }


@contextmanager
def _asking(choice: GameChoice, listener: Listener) -> Iterator[tuple[str, RuleAnswers]]:
    """The title and the answers of a sound game. One that was partly read would answer wrongly."""
    game = load_game(choice)
    answers = RuleAnswers(game.rules, game.cards, listener.progress)
    if errors(problems := (*game.problems, *answers.problems)):
        raise GameError(*problems)
    listener.report(problems)
    try:
        yield game.title, answers
    except Fault as fault:
        raise GameError(fault.at(game.origin)) from None


def _ranking(title: str, answers: RuleAnswers) -> Answer:
    odds, notes = answers.odds, list(ranking_notes(answers.ranker, answers.odds))
    named = [(hand, answers.hands[hand.rank].name) for hand in odds.hands]
    rows = [
        (str(hand.rank), name, f"{hand.deals:,}", percent(hand, odds), one_in(hand, odds))
        for hand, name in reversed(named)
    ]
    hands = [
        {
            "rank": hand.rank,
            "name": name,
            "count": hand.deals,
            "example": [card.id for card in answers.example(hand)],
        }
        for hand, name in named
    ]
    lead = f"{title}: the best set in {odds.total:,} deals of {answers.ranker.size} cards"
    record = {"total": odds.total, "hands": hands, "notes": notes}
    return Answer(lead, [("Rank", "Set", "Deals", "Share", "Odds"), *rows], "><>>>", notes, record)


def _chances(title: str, answers: RuleAnswers) -> Answer:
    others = len(answers.trick_cards) - 1
    rows = [
        (f"{role} {chance_label(chance)}", *map(str, chance.tally))
        for role in ("trump", "plain")
        for chance in reversed(answers.chances[role])
    ]
    record = {
        role: [{"name": chance_label(chance), **chance.tally._asdict()} for chance in chances]
        for role, chances in answers.chances.items()
    }
    table = [("Card", "Wins", "Ties", "Loses", "Points"), *rows]
    return Answer(
        f"{title}: each card against the other {others}",
        table,
        "<>>>>",
        [],
        {"others": others, **record},
    )
