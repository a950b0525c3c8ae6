"""The rect, circle, hexagon, line and path elements, and the outlines that clip."""

from abc import abstractmethod
from typing import ClassVar, Literal

from pydantic import Field

from cardgen.core.geometry import (
    Box,
    Outline,
    box_to_box,
    ellipse,
    hexagon,
    polyline,
    rectangle,
    transform_outline,
    translation,
)
from cardgen.core.scene import Shape, Stroke
from cardgen.game.element_tree import ElementNode
from cardgen.game.rows import parse_setting
from cardgen.game.schema.base_model import choice_labels
from cardgen.game.schema.element_values import Clip, GradientSpec, Pair, ViewBox
from cardgen.layout.cards.setting_reader import SettingReader
from cardgen.layout.elements.base import (
    ChildLayout,
    Element,
    MeasureChildren,
    Preset,
    StackItem,
    zero_size,
)
from cardgen.layout.measure_and_place import InkBounds, PlacedBox
from cardgen.pictures.svg.path_data import path_outline

_CLIP_OUTLINES = {"circle": ellipse, "hexagon": hexagon}

_STAR = "M10 0L13 7L20 7.6L14.6 12.4L16.2 19.5L10 15.7L3.8 19.5L5.4 12.4L0 7.6L7 7Z"


class FigureElement(Element):
    """An outline that is filled and stroked."""

    main_settings: ClassVar[tuple[str, ...]] = ("fill", "stroke", "stroke_width")

    fill: str | GradientSpec = Field(default="none", examples=["accent"])
    stroke: str = Field(default="none", title="Line")
    stroke_width: str = Field(default="0.75pt", title="Line width")
    dash: tuple[str, ...] = Field(
        default=(), title="Dashes", description="The lengths of dash and gap, in turn."
    )
    cap: Literal["butt", "round", "square"] = Field(
        default="butt", title="Line ends", json_schema_extra=choice_labels(butt="flat")
    )
    join: Literal["miter", "round", "bevel"] = Field(
        default="miter",
        title="Line corners",
        json_schema_extra=choice_labels(miter="sharp", bevel="cut off"),
    )

    @abstractmethod
    def outline_in(self, box: Box, reader: SettingReader) -> Outline: ...

    def fills_even_odd(self) -> bool:
        return False

    def place(
        self, node: ElementNode, box: Box, reader: SettingReader, layout: ChildLayout
    ) -> PlacedBox:
        fill = reader.resources.palette.paint(self.fill, box, reader.row)
        outline, stroke = self.outline_in(box, reader), self._stroke(box, reader)
        shape = Shape(outline, fill, stroke, self.fills_even_odd())
        follows_edge = self.type in ("rect", reader.surface.card.shape.element)
        ink = InkBounds(box.corners, False, node.box_origin) if fill and follows_edge else None
        return PlacedBox(box, (shape,) if fill or stroke else (), ink=ink)

    def ignores_padding(self) -> bool:
        return self.box is None

    def is_solid(self) -> bool:
        return self.fill != "none"

    def _stroke(self, box: Box, reader: SettingReader) -> Stroke | None:
        side = box.shorter_side
        color, width = reader.color(self.stroke), reader.nonnegative_length(self.stroke_width, side)
        dash = tuple(reader.nonnegative_length(part, side) for part in self.dash)
        if not (color.alpha and width):
            return None
        return Stroke(color, width, dash if sum(dash) > 0.01 else (), self.cap, self.join)


class RectElement(FigureElement, title="Box"):
    preset = Preset(3, "panel", (0.5, 0.25), {"fill": "accent"})
    main_settings = (*FigureElement.main_settings, "radius")

    type: Literal["rect"]
    radius: str = Field(default="0", title="Corners")

    def outline_in(self, box: Box, reader: SettingReader) -> Outline:
        return rectangle(box, reader.nonnegative_length(self.radius, box.shorter_side))


class CircleElement(FigureElement, title="Circle"):
    preset = Preset(4, "circle", (0.25, 0.25), {"fill": "accent"})

    type: Literal["circle"]

    def outline_in(self, box: Box, reader: SettingReader) -> Outline:
        return ellipse(box)


class HexagonElement(FigureElement, title="Hexagon"):
    preset = Preset(6, "hexagon", (0.25, 0.25), {"fill": "accent"})

    type: Literal["hexagon"]

    def outline_in(self, box: Box, reader: SettingReader) -> Outline:
        return hexagon(box)


class LineElement(FigureElement, title="Line"):
    preset = Preset(
        5, "line", (0.6, 0.04), {"points": [["0", "50%"], ["100%", "50%"]], "stroke": "ink"}
    )

    type: Literal["line"]
    stroke: str = Field(default="black", title="Line")
    points: tuple[Pair, ...] = Field(default=(("0", "0"), ("100%", "100%")), min_length=2)

    def outline_in(self, box: Box, reader: SettingReader) -> Outline:
        return polyline(*(reader.point(point, box) for point in self.points))

    def stack_item(
        self, node: ElementNode, stack: str | None, reader: SettingReader, children: MeasureChildren
    ) -> StackItem | None:
        """Take a turn in the stack, as a rule between its neighbours."""
        return StackItem(node, reader, zero_size)

    def is_solid(self) -> bool:
        return True


class PathElement(FigureElement, title="Path"):
    preset = Preset(8, "star", (0.25, 0.25), {"d": _STAR, "view": [0, 0, 20, 20], "fill": "accent"})
    main_settings = (*FigureElement.main_settings, "d")

    type: Literal["path"]
    d: str = Field(title="Path", description="SVG path data.")
    view: ViewBox | None = Field(
        default=None, description="The part of the path's plane that fills the box."
    )
    even_odd: bool = Field(default=False, title="Open overlaps")

    def outline_in(self, box: Box, reader: SettingReader) -> Outline:
        return _path(self.d, self.view, box, reader)

    def fills_even_odd(self) -> bool:
        return self.even_odd


def clip_outline(clip: bool | str | Clip, box: Box, reader: SettingReader) -> Outline | None:
    if not isinstance(clip, Clip):
        return _CLIP_OUTLINES.get(str(clip), rectangle)(box) if clip else None
    if clip.d is not None:
        return _path(clip.d, clip.view, box, reader)
    return rectangle(box, reader.nonnegative_length(clip.radius, box.shorter_side))


def _path(data: str, view: ViewBox | None, box: Box, reader: SettingReader) -> Outline:
    outline = parse_setting(data, reader.row, path_outline)
    return transform_outline(
        outline, box_to_box(Box(*view), box) if view else translation(box.x, box.y)
    )
