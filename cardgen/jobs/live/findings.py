"""Preflight, as the page tells of it: one entry for each cause, with the cards that meet it."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from cardgen.jobs.check import box_problems
from cardgen.jobs.live.live_view import LiveView
from cardgen.jobs.preflight import preflight
from cardgen.problems import GameError, Problem, UsageError, by_cause, each_once, first_and_others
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
    return list(map(_finding, by_cause(problems)))


def _finding(group: list[Problem]) -> dict[str, Any]:
    """`rows` are those that are too faulty to make a card."""
    first, others = first_and_others([replace(each, size=None) for each in group])
    return {
        "severity": first.severity,
        "card": first.card or "",
        "cause": first.cause,
        "remedy": first.remedy,
        "place": "; ".join(filter(None, (replace(first, card=None).place, others))),
        "cards": list(dict.fromkeys(each.card_id for each in (first, *group) if each.card_id)),
        "rows": [[each.file, each.row] for each in group if each.row and not each.card_id],
    }
