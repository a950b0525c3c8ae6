"""Give each hand a key that stays with it when the ranking changes."""

from cardgen.core.checksums import checksum
from cardgen.game.cards import unique_ids
from cardgen.game.model import Game
from cardgen.game.schema.rules import Hand


def hands_by_key(game: Game) -> dict[str, Hand]:
    """Return the hands, lowest first, by their keys."""
    hands = game.rules.ranking.hands if game.rules.ranking else ()
    # Two hands of one name are an error, but must still be told apart until that is mended.
    keys = (f"{hand.name} {checksum(repr(hand.all_groups).encode())[:8]}" for hand in hands)
    return dict(zip(unique_ids(keys, ()), hands, strict=True))
