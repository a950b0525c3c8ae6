"""A game's rules as the page edits them: the Markdown, and the hands with their odds."""

from collections.abc import Iterator
from typing import Any

from cardgen.core.diagnostics import InputError
from cardgen.core.progress import Progress
from cardgen.editor.views.game_view import GameView
from cardgen.game.rulesheet_file import text_of
from cardgen.proof.rule_answers import RuleAnswers
from cardgen.proof.rule_wording import one_in, percent, ranking_notes


def markdown_of(live: GameView) -> dict[str, Any]:
    markdown = live.game.markdown
    file = markdown.file.name if markdown and markdown.file else ""
    return {"file": file, "text": text_of(markdown)}


def hands_of(live: GameView, progress: Progress) -> dict[str, Any]:
    """As the game file lists them, lowest first. Preflight tells why there are no odds, if so."""
    game = live.game
    listed = game.rules.ranking.hands if game.rules.ranking else ()
    hands = [{"name": hand.name, "movable": bool(hand.groups)} for hand in listed]
    answers = RuleAnswers(game, game.dealt.cards, progress)
    try:
        odds = list(_odds(answers))[-len(hands) :]
        notes = list(ranking_notes(answers.ranker, answers.odds))
    except InputError:
        return {"hands": hands, "notes": []}
    return {"hands": [hand | own for hand, own in zip(hands, odds, strict=True)], "notes": notes}


def _odds(answers: RuleAnswers) -> Iterator[dict[str, Any]]:
    odds, say = answers.odds, answers.wording
    for hand in odds.hands:
        yield {
            "share": hand.deals / odds.total,
            "percent": percent(hand, odds, say),
            "odds": one_in(hand, odds, say),
        }
