"""Write a Scene as an SVG that stands alone: glyphs are outlines, yet text is searchable."""

import base64
import re
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace
from itertools import count, groupby
from typing import Any

import svgwrite

from cardgen.core.bitmaps import as_file
from cardgen.core.colors import WHITE
from cardgen.core.geometry import IDENTITY, Box, Matrix, Outline, rectangle
from cardgen.core.scene import (
    Font,
    Gradient,
    Group,
    Image,
    Op,
    Paint,
    Scene,
    Shape,
    Text,
    Word,
    count_uses,
    extent_of,
)
from cardgen.render.glyphs import draw_glyph
from cardgen.render.number_format import format_number, format_numbers

_NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_DECLARATION = '<?xml version="1.0" encoding="utf-8"?>\n'


def new_drawing(width: float, height: float) -> Any:
    """Start a drawing in which one unit is a millimetre, whatever a program takes a pixel to be."""
    size = f"{format_number(width)}mm", f"{format_number(height)}mm"
    return svgwrite.Drawing(
        size=size, viewBox=f"0 0 {format_numbers((width, height))}", debug=False
    )


def svg_bytes(drawing: Any) -> bytes:
    return (_DECLARATION + _NOT_XML.sub("", drawing.tostring()) + "\n").encode()


def write_svg(scene: Scene, title: str) -> bytes:
    drawing = new_drawing(scene.width, scene.height)
    drawing.set_desc(title=title)
    drawing.add(SvgWriter(drawing, [scene], searchable=True).group(scene.ops))
    return svg_bytes(drawing)


def path_data(outline: Outline) -> str:
    return "".join(
        verb + format_numbers(part for point in points for part in point)
        for verb, points in outline
    )


