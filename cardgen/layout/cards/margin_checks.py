"""Preflight of where things lie: text inside the safe area, artwork out to the bleed."""

from collections.abc import Iterator, Sequence

from cardgen.geometry import Box
from cardgen.layout.cards.scope import Extent, Surface
from cardgen.problems import Problem

_TOLERANCE = 0.05
# Artwork this near the cut was meant to reach it. Shops' bleeds differ by a little less than this.
_NEAR = 0.3


def check(extents: Sequence[Extent], surface: Surface) -> Iterator[Problem]:
    """`extents` are those of one element of a layout, with all that is inside it."""
    on_card = (e.text or Box.around(e.corners).overlaps(surface.card.trim) for e in extents)
    if extents and not any(on_card):
        node = extents[0].node
        yield Problem(
            "warning", "this lies off the card", "Check its box.", node.file, key=node.key
        )
    for extent in extents:
        found = _unsafe(extent, surface) if extent.text else _short_of_bleed(extent, surface)
        if found:
            yield Problem("warning", *found, extent.node.file, key=extent.node.key)


def _unsafe(extent: Extent, surface: Surface) -> tuple[str, str] | None:
    room = surface.card.shape.inset_of(extent.corners, surface.card.trim)
    over = (surface.safe_margin - room) * surface.scale
    if over <= _TOLERANCE:
        return None
    margin = surface.safe_margin * surface.scale
    cause = f"text lies outside the safe area, within {margin:.3g} mm of the cut or beyond it"
    return cause, f"Move it {over:.1f} mm further in."


def _short_of_bleed(extent: Extent, surface: Surface) -> tuple[str, str] | None:
    margins = Box.around(extent.corners).margins_in(surface.card.trim)
    near = _NEAR / surface.scale
    if not any(near - surface.bleed < margin < near for margin in margins):
        return None
    cause = "artwork reaches the cut but stops short of the bleed, so a white sliver may show"
    return cause, 'Use box = "bleed" (for a picture, with fit = "cover" or "card"), or move it in.'
