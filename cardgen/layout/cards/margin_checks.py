"""Preflight of where things lie: text inside the safe area, artwork out to the bleed."""

from collections.abc import Iterator

from cardgen.core.diagnostics import Diagnostic, worded_at
from cardgen.core.geometry import IDENTITY, Box
from cardgen.core.origins import Origin
from cardgen.layout.boxes import InkBounds, Placed
from cardgen.layout.cards.setting_reader import Surface

_TOLERANCE = 0.05
# Artwork this near the cut was meant to reach it. Shops' bleeds differ by a little less than this.
_NEAR = 0.3


def margin_diagnostics(element: Placed, surface: Surface) -> Iterator[Diagnostic]:
    """For an element that lies directly on the card, with all that is inside it."""
    inks = _inks(element)
    if inks and not any(
        ink.is_text or Box.around(ink.corners).overlaps(surface.card.trim) for ink in inks
    ):
        yield worded_at(inks[0].origin, "warning", "this lies off the card", "Check its box.")
    for ink in inks:
        yield from _unsafe(ink, surface) if ink.is_text else _short_of_bleed(ink, surface)


def clipped_text(content: Placed, clip: Box) -> Iterator[Diagnostic]:
    for ink in _inks(content):
        if ink.is_text and not clip.grown(_NEAR).holds(Box.around(ink.corners)):
            yield cut_off(ink.origin)


def cut_off(text: Origin) -> Diagnostic:
    remedy = "Move it inside the box that clips it."
    return worded_at(text, "warning", "a clip cuts off this text", remedy)


def _inks(placed: Placed) -> list[InkBounds]:
    """In the space of its parent. Clipped text stays whole, since it has a warning of its own."""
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


def _unsafe(ink: InkBounds, surface: Surface) -> Iterator[Diagnostic]:
    inset = surface.card.shape.inset_of(ink.corners, surface.card.trim)
    if (over := (surface.safe_margin - inset) * surface.scale) > _TOLERANCE:
        margin = surface.safe_margin * surface.scale
        cause = f"text lies outside the safe area, within {margin:.3g} mm of the cut or beyond it"
        remedy = f"Move it {over:.1f} mm further in."
        if not surface.card.shape.fills_box:
            remedy += " On a card with no square corners, centre it or put it in a stack."
        yield worded_at(ink.origin, "warning", cause, remedy)


def _short_of_bleed(ink: InkBounds, surface: Surface) -> Iterator[Diagnostic]:
    margins, near = Box.around(ink.corners).margins_in(surface.card.trim), _NEAR / surface.scale
    at_cuts = margins[1::2] if surface.ends_meet else margins
    if any(near - surface.bleed < margin < near for margin in at_cuts):
        cause = "artwork reaches the cut but stops short of the bleed, so a white sliver may show"
        remedy = 'Use box = "bleed" (for a picture, with fit = "cover" or "card"), or move it in.'
        yield worded_at(ink.origin, "warning", cause, remedy)
