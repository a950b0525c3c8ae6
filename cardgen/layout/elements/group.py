"""The group element: a panel, and its children over one another or in a stack."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Annotated, Literal

from pydantic import Field

from cardgen.core.diagnostics import Diagnostic
from cardgen.core.geometry import Box, Point
from cardgen.game.element_tree import ElementNode
from cardgen.game.schema.base_model import choice_labels
from cardgen.game.schema.element_values import GradientSpec, Pair
from cardgen.layout.cards.setting_reader import AvailableSpace, SettingReader, StackSlot
from cardgen.layout.cards.stacks import (
    aligned,
    largest_fitting,
    measure_items,
    stack_slots,
    total_size,
)
from cardgen.layout.elements.base import (
    ChildLayout,
    Element,
    IntrinsicSize,
    MeasureChildren,
    Preset,
    StackItem,
    element_of,
    zero_size,
)
from cardgen.layout.elements.figures import RectElement
from cardgen.layout.measure_and_place import PlacedBox, combine
from cardgen.source.tables.cells import column_name

_PANEL_SETTINGS = ("fill", "stroke", "stroke_width", "radius")


class GroupElement(Element, title="Group"):
    preset = Preset(7, "group", (0.6, 0.4), {})
    main_settings = ("stack", "gap", *_PANEL_SETTINGS)
    takes_children = True

    type: Literal["group"]
    use: str | None = Field(
        default=None, title="Layout", description="Another layout, drawn inside this box."
    )
    parameters: dict[str, Annotated[bool, Field(strict=True)] | str] = Field(
        default={},
        title="Own values",
        description="Values that the layers inside it can use as if they were columns.",
    )
    stack: Literal["down", "across"] | None = Field(
        default=None, description="The way in which its layers follow one another."
    )
    gap: str = "0"
    align: Literal["left", "center", "right", "spread"] | None = Field(
        default=None, json_schema_extra=choice_labels(center="centre")
    )
    valign: Literal["top", "middle", "bottom", "spread"] | None = Field(
        default=None, title="Vertically"
    )
    padding: str | Pair = Field(
        default="0", title="Inner margin", description="All round, or [across, down]."
    )
    hug: bool | Literal["width", "height"] = Field(
        default=False, title="Shrink to fit", description="Be no larger than what it holds."
    )
    fill: str | GradientSpec = Field(default="none", examples=["accent"])
    stroke: str = Field(default="none", title="Line")
    stroke_width: str = Field(default="0.75pt", title="Line width")
    radius: str = Field(default="0", title="Corners")

    def used_layout(self) -> str | None:
        return self.use

    def parameter_values(self) -> dict[str, str]:
        return {
            column_name(name): str(value).lower() if isinstance(value, bool) else value
            for name, value in self.parameters.items()
        }

    def check_settings(self, node: ElementNode) -> Iterator[Diagnostic]:
        yield from super().check_settings(node)
        read = sorted({column for child in node.children for column in child.columns})
        for name in (name for name in self.parameter_values() if name not in read):
            origin = node.origin_of("parameters").at_subkey(name)
            yield Diagnostic.warning("group-parameter-unused", origin, name=name, known=read)
        if self.stack:
            for child in node.children:
                yield from child.spec.check_in_stack(child)
        else:
            for_stacks = {"gap"} if self.hug else {"gap", "align", "valign"}
            for key in sorted(for_stacks & self.model_fields_set):
                yield Diagnostic.warning("group-setting-needs-stack", node.origin_of(key), key=key)

    def place(
        self, node: ElementNode, box: Box, reader: SettingReader, layout: ChildLayout
    ) -> PlacedBox:
        parts = []
        if self.fill != "none" or self.stroke != "none":
            settings = {key: getattr(self, key) for key in _PANEL_SETTINGS}
            panel = RectElement.model_construct(type="rect", **settings)
            parts.append(panel.place(node, box, reader, layout))
        if self.stack:
            return combine(box, [*parts, self._place_stack(node, box, reader, layout)])
        room = _room(box, reader)
        inside = reader.within(node)._replace(parent=box, text_scale=room.text_scale)
        padded = inside._replace(parent=self._padded(box, room, reader))
        parts += (
            layout.place_child(child, inside if element_of(child).ignores_padding() else padded)
            for child in (each.on(inside.row) for each in node.children)
        )
        return combine(box, parts)

    def own_box(self, reader: SettingReader) -> Box:
        """Read the box. A stack needs corners, so on a card with none "safe" is drawn in."""
        card = reader.surface.card
        if self.box == "safe" and self.stack and not card.shape.fills_box:
            return card.shape.box_within(card.trim, reader.surface.safe_margin)
        return reader.box(self.box)

    def fit_to_content(
        self, node: ElementNode, box: Box, reader: SettingReader, layout: ChildLayout
    ) -> tuple[Box, SettingReader] | None:
        """Hug the children. If they have no size of their own, take the whole box."""
        if not self.hug:
            return box, reader
        items = layout.measure_children(node, self.stack, reader)
        room = AvailableSpace(*box.size, reader.text_scale)
        if not items or _is_emptied(node, items):
            return None
        if any(item.measure for item in items):
            measure = partial(self._size, items, reader)
            room = largest_fitting(measure, room, *box.size)
            need = measure(room)
            width = box.width if self.hug == "height" else min(need.width, box.width)
            height = box.height if self.hug == "width" else min(need.height, box.height)
            box = aligned(IntrinsicSize(width, height), box, self.align, self.valign)
        return box, reader._replace(slot=StackSlot(box, room))

    def stack_item(
        self, node: ElementNode, stack: str | None, reader: SettingReader, children: MeasureChildren
    ) -> StackItem | None:
        items = children(node, self.stack, reader)
        # Where it has a box of its own, its backdrop stays.
        if _is_emptied(node, items) and not (items and self.box):
            return None
        has_error = any(item.has_error for item in items)
        if any(item.measure for item in items):
            return StackItem(node, reader, partial(self._size, items, reader), has_error)
        return StackItem(node, reader, zero_size if self.grow else None, has_error)

    def spans_row(self, is_aligned: bool) -> bool:
        return not is_aligned and self.hug not in (True, "width")

    def spans_column(self, is_aligned: bool) -> bool:
        return not is_aligned and self.stack == "down" and self.hug not in (True, "height")

    def is_solid(self) -> bool:
        return self.fill != "none"

    def _size(
        self, items: Sequence[StackItem], reader: SettingReader, room: AvailableSpace
    ) -> IntrinsicSize:
        across, down = self._padding(room, reader)
        inner = _within_padding(room, across, down)
        if self.stack:
            is_across, gap = self.stack == "across", self._gap(inner, reader)
            need = total_size(measure_items(items, is_across, gap, inner), is_across, gap)
        else:
            need = _overlaid([item.measure(inner) for item in items if item.measure])
        return IntrinsicSize(need.width + 2 * across, need.height + 2 * down)

    def _place_stack(
        self, node: ElementNode, box: Box, reader: SettingReader, layout: ChildLayout
    ) -> PlacedBox:
        items = layout.measure_children(node, self.stack, reader)
        measure, across = partial(self._size, items, reader), self.stack == "across"
        room = largest_fitting(measure, _room(box, reader), *box.size)
        inner = _within_padding(room, *self._padding(room, reader))
        gap, area = self._gap(inner, reader), self._padded(box, room, reader)
        measured = measure_items(items, across, gap, inner)
        slots = stack_slots(measured, across, gap, area, self.align, self.valign)
        parts, squeezed = [], list[Diagnostic]()
        for child, own, flows, _ in items:
            if flows:
                slot = next(slots)
                own = own._replace(slot=slot, text_scale=slot.room.text_scale)
                squeezed += element_of(child).check_slot(child, slot.box, area)
            parts.append(layout.place_child(child, own._replace(parent=area if flows else box)))
        whole, need = combine(box, parts), measure(room)
        if need.fits(*box.size):
            return whole._replace(diagnostics=(*whole.diagnostics, *squeezed))
        overflow = _overflow_error(node, need, box, reader.surface.scale)
        return _without_ink(whole)._replace(diagnostics=(*whole.diagnostics, overflow))

    def _padded(self, box: Box, room: AvailableSpace, reader: SettingReader) -> Box:
        across, down = self._padding(room, reader)
        width, height, _ = _within_padding(AvailableSpace(*box.size), across, down)
        return Box(box.x + across, box.y + down, width, height)

    def _padding(self, room: AvailableSpace, reader: SettingReader) -> Point:
        if isinstance(self.padding, str):
            return (reader.nonnegative_length(self.padding, min(room.width, room.height)),) * 2
        across, down = map(reader.nonnegative_length, self.padding, (room.width, room.height))
        return across, down

    def _gap(self, room: AvailableSpace, reader: SettingReader) -> float:
        return reader.length(self.gap, room.width if self.stack == "across" else room.height)


def _room(box: Box, reader: SettingReader) -> AvailableSpace:
    return reader.slot.room if reader.slot else AvailableSpace(*box.size, reader.text_scale)


def _within_padding(room: AvailableSpace, across: float, down: float) -> AvailableSpace:
    return AvailableSpace(
        max(room.width - 2 * across, 0), max(room.height - 2 * down, 0), room.text_scale
    )


def _is_emptied(node: ElementNode, children: Sequence[StackItem]) -> bool:
    """Tell whether a group has lost all that gives it a size, as a panel whose text is blank."""
    lost = len({child.node for child in children}) < len(node.children)
    return lost and not any(child.measure or child.has_error for child in children)


def _overlaid(sizes: Sequence[IntrinsicSize]) -> IntrinsicSize:
    widths = (need.width + max(need.nudge[0], 0) for need in sizes)
    heights = (need.height + max(need.nudge[1], 0) for need in sizes)
    return IntrinsicSize(max(widths, default=0), max(heights, default=0))


def _without_ink(placed: PlacedBox) -> PlacedBox:
    """Drop the record of ink, so that a stack that overflows gets no warnings of margins too."""
    return placed._replace(ink=None, children=tuple(map(_without_ink, placed.children)))


def _overflow_error(node: ElementNode, need: IntrinsicSize, box: Box, scale: float) -> Diagnostic:
    too_tall = not need.fits(need.width, box.height)
    over = max(scale * (need.height - box.height if too_tall else need.width - box.width), 0.1)
    origin = node.origin_of("stack", "box")
    return Diagnostic.error("stack-overflows", origin, over=round(over, 1), too_tall=too_tall)
