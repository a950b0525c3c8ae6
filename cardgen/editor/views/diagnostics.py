"""Check a game, and word its diagnostics and a request's errors for the page."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from cardgen.api.check import preflight
from cardgen.core.diagnostics import (
    Diagnostic,
    GameError,
    InputError,
    UsageError,
    by_cause,
    first_and_others,
)
from cardgen.core.messages import Audience, Message
from cardgen.core.progress import Progress
from cardgen.editor.loaded.loaded_game import LoadedGameView
from cardgen.editor.session import StaleRequest
from cardgen.editor.views.culprits import place_to_mend
from cardgen.editor.views.places import plain_place

# The errors that a request may end in. Any other is a bug.
RequestError = GameError | UsageError | InputError | StaleRequest | OSError


def check_game(view: LoadedGameView, progress: Progress) -> Sequence[Diagnostic]:
    """Return the diagnostics of every card at the size in view, of the rulesheet and of the box."""
    render_options, cache = view.decks.render_options(most_sizes=1), view.drawing.cache
    return preflight(
        view.game, render_options, progress, with_rulesheet=True, with_box=True, cache=cache
    ).diagnostics


def diagnostics_in(error: GameError | UsageError) -> Sequence[Diagnostic]:
    if isinstance(error, GameError):
        return error.diagnostics
    return [Diagnostic("error", error.message)]


def describe_error(error: RequestError, audience: Audience) -> dict[str, Any]:
    """Say why a request failed, with the game's diagnostics if those are the reason."""
    details = {}
    if isinstance(error, GameError):
        message = Message("game-has-errors")
        details["diagnostics"] = describe_diagnostics(error.diagnostics, audience)
    elif isinstance(error, OSError):
        message = Message("file-unusable", reason=error.strerror or str(error))
    else:
        message = error.message
    return {"code": message.code, "error": message.sentences(audience), **details}


def describe_diagnostics(
    diagnostics: Iterable[Diagnostic], audience: Audience
) -> list[dict[str, Any]]:
    """Return one entry for each cause, with all the cards that have it."""
    return [_describe_group(group, audience) for group in by_cause(diagnostics)]


def _describe_group(group: list[Diagnostic], audience: Audience) -> dict[str, Any]:
    first, other_places = first_and_others([replace(each, size=None) for each in group])
    if first.message.get("rules_language") is not None:
        place = ""  # An edit's notice lists its own lines.
    elif audience == "studio":
        place = plain_place(first, group).text(audience)
    else:  # The preview stands beside a text editor.
        place = "; ".join(filter(None, (replace(first, card=None).place, other_places)))
    cause, remedy = first.message.text(audience), first.message.remedy(audience)
    return {
        "severity": first.severity,
        "code": first.code,
        "card": first.card or "",
        "cause": cause,
        # After a card's name and a colon, it starts with a small letter.
        "text": f"{cause}. {remedy}" if first.card else first.message.sentences(audience),
        "place": place,
        "target": place_to_mend(first),
        # cardgen's own words that print in English.
        "words": first.message.get("keys") if first.code == "translation-words-missing" else None,
        "lines": [[each.file, each.line] for each in group if each.line and not each.key],
        "cards": list(dict.fromkeys(each.card_id for each in (first, *group) if each.card_id)),
        # These rows could not be made into cards.
        "rows": [[each.file, each.row] for each in group if each.row and not each.card_id],
    }
