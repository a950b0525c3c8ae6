"""Lay out a group: its panel, and its children over one another or in a stack."""

from collections.abc import Callable, Iterator

from cardgen.core.diagnostics import Diagnostic
from cardgen.core.geometry import Box
from cardgen.game.nodes import Node
from cardgen.game.schema.elements import FigureSpec, GroupSpec, ImageSpec, RectSpec
from cardgen.layout.boxes import Placed, combine
from cardgen.layout.cards.figure_element import measure_figure
from cardgen.layout.cards.setting_reader import AvailableSpace, SettingReader, StackSlot
from cardgen.layout.cards.stacks import (
    IntrinsicSize,
    IntrinsicSizes,
    aligned,
    gap_of,
    is_emptied,
    largest_fitting,
    measure_items,
    padding_of,
    stack_slots,
    within_padding,
)

PlaceChild = Callable[[Node, SettingReader], Placed]
_PANEL_SETTINGS = ("fill", "stroke", "stroke_width", "radius")
_SLIVER = 0.1


def hugging_slot(
    node: Node, spec: GroupSpec, box: Box, reader: SettingReader, sizes: IntrinsicSizes
) -> StackSlot | None:
    """Find the part of its box that a group takes, or None if it is empty on this card.

    If what it holds has no size of its own, it takes the whole box.
    """
    children = sizes.children(node, spec, reader)
    whole = AvailableSpace(*box.size, reader.text_scale)
    if not children or is_emptied(node, children):
        return None
    if not any(child.measure for child in children):
        return StackSlot(box, whole)
    measure = sizes.group_measure(spec, children, reader)
    room = largest_fitting(measure, whole, *box.size)
    need = measure(room)
    width = box.width if spec.hug == "height" else min(need.width, box.width)
    height = box.height if spec.hug == "width" else min(need.height, box.height)
    return StackSlot(aligned(IntrinsicSize(width, height), box, spec.align, spec.valign), room)


def place_group(
    node: Node,
    spec: GroupSpec,
    box: Box,
    reader: SettingReader,
    sizes: IntrinsicSizes,
    place: PlaceChild,
) -> Placed:
    parts = [_place_panel(node, spec, box, reader)] if spec.is_panel else []
    if spec.stack:
        return combine(box, [*parts, _place_stack(node, spec, box, reader, sizes, place)])
    room = _room(box, reader)
    inside = reader.within(spec)._replace(parent=box, text_scale=room.text_scale)
    padded = inside._replace(parent=_padded(spec, box, room, reader))
    parts += (place(child, inside if _is_backdrop(child) else padded) for child in node.children)
    return combine(box, parts)


def _room(box: Box, reader: SettingReader) -> AvailableSpace:
    return reader.slot.room if reader.slot else AvailableSpace(*box.size, reader.text_scale)


def _is_backdrop(node: Node) -> bool:
    return isinstance(node.spec, FigureSpec) and node.spec.box is None


def _place_panel(node: Node, spec: GroupSpec, box: Box, reader: SettingReader) -> Placed:
    settings = {key: getattr(spec, key) for key in _PANEL_SETTINGS}
    rect = RectSpec.model_construct(type="rect", **settings)
    return measure_figure(node, rect, *box.size, reader).place(box)


def _padded(spec: GroupSpec, box: Box, room: AvailableSpace, reader: SettingReader) -> Box:
    across, down = padding_of(spec, room, reader)
    width, height, _ = within_padding(AvailableSpace(*box.size), across, down)
    return Box(box.x + across, box.y + down, width, height)


def _place_stack(
    node: Node,
    spec: GroupSpec,
    box: Box,
    reader: SettingReader,
    sizes: IntrinsicSizes,
    place: PlaceChild,
) -> Placed:
    children = sizes.children(node, spec, reader)
    measure = sizes.group_measure(spec, children, reader)
    room = largest_fitting(measure, _room(box, reader), *box.size)
    inner = within_padding(room, *padding_of(spec, room, reader))
    gap, area = gap_of(spec, inner, reader), _padded(spec, box, room, reader)
    places = stack_slots(
        measure_items(children, spec.stack == "across", gap, inner), spec, gap, area
    )
    parts, squeezed = [], list[Diagnostic]()
    for child, own, flows, _ in children:
        if flows:
            slot = next(places)
            own = own._replace(slot=slot, text_scale=slot.room.text_scale)
            squeezed += _squeeze_warnings(child, slot.box, area)
        parts.append(place(child, own._replace(parent=area if flows else box)))
    whole, need = combine(box, parts), measure(room)
    if need.fits(*box.size):
        return whole._replace(diagnostics=(*whole.diagnostics, *squeezed))
    overflow = _overflow_error(node, need, box, reader.surface.scale)
    return _without_ink(whole)._replace(diagnostics=(*whole.diagnostics, overflow))


def _without_ink(placed: Placed) -> Placed:
    """Drop the record of ink, so that a stack that overflows gets no warnings of margins too."""
    return placed._replace(ink=None, children=tuple(map(_without_ink, placed.children)))


def _squeeze_warnings(node: Node, box: Box, stack: Box) -> Iterator[Diagnostic]:
    is_sliver = box.width < _SLIVER * stack.width or box.height < _SLIVER * stack.height
    if isinstance(node.spec, ImageSpec) and node.spec.grow and node.spec.box is None and is_sliver:
        yield Diagnostic.warning("stack-squeezes-picture", node.origin_of("grow"))


def _overflow_error(node: Node, need: IntrinsicSize, box: Box, scale: float) -> Diagnostic:
    too_tall = not need.fits(need.width, box.height)
    over = max(scale * (need.height - box.height if too_tall else need.width - box.width), 0.1)
    origin = node.origin_of("stack", "box")
    return Diagnostic.error("stack-overflows", origin, over=round(over, 1), too_tall=too_tall)
