"""Preflight, as the page tells of it: one entry for each cause, with the cards that meet it."""

from collections.abc import Iterable, Sequence
from typing import Any

from cardgen.jobs.check import box_problems
from cardgen.jobs.live.live_view import LiveView
from cardgen.jobs.preflight import preflight
from cardgen.problems import GameError, Problem, UsageError, by_cause, each_once, one_line
from cardgen.progress import Progress


def in_reading(live: LiveView) -> Sequence[Problem]:
    """Those that are known before anything is drawn."""
    return each_once((*live.game.problems, *(p for d in live.chosen.sizes for p in d.problems)))


def all_problems(live: LiveView, progress: Progress) -> Sequence[Problem]:
    demands, pictures = live.chosen.demands(most_sizes=1), live.materials.pictures
    checked = preflight(live.game, demands, progress, with_rulesheet=True, earlier=pictures)
    for proof in progress([checked.proof], "Drawing the box", 1):
        checked = checked.also(box_problems(proof))
    return checked.problems


def problems_in(error: GameError | UsageError) -> Sequence[Problem]:
    if isinstance(error, GameError):
        return error.problems + error.notes
    cause, _, remedy = str(error).partition(". ")
    return [Problem("error", cause.removesuffix("."), remedy)]


def as_findings(problems: Iterable[Problem]) -> list[dict[str, Any]]:
    return [
        {
            "severity": group[0].severity,
            "text": one_line(group).removeprefix(f"{group[0].severity}: "),
            "cause": group[0].cause,
            "cards": list(dict.fromkeys(each.card_id for each in group if each.card_id)),
        }
        for group in by_cause(problems)
    ]
