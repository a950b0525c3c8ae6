"""A checksum of how each card looks, which no edit changes unless it shows on the cut card."""

from collections.abc import Sequence
from functools import cache

from cardgen.checksums import checksum
from cardgen.game.model import Card
from cardgen.progress import Progress
from cardgen.proof.drawn_deck import DrawnDeck
from cardgen.render.pixels import images
from cardgen.scene import Group
from cardgen.units import INCH

# Edges are smoothed, so even at this resolution a moved full stop changes a pixel.
_DPI = 150
_MOST_PIXELS = 2_000


def looks_of(drawn: DrawnDeck, cards: Sequence[Card], progress: Progress) -> dict[Card, str]:
    """Of the front and the back together."""
    cut = drawn.size.shape.outline(drawn.size.trim)
    dpi = min(_DPI, _MOST_PIXELS * INCH / max(drawn.size.trim.size))

    @cache
    def look(side: Group) -> str:
        # In a file of its own, so that the other cards can have no bearing on its pixels.
        return checksum(images([drawn.scene(Group((side,), clip=cut))], dpi)[0].tobytes())[:16]

    distinct = list(dict.fromkeys(cards))
    watched = progress(distinct, f"Comparing {drawn.deck.label(drawn.size, ', ')}", len(distinct))
    return {card: look(drawn.fronts[card]) + look(drawn.backs[card]) for card in watched}
