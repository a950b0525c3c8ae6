"""Lay out a group: its panel, and its children over one another or in a stack."""

from collections.abc import Callable, Iterator

from cardgen.game.nodes import Node
from cardgen.game.schema.elements import FigureSpec, GroupSpec, RectSpec
from cardgen.geometry import Box
from cardgen.layout.boxes import Placed, holding
from cardgen.layout.cards.figure_elements import measure_figure
from cardgen.layout.cards.room_needed import Needs, gap_of, padding_of, within_padding
from cardgen.layout.cards.setting_reader import Room, SettingReader, Slot
from cardgen.layout.cards.stack_geometry import Need, aligned, largest_fitting, offers, slots
from cardgen.problems import Problem, problem_at

PlaceChild = Callable[[Node, SettingReader], Placed]
_PANEL = ("fill", "stroke", "stroke_width", "radius")


def hugging(
    node: Node, spec: GroupSpec, box: Box, reader: SettingReader, needs: Needs
) -> Slot | None:
    """The part of its box that a group takes. None if there is nothing to hug on this card."""
    children = needs.children(node, spec, reader)
    if not any(child.measure for child in children):
        return None
    measure = needs.of_group(spec, children, reader)
    room = largest_fitting(measure, Room(*box.size, reader.text_scale), *box.size)
    need = measure(room)
    width = box.width if spec.hug == "height" else min(need.width, box.width)
    height = box.height if spec.hug == "width" else min(need.height, box.height)
    return Slot(aligned(Need(width, height), box, spec.align, spec.valign), room)


def place_group(
    node: Node, spec: GroupSpec, box: Box, reader: SettingReader, needs: Needs, place: PlaceChild
) -> Placed:
    parts = [_panel(node, spec, box, reader)] if spec.is_panel else []
    if spec.stack:
        return holding(box, [*parts, _stack(node, spec, box, reader, needs, place)])
    room = _room(box, reader)
    inside = reader.within(spec)._replace(parent=box, text_scale=room.text_scale)
    padded = inside._replace(parent=_padded(spec, box, room, reader))
    parts += (place(child, inside if _is_backdrop(child) else padded) for child in node.children)
    return holding(box, parts)


def _room(box: Box, reader: SettingReader) -> Room:
    return reader.slot.room if reader.slot else Room(*box.size, reader.text_scale)


def _is_backdrop(node: Node) -> bool:
    return isinstance(node.spec, FigureSpec) and node.spec.box is None


def _panel(node: Node, spec: GroupSpec, box: Box, reader: SettingReader) -> Placed:
    rect = RectSpec.model_construct(type="rect", **{key: getattr(spec, key) for key in _PANEL})
    return measure_figure(node, rect, *box.size, reader).place(box)


def _padded(spec: GroupSpec, box: Box, room: Room, reader: SettingReader) -> Box:
    across, down = padding_of(spec, room, reader)
    width, height, _ = within_padding(Room(*box.size), across, down)
    return Box(box.x + across, box.y + down, width, height)


def _stack(
    node: Node, spec: GroupSpec, box: Box, reader: SettingReader, needs: Needs, place: PlaceChild
) -> Placed:
    children = needs.children(node, spec, reader)
    measure = needs.of_group(spec, children, reader)
    room = largest_fitting(measure, _room(box, reader), *box.size)
    inner, area = (
        within_padding(room, *padding_of(spec, room, reader)),
        _padded(spec, box, room, reader),
    )
    gap = gap_of(spec, inner, reader)
    places = slots(offers(children, spec.stack == "across", gap, inner), spec, gap, area)
    parts = []
    for child, own, flows in children:
        if slot := next(places) if flows else None:
            parts.append(
                place(child, own._replace(parent=area, slot=slot, text_scale=slot.room.text_scale))
            )
        else:
            parts.append(place(child, own._replace(parent=box)))
    whole = holding(box, parts)
    return whole._replace(problems=(*whole.problems, *_too_full(node, measure(room), box, reader)))


def _too_full(node: Node, need: Need, box: Box, reader: SettingReader) -> Iterator[Problem]:
    if need.fits(*box.size):
        return
    too_tall = not need.fits(need.width, box.height)
    over = (need.height - box.height if too_tall else need.width - box.width) * reader.surface.scale
    cause = (
        f"the stack is too full: it is {max(over, 0.1):.1f} mm too {'tall' if too_tall else 'wide'}"
    )
    cause += ", even with its text at the smallest"
    remedy = "Shorten the text, enlarge the box, lower `min_size`, or let a picture `grow` instead."
    yield problem_at(node.origin_of("stack", "box"), "error", cause, remedy)
