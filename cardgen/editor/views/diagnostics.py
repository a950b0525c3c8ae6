"""Preflight, as the page tells of it: one entry for each cause, with the cards that meet it."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from cardgen.api.check import box_diagnostics
from cardgen.api.preflight import preflight
from cardgen.core.diagnostics import (
    Diagnostic,
    GameError,
    UsageError,
    by_cause,
    deduplicated,
    first_and_others,
)
from cardgen.core.progress import Progress
from cardgen.editor.views.game_view import GameView


def in_reading(live: GameView) -> Sequence[Diagnostic]:
    """Those that are known before anything is drawn."""
    return deduplicated(
        (*live.game.diagnostics, *(p for d in live.chosen.sizes for p in d.diagnostics))
    )


def all_diagnostics(live: GameView, progress: Progress) -> Sequence[Diagnostic]:
    render_options, pictures = live.chosen.render_options(most_sizes=1), live.resources.pictures
    checked = preflight(live.game, render_options, progress, with_rulesheet=True, earlier=pictures)
    for proof in progress([checked.proof], "Drawing the box", 1):
        checked = checked.also(box_diagnostics(proof))
    return checked.diagnostics


def diagnostics_in(error: GameError | UsageError) -> Sequence[Diagnostic]:
    if isinstance(error, GameError):
        return error.diagnostics
    return [Diagnostic("error", error.message)]


def as_findings(diagnostics: Iterable[Diagnostic]) -> list[dict[str, Any]]:
    return list(map(_finding, by_cause(diagnostics)))


def _finding(group: list[Diagnostic]) -> dict[str, Any]:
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
