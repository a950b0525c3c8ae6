"""Settle one round of a betting game."""

from collections.abc import Sequence
from itertools import compress
from typing import Any, NamedTuple

from cardgen.api.odds import Answer, asking
from cardgen.api.requests import GameRequest, Listener
from cardgen.core.diagnostics import as_usage_error
from cardgen.proof.rule_wording import players, reason
from cardgen.proof.typed_showdown import as_last_round, read_round
from cardgen.rules.showdown import Verdict, settle


class TypedRound(NamedTuple):
    hands: Sequence[str]
    centre: str
    bets: str | None
    last: bool
    pot: int


def showdown(choice: GameRequest, typed: TypedRound) -> Answer:
    with asking(choice, Listener()) as (_, answers):
        rules, ranker = answers.showdown, answers.ranker
    with as_usage_error():
        round = read_round(ranker, rules, typed.centre, typed.hands, typed.bets)._replace(
            pot=typed.pot
        )
        verdict = settle(ranker, rules, as_last_round(round) if typed.last else round)
    table: list[tuple[str, ...]] = [("", "Best set", "Bet", "Takes", "From the pot")]
    for seat, rank in enumerate(verdict.ranks):
        best = "Folded" if rank is None else f"{ranker.hands[rank].name} (rank {rank})"
        money = round.bets[seat], verdict.payouts[seat], verdict.from_pot[seat]
        table.append((players([seat], answers.wording), best, *map(str, money)))
    shown = True, True, typed.bets, typed.bets, any(verdict.from_pot)
    why = reason(ranker, verdict, answers.wording)
    notes = [f"The pot gains {verdict.to_pot}."] if typed.bets else []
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
