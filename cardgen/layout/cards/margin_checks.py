"""Preflight of where things lie: text inside the safe area, artwork out to the bleed."""

from collections.abc import Iterator

from cardgen.core.diagnostics import Diagnostic
from cardgen.core.geometry import IDENTITY, Box
from cardgen.layout.cards.setting_reader import CardGeometry
from cardgen.layout.measure_and_place import InkBounds, PlacedBox

_TOLERANCE = 0.05
# Artwork this near the cut was meant to reach it. Shops' bleeds differ by a little less than this.
_NEAR = 0.3


def margin_diagnostics(element: PlacedBox, surface: CardGeometry) -> list[Diagnostic]:
    """Check an element that lies directly on the card, with all that is inside it."""
    inks, on_card = _inks(element), False
    found: list[Diagnostic] = []
    for ink in inks:
        on_card = on_card or ink.is_text or Box.around(ink.corners).overlaps(surface.card.trim)
        found += _outside_safe_area(ink, surface) if ink.is_text else _short_of_bleed(ink, surface)
    if inks and not on_card:
        found.insert(0, Diagnostic.warning("element-off-card", inks[0].origin))
    return found


def clipped_text(content: PlacedBox, clip: Box) -> Iterator[Diagnostic]:
    for ink in _inks(content):
        if ink.is_text and not clip.grown(_NEAR).holds(Box.around(ink.corners)):
            yield Diagnostic.warning("text-clipped", ink.origin)


def _inks(placed: PlacedBox) -> list[InkBounds]:
    """Collect an element's ink in the space of its parent.

    Clipped text stays whole, since it has a warning of its own.
    """
    inks = [placed.ink] if placed.ink else []
    for child in placed.children:
        inks += _inks(child)
    if placed.clipped:
        inks = [ink if ink.is_text else _within(ink, placed.box) for ink in inks]
    if placed.matrix == IDENTITY:
        return inks
    return [
        InkBounds([*map(placed.matrix.apply, ink.corners)], ink.is_text, ink.origin) for ink in inks
    ]


def _within(ink: InkBounds, box: Box) -> InkBounds:
    return ink._replace(corners=Box.around(ink.corners).within(box).corners)


def _outside_safe_area(ink: InkBounds, surface: CardGeometry) -> Iterator[Diagnostic]:
    inset = surface.card.shape.inset_of(ink.corners, surface.card.trim)
    if (over := (surface.safe_margin - inset) * surface.scale) > _TOLERANCE:
        yield Diagnostic.warning(
            "text-outside-safe-area",
            ink.origin,
            margin=surface.safe_margin * surface.scale,
            over=round(over, 1),
            has_corners=surface.card.shape.fills_box,
        )


def _short_of_bleed(ink: InkBounds, surface: CardGeometry) -> Iterator[Diagnostic]:
    margins, near = Box.around(ink.corners).margins_in(surface.card.trim), _NEAR / surface.scale
    at_cuts = margins[1::2] if surface.ends_meet else margins
    if any(near - surface.bleed < margin < near for margin in at_cuts):
        yield Diagnostic.warning("artwork-short-of-bleed", ink.origin)