class SvgWriter:
    """Makes SVG elements for some scenes. What recurs goes once into the drawing's defs."""

    def __init__(self, drawing: Any, scenes: Sequence[Scene], searchable: bool) -> None:
        self._drawing, self._searchable = drawing, searchable
        self._uses = count_uses(op for scene in scenes for op in scene.ops)
        self._ids: dict[Hashable, str] = {}
        self._serial = count()

    def group(self, ops: Iterable[Op]) -> Any:
        group = self._drawing.g()
        for op in ops:
            if self._uses[op] > 1 and op not in self._ids:
                self._define(op, self._element(op))
            group.add(self._drawing.use(self._ids[op]) if op in self._ids else self._element(op))
        return group

    def _define(self, key: Hashable, element: Any) -> None:
        element["id"] = f"d{next(self._serial)}"
        self._drawing.defs.add(element)
        self._ids[key] = f"#{element['id']}"

    def _element(self, op: Op) -> Any:
        if isinstance(op, Group):
            return self._group(op)
        if isinstance(op, Text):
            return self._text(op)
        return self._shape(op) if isinstance(op, Shape) else self._image(op)

    def _group(self, group: Group) -> Any:
        element = self.group(group.ops)
        if group.matrix != IDENTITY:
            element["transform"] = _matrix(group.matrix)
        if group.opacity < 1:
            element["opacity"] = format_number(group.opacity)
        if group.actual_text:
            element["aria-label"] = group.actual_text
        if group.clip:
            if group.clip not in self._ids:
                clip = self._drawing.clipPath()
                clip.add(self._drawing.path(path_data(group.clip)))
                self._define(group.clip, clip)
            element["clip-path"] = f"url({self._ids[group.clip]})"
        if group.mask and (extent := extent_of(group.ops)):
            self._define((group, "mask"), self._mask(group.mask, extent.grown(2)))
            element["mask"] = f"url({self._ids[group, 'mask']})"
        return element

    def _mask(self, fade: Gradient, area: Box) -> Any:
        stops = tuple((at, WHITE._replace(alpha=color.alpha)) for at, color in fade.stops)
        x, y, width, height = map(format_number, area)
        mask = self._drawing.mask((x, y), (width, height), maskUnits="userSpaceOnUse")
        mask.add(self._shape(Shape(rectangle(area), replace(fade, stops=stops))))
        return mask

    def _shape(self, shape: Shape) -> Any:
        element = self._drawing.path(path_data(shape.outline) or "M0 0")
        element.update(self._paint("fill", shape.fill))
        if shape.even_odd:
            element["fill-rule"] = "evenodd"
        if stroke := shape.stroke:
            element.update(self._paint("stroke", stroke.color))
            element.stroke(
                width=format_number(stroke.width), linecap=stroke.cap, linejoin=stroke.join
            )
            if stroke.dash:
                element["stroke-dasharray"] = format_numbers(stroke.dash)
        return element

    def _paint(self, role: str, paint: Paint | None) -> dict[str, str]:
        if paint is None:
            return {role: "none"}
        if isinstance(paint, Gradient):
            if paint not in self._ids:
                self._define(paint, self._gradient(paint))
            return {role: f"url({self._ids[paint]})"}
        return {role: paint.hex} | (
            {f"{role}-opacity": format_number(paint.alpha)} if paint.alpha < 1 else {}
        )

    def _gradient(self, gradient: Gradient) -> Any:
        if gradient.radial:
            focus = tuple(map(format_number, gradient.focus)) if any(gradient.focus) else None
            element = self._drawing.radialGradient((0, 0), 1, focus)
        else:
            element = self._drawing.linearGradient((0, 0), (1, 0))
        element["gradientUnits"] = "userSpaceOnUse"
        element["gradientTransform"] = _matrix(gradient.matrix)
        for at, color in gradient.stops:
            element.add_stop_color(format_number(at), color.hex, format_number(color.alpha))
        return element

    def _image(self, image: Image) -> Any:
        if image.bitmap not in self._ids:
            kind, data = as_file(image.bitmap)
            href = f"data:{kind};base64,{base64.b64encode(data).decode()}"
            self._define(
                image.bitmap, self._drawing.image(href, size=(1, 1), preserveAspectRatio="none")
            )
        place = Matrix(image.box.width, 0, 0, image.box.height, image.box.x, image.box.y)
        return self._drawing.use(self._ids[image.bitmap], transform=_matrix(place))

    def _text(self, text: Text) -> Any:
        font, x = text.font, 0.0
        place = Matrix(text.size / font.em, 0, 0, -text.size / font.em, *text.origin)
        glyphs = self._drawing.g(transform=_matrix(place), **self._paint("fill", text.color))
        for glyph in (glyph for word in text.words if not text.invisible for glyph in word.glyphs):
            if href := self._glyph(font, glyph.id):
                at = tuple(format_number(ems * font.em, 1) for ems in (x + glyph.dx, glyph.dy))
                glyphs.add(self._drawing.use(href, at))
            x += glyph.advance
        if not self._searchable:
            return glyphs
        invisible = self._drawing.text(
            _in_reading_order(text.words), tuple(map(format_number, text.origin)), fill_opacity=0
        )
        invisible.update(
            {"font-size": format_number(text.size), "textLength": format_number(text.width)}
        )
        both = self._drawing.g()
        both.elements += [glyphs, invisible]
        return both

    def _glyph(self, font: Font, glyph: int) -> str:
        from fontTools.pens.svgPathPen import SVGPathPen

        if (font, glyph) not in self._ids:
            pen = SVGPathPen(None, ntos=lambda value: format_number(value, 1))
            draw_glyph(font, glyph, pen)
            self._ids[font, glyph] = ""
            if data := pen.getCommands():
                self._define((font, glyph), self._drawing.path(data))
        return self._ids[font, glyph]


def _in_reading_order(words: Sequence[Word]) -> str:
    """Return the text of words that stand from left to right, in reading order."""
    if any(word.right_to_left for word in words):
        runs = [list(run) for _, run in groupby(words[::-1], lambda word: word.right_to_left)]
        words = [word for run in runs for word in (run if run[0].right_to_left else run[::-1])]
    return "".join(word.text for word in words)


def _matrix(matrix: Matrix) -> str:
    return f"matrix({format_numbers(matrix, 7)})"
