"""Write drawing operations as the operators of PDF content streams."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache
from math import ceil, floor

from cardgen.core.colors import Color
from cardgen.core.geometry import IDENTITY, Box, Matrix, Outline
from cardgen.core.scene import (
    Font,
    Gradient,
    Group,
    Image,
    Op,
    Scene,
    Shape,
    Stroke,
    Text,
    count_uses,
)
from cardgen.core.units import POINT
from cardgen.render.glyphs import glyph_outline
from cardgen.render.number_format import format_number, format_numbers
from cardgen.render.pdf.fonts import EmbeddedFont
from cardgen.render.pdf.reportlab_objects import string
from cardgen.render.pdf.resources import ContentStream, PdfColorSpace, PdfResources

_VERBS = {"M": "m", "L": "l", "C": "c", "Z": "h"}
_CAPS = {"butt": 0, "round": 1, "square": 2}
_JOINS = {"miter": 0, "round": 1, "bevel": 2}
# A form costs about this many bytes, so anything shorter is cheaper to write again.
_WORTH_A_FORM = 400


class ContentWriter:
    """Writes the pages of one file. What recurs among them is written once, as a form."""

    def __init__(
        self, pages: Iterable[Scene], resources: PdfResources, color_space: PdfColorSpace
    ) -> None:
        self._resources, self._color_space = resources, color_space
        uses = count_uses(op for page in pages for op in page.ops)
        self._recurring = {op for op, count in uses.items() if count > 1}
        self.has_links = any(op.link for op in uses if isinstance(op, Group))
        self._written: dict[Op, ContentStream] = {}
        self._fills: dict[tuple[Color, bool], str] = {}
        self._glyph_path = cache(_glyph_path)
        # Cards lie in the same places on every sheet.
        self._transform = lru_cache(1024)(_transform)
        # The resources named so far by the page or form that is being written.
        self._names: set[str] = set()

    def page(self, page: Scene) -> ContentStream:
        to_points = Matrix(1 / POINT, 0, 0, -1 / POINT, 0, page.height / POINT)
        return self._record(lambda: self._transform(to_points) + self._ops(page.ops))

    def _record(self, write: Callable[[], str]) -> ContentStream:
        outer, self._names = self._names, set()
        content = ContentStream(write(), frozenset(self._names))
        self._names = outer
        return content

    def _use(self, name: str) -> str:
        self._names.add(name)
        return f"/{name}"

    def _ops(self, ops: Iterable[Op]) -> str:
        return "".join(
            [self._recurring_op(op) if op in self._recurring else self._op(op) for op in ops]
        )

    def _recurring_op(self, op: Op) -> str:
        if op not in self._written:
            content = self._record(lambda: self._op(op))
            if len(content.operators) > _WORTH_A_FORM:
                form = self._resources.form(content)
                content = ContentStream(f"/{form} Do\n", frozenset([form]))
            self._written[op] = content
        operators, names = self._written[op]
        self._names |= names
        return operators

    def _op(self, op: Op) -> str:
        if isinstance(op, Text):
            return self._text(op)
        if isinstance(op, Group):
            return self._group(op)
        return self._shape(op) if isinstance(op, Shape) else self._image(op)

    def _group(self, group: Group) -> str:
        is_solid = group.is_solid
        content = self._group_content(group) if is_solid else self._translucent(group)
        if group.clip:
            content = f"{_path(group.clip)}W n\n{content}"
        if group.matrix != IDENTITY:
            return f"q\n{self._transform(group.matrix)}{content}Q\n"
        return f"q\n{content}Q\n" if group.clip or not is_solid else content

    def _group_content(self, group: Group) -> str:
        content = self._ops(group.ops)
        if not group.actual_text:
            return content
        return f"/Span <</ActualText {string(group.actual_text)}>> BDC\n{content}EMC\n"

    def _translucent(self, group: Group) -> str:
        """Write a group as a form, so that its parts do not show through one another."""
        form = self._resources.form(self._record(lambda: self._group_content(group)), isolated=True)
        state = self._opacity(group.opacity, group.opacity)
        if group.mask:
            place = self._transform(group.mask.matrix)
            state += f"{self._use(self._resources.fade(group.mask, place))} gs\n"
        return f"{state}{self._use(form)} Do\n"

    def _image(self, image: Image) -> str:
        box = image.box
        place = self._transform(Matrix(box.width, 0, 0, -box.height, box.x, box.bottom))
        return f"q\n{place}{self._use(self._resources.image(image.bitmap))} Do\nQ\n"

    def _shape(self, shape: Shape) -> str:
        fill, stroke = shape.fill, shape.stroke
        if not shape.outline:
            return ""
        path, rule = _path(shape.outline), "*" * shape.even_odd
        content = ""
        if isinstance(fill, Gradient):
            is_flat = not fill.matrix.determinant
            fade = "" if fill.opaque or is_flat else self._fade(fill, shape.outline)
            shading = (
                f"{self._transform(fill.matrix)}{fade}{self._use(self._resources.shading(fill))} sh"
            )
            content, fill = f"q\n{path}W{rule} n\n{shading}\nQ\n", None
        if not (fill or stroke):
            return content
        state = self._opacity(fill.alpha if fill else 1, stroke.color.alpha if stroke else 1)
        state += (self._fill(fill) if fill else "") + (self._stroke(stroke) if stroke else "")
        paint = "S" if not fill else ("B" if stroke else "f") + rule
        return f"{content}q\n{state}{path}{paint}\nQ\n"

    def _fade(self, fill: Gradient, outline: Outline) -> str:
        """Mask just the shape, since PDFium loses a huge box once it is stretched and turned."""
        points = (point for _, points in outline for point in points)
        box = Box.around(map(fill.matrix.inverse().apply, points)).grown(0.5)
        bounds = floor(box.x), floor(box.y), ceil(box.right), ceil(box.bottom)
        return f"{self._use(self._resources.fade(fill, bounds=bounds))} gs\n"

    def _opacity(self, fill: float, stroke: float) -> str:
        if fill == stroke == 1:
            return ""
        return f"{self._use(self._resources.opacity(fill, stroke))} gs\n"

    def _fill(self, color: Color, text: bool = False) -> str:
        if not (fill := self._fills.get((color, text))):
            parts = format_numbers(self._color_space.color(color, text))
            fill = self._fills[color, text] = f"{parts} {self._color_space.fill_operator}\n"
        return fill

    def _stroke(self, stroke: Stroke) -> str:
        style = f"{format_number(stroke.width)} w {_CAPS[stroke.cap]} J {_JOINS[stroke.join]} j 4 M"
        dash = f" [{format_numbers(stroke.dash)}] 0 d" if stroke.dash else ""
        return f"{self._fill(stroke.color).upper()}{style}{dash}\n"

    def _text(self, text: Text) -> str:
        name, font = self._resources.font(text.font)
        size, (x, y) = format_number(text.size, 4), text.origin
        place = f"1 0 0 -1 {format_number(x)} {format_number(y)} Tm"
        shown = f"{self._use(name)} {size} Tf {place}\n[{font.encode(text.words)}] TJ\n"
        if text.invisible:
            return f"q\nBT\n3 Tr {shown}ET\nQ\n"
        content = f"BT\n{self._fill(text.color, True)}{shown}ET\n"
        if font.shapes:
            content += "".join(self._glyphs_as_shapes(text, font))
        if text.color.alpha == 1:
            return content
        return f"q\n{self._opacity(text.color.alpha, 1)}{content}Q\n"

    def _glyphs_as_shapes(self, text: Text, font: EmbeddedFont) -> Iterator[str]:
        """Fill as shapes the glyphs that have no text, so that none is copied as a stray sign."""
        (x, y), scale = text.origin, text.size / text.font.em
        for word in text.words:
            for along, glyph in font.shapes.get(word, ()):
                if path := self._glyph_path(text.font, glyph.id):
                    at = x + (along + glyph.dx) * text.size, y - glyph.dy * text.size
                    place = self._transform(Matrix(scale, 0, 0, -scale, *at))
                    form = self._resources.form(ContentStream(path))
                    yield f"q\n{place}{self._use(form)} Do\nQ\n"
            x += word.width * text.size


def _glyph_path(font: Font, glyph: int) -> str:
    outline = glyph_outline(font, glyph)
    return f"{_path(outline)}f\n" if outline else ""


def _transform(matrix: Matrix) -> str:
    return f"{format_numbers(matrix.linear, 6)} {format_numbers((matrix.e, matrix.f), 4)} cm\n"


@lru_cache(maxsize=1024)  # Vector art is slow to write, and a game has it in several files.
def _path(outline: Outline) -> str:
    parts = (
        " ".join([*(f"{format_number(x)} {format_number(y)}" for x, y in points), _VERBS[verb]])
        for verb, points in outline
    )
    return " ".join(parts) + "\n"
