"""Fingerprint cards, with checksums that change only when an edit shows on the cut card."""

import dataclasses
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from cardgen.core.checksums import checksum
from cardgen.core.progress import Progress
from cardgen.core.scene import Group
from cardgen.core.units import INCH
from cardgen.game.model import Card
from cardgen.proof.drawn_deck import DrawnDeck
from cardgen.render.pixels import rasterize

# Edges are smoothed, so even at this resolution a moved full stop changes a pixel.
_DPI = 150
_MAX_PIXELS = 2_000
_DIGITS = 16


class CardFingerprint(NamedTuple):
    """Checksums of a card's two sides. The same `drawing` always has the same `pixels`."""

    drawing: str
    pixels: str


def fingerprint_cards(
    drawn: DrawnDeck, cards: Sequence[Card], known: Mapping[str, str], progress: Progress
) -> dict[Card, CardFingerprint]:
    """Fingerprint cards. `known` maps earlier drawings to their pixels, to spare rendering them."""
    cut, drawings = drawn.size.shape.outline(drawn.size.trim), _DrawingChecksums()
    dpi = min(_DPI, _MAX_PIXELS * INCH / max(drawn.size.trim.size))

    @cache
    def pixels(side: Group) -> str:
        # In a file of its own, so that the other cards can have no bearing on its pixels.
        return checksum(rasterize([drawn.scene(Group((side,), clip=cut))], dpi)[0].tobytes())[
            :_DIGITS
        ]

    def fingerprint(card: Card) -> CardFingerprint:
        sides = drawn.fronts[card], drawn.backs[card]
        drawing = "".join(drawings.checksum(side)[:_DIGITS] for side in sides)
        return CardFingerprint(drawing, known.get(drawing) or "".join(map(pixels, sides)))

    counted = progress(cards, f"Comparing {drawn.caption}", len(cards))
    return {card: fingerprint(card) for card in counted}


class _DrawingChecksums:
    """Checksums drawing operations by all that they hold. One that recurs is read once."""

    def __init__(self) -> None:
        self.checksum: Callable[[Any], str] = cache(self._of_fields)

    def _of_fields(self, part: Any) -> str:
        values = (getattr(part, field.name) for field in dataclasses.fields(part))
        return checksum(" ".join(map(self._as_text, values)).encode())

    def _as_text(self, value: Any) -> str:
        if dataclasses.is_dataclass(value):
            return self.checksum(value)
        if isinstance(value, tuple) and value and dataclasses.is_dataclass(value[0]):
            return " ".join(map(self.checksum, value))
        return checksum(value) if isinstance(value, bytes) else ascii(value)
