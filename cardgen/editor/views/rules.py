"""Describe a game's rules for the page: the Markdown, and the hands with their odds."""

from collections.abc import Iterator
from typing import Any

from cardgen.core.diagnostics import InputError
from cardgen.core.messages import Audience
from cardgen.core.progress import Progress
from cardgen.editor.views.game_view import GameView
from cardgen.game.game_files import markdown_text
from cardgen.proof.rule_answers import RuleAnswers
from cardgen.proof.rule_wording import one_in_text, percent_text, ranking_notes


def describe_markdown(view: GameView) -> dict[str, Any]:
    return {"text": markdown_text(view.game.markdown)}


def describe_hands(view: GameView, progress: Progress, audience: Audience) -> dict[str, Any]:
    """List the hands, lowest first. Where the odds cannot be counted, preflight says why."""
    game = view.game
    listed = game.rules.ranking.hands if game.rules.ranking else ()
    hands = [{"name": hand.name, "movable": bool(hand.groups)} for hand in listed]
    answers = RuleAnswers(game, game.dealt_deck.cards, progress)
    try:
        odds = list(_odds(answers))[-len(hands) :]
        notes = [f"{note.text(audience)}." for note in ranking_notes(answers.ranker, answers.odds)]
    except InputError:
        return {"hands": hands, "notes": []}
    with_odds = [hand | figures for hand, figures in zip(hands, odds, strict=True)]
    return {"hands": with_odds, "notes": notes}


def _odds(answers: RuleAnswers) -> Iterator[dict[str, Any]]:
    odds, wording = answers.odds, answers.wording
    for hand in odds.hands:
        yield {
            "share": hand.deals / odds.total,
            "percent": percent_text(hand, odds, wording),
            "odds": one_in_text(hand, odds, wording),
        }
