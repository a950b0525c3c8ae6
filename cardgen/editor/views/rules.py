"""Describe a game's hands for the page, with their odds."""

from typing import Any

from cardgen.core.checksums import checksum
from cardgen.core.diagnostics import InputError
from cardgen.core.messages import Audience
from cardgen.core.progress import Progress
from cardgen.editor.loaded.loaded_game import LoadedGameView
from cardgen.game.cards import unique_ids
from cardgen.game.model import Game
from cardgen.game.schema.game_file import Hand
from cardgen.proof.rule_results import RuleResults
from cardgen.proof.rule_wording import one_in_text, percent_text, ranking_notes


def hands_by_key(game: Game) -> dict[str, Hand]:
    """Return the hands, lowest first, each under a key that its rank has no part in."""
    hands = game.rules.ranking.hands if game.rules.ranking else ()
    # Two hands may share a name, and then differ in their groups.
    keys = (f"{hand.name} {checksum(repr(hand.groups).encode())[:8]}" for hand in hands)
    return dict(zip(unique_ids(keys, ()), hands, strict=True))


def describe_hands(view: LoadedGameView, progress: Progress, audience: Audience) -> dict[str, Any]:
    """List the hands, lowest first. Where the odds cannot be counted, preflight says why."""
    game = view.game
    hands = [
        {"key": key, "name": hand.name, "movable": bool(hand.groups)}
        for key, hand in hands_by_key(game).items()
    ]
    rule_results = RuleResults(game, game.dealt_deck.cards, progress, memo=view.memo)
    try:
        odds, translator = rule_results.odds, rule_results.translator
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
