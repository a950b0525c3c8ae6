"""Describe a game's hands for the page, with their odds."""

from typing import Any

from cardgen.core.diagnostics import InputError
from cardgen.core.messages import Audience
from cardgen.core.progress import Progress
from cardgen.editor.loaded.hand_keys import hands_by_key
from cardgen.editor.loaded.loaded_game import LoadedGameView
from cardgen.proof.rule_results import RuleResults
from cardgen.proof.rule_wording import one_in_text, percent_text, ranking_notes


def describe_hands(view: LoadedGameView, progress: Progress, audience: Audience) -> dict[str, Any]:
    """List the hands, lowest first. Where the odds cannot be counted, preflight says why."""
    game = view.game
    hands = [
        {"key": key, "name": hand.name, "movable": hand.needs_cards}
        for key, hand in hands_by_key(game).items()
    ]
    rule_results = RuleResults(game, game.dealt_deck.cards, progress, memo=view.memo)
    try:
        odds, translator = rule_results.require_odds(), rule_results.translator
        figures = [
            {
                "share": hand.deals / odds.total,
                "percent": percent_text(hand, odds, translator),
                "odds": one_in_text(hand, odds, translator),
            }
            for hand in odds.hands[-len(hands) :]
        ]
        notes = [f"{note.text(audience)}." for note in ranking_notes(rule_results.ranker, odds)]
    except InputError:
        return {"hands": hands, "notes": []}
    with_odds = [hand | each for hand, each in zip(hands, figures, strict=True)]
    return {"hands": with_odds, "notes": notes}
