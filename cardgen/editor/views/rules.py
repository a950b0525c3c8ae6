"""Describe a game's hands for the page, with their odds."""

from typing import Any

from cardgen.core.diagnostics import InputError
from cardgen.core.messages import Audience
from cardgen.core.progress import Progress
from cardgen.editor.views.game_view import GameView
from cardgen.proof.rule_answers import RuleAnswers
from cardgen.proof.rule_wording import one_in_text, percent_text, ranking_notes


def describe_hands(view: GameView, progress: Progress, audience: Audience) -> dict[str, Any]:
    """List the hands, lowest first. Where the odds cannot be counted, preflight says why."""
    game = view.game
    listed = game.rules.ranking.hands if game.rules.ranking else ()
    hands = [{"name": hand.name, "movable": bool(hand.groups)} for hand in listed]
    answers = RuleAnswers(game, game.dealt_deck.cards, progress)
    try:
        odds, wording = answers.odds, answers.wording
        figures = [
            {
                "share": hand.deals / odds.total,
                "percent": percent_text(hand, odds, wording),
                "odds": one_in_text(hand, odds, wording),
            }
            for hand in odds.hands[-len(hands) :]
        ]
        notes = [f"{note.text(audience)}." for note in ranking_notes(answers.ranker, odds)]
    except InputError:
        return {"hands": hands, "notes": []}
    with_odds = [hand | each for hand, each in zip(hands, figures, strict=True)]
    return {"hands": with_odds, "notes": notes}
