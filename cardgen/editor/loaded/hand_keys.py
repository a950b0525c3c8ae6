"""Give each hand a key that stays with it when the ranking changes."""

from collections import Counter

from cardgen.core.checksums import checksum
from cardgen.game.cards import unique_ids
from cardgen.game.model import Game
from cardgen.game.schema.rules import Hand


def hands_by_key(game: Game) -> dict[str, Hand]:
    """Return the hands, lowest first, by their keys. A key is the hand's name."""
    hands = game.rules.ranking.hands if game.rules.ranking else ()
    uses = Counter(hand.name for hand in hands)

    def key(hand: Hand) -> str:
        if uses[hand.name] == 1:
            return hand.name
        # Two hands of one name are an error, but must still be told apart until that is mended.
        return f"{hand.name} {checksum(repr(hand.all_groups).encode())[:8]}"

    return dict(zip(unique_ids(map(key, hands), ()), hands, strict=True))


def keys_by_rank(game: Game) -> list[str]:
    """Return the key of each rank. The hand that cardgen adds below the others has a blank."""
    hands = hands_by_key(game)
    lowest = next(iter(hands.values()), None)
    return ["", *hands] if lowest and lowest.needs_cards else list(hands)
