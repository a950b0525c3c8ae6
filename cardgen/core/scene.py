"""Drawing operations: what every layout makes and every output draws.

Operations compare by identity. One that appears twice is the same object, which is how a renderer
knows to store it once.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from enum import IntFlag
from functools import cached_property
from typing import Any, NamedTuple

from cardgen.core.colors import Color
from cardgen.core.geometry import IDENTITY, Box, Matrix, Outline, Point, translation

# For an imitated bold, in ems, and an imitated italic, as a ratio.
_THICKENING, _SLANT = 0.035, 0.2
_SAFE_LINK = re.compile(r"(https?://|mailto:|#)\S", re.IGNORECASE)


@dataclass(frozen=True)
class Gradient:
    """A gradient from x=0 to x=1, or from the origin to radius 1, in the space of `matrix`.

    A radial one starts from its `focus`, which lies inside that circle.
    """

    radial: bool
    stops: tuple[tuple[float, Color], ...]
    matrix: Matrix
    focus: Point = (0, 0)

    @property
    def opaque(self) -> bool:
        return all(color.alpha == 1 for _, color in self.stops)


Paint = Color | Gradient


class Stroke(NamedTuple):
    color: Color
    width: float
    dash: tuple[float, ...] = ()
    cap: str = "butt"
    join: str = "miter"


class EmbeddingRights(IntFlag):
    """What a font's licence says about putting it in a document: the bits of its fsType."""

    RESTRICTED = 0x2
    PRINT = 0x4
    EDIT = 0x8
    WHOLE_ONLY = 0x100
    BITMAPS_ONLY = 0x200


@dataclass(frozen=True, eq=False)
class Font:
    """A TrueType or OpenType face, with a variable font's axes pinned.

    `index` is its place in a collection, and `language` the one whose letter forms it takes.
    It is `thickened` or `slanted` to stand in for a style that its family lacks.
    """

    name: str
    data: bytes = field(repr=False)
    axes: tuple[tuple[str, float], ...] = ()
    index: int = 0
    language: str = ""
    thickened: bool = False
    slanted: bool = False

    @cached_property
    def harfbuzz(self) -> Any:
        import uharfbuzz

        font = uharfbuzz.Font(uharfbuzz.Face(self.data, self.index))
        font.set_variations(dict(self.axes))
        if self.thickened:
            font.synthetic_bold = _THICKENING, _THICKENING / 2, False
        if self.slanted:
            font.synthetic_slant = _SLANT
        return font

    def table(self, tag: str) -> bytes:
        """Read one of its OpenType tables, which is empty if it has none of that tag."""
        return bytes(self.harfbuzz.face.reference_table(tag).data)

    @cached_property
    def embedding(self) -> EmbeddingRights:
        return EmbeddingRights(int.from_bytes(self.table("OS/2")[8:10]))

    @cached_property
    def is_plain_truetype(self) -> bool:
        """Tell whether the outlines in its file are TrueType, and are drawn as they stand."""
        face = self.harfbuzz.face
        altered = face.has_var_data or self.thickened or self.slanted
        return "glyf" in face.table_tags and not altered

    @cached_property
    def em(self) -> int:
        return int(self.harfbuzz.face.upem)

    @cached_property
    def cap_height(self) -> float:
        """The height of its capitals, in ems."""
        glyph = self.harfbuzz.get_nominal_glyph(ord("H"))
        return float(self.harfbuzz.get_glyph_extents(glyph).y_bearing / self.em) if glyph else 0.7

    def lacking(self, text: Iterable[str]) -> list[str]:
        """Return the characters that it has no glyph for, each once."""
        glyph_for = self.harfbuzz.get_nominal_glyph
        return [char for char in dict.fromkeys(text) if not glyph_for(ord(char))]


class Glyph(NamedTuple):
    """A shaped glyph and the characters it stands for. Distances are in ems, y up."""

    id: int
    text: str
    advance: float
    dx: float = 0
    dy: float = 0


@dataclass(frozen=True, slots=True, eq=False)
class Word:
    """Glyphs from left to right, and their text in reading order."""

    text: str
    glyphs: tuple[Glyph, ...]
    width: float
    right_to_left: bool = False


@dataclass(frozen=True, slots=True, eq=False)
class Bitmap:
    """Pixels ready to embed: a JPEG, or deflated 8-bit RGB with an optional deflated alpha.

    If it is `filtered`, its rows are packed as in a PNG. Only a PDF for a press has `cmyk` bitmaps.
    """

    width: int
    height: int
    data: bytes = field(repr=False)
    jpeg: bool
    alpha: bytes | None = field(default=None, repr=False)
    filtered: bool = False
    cmyk: bool = False


@dataclass(frozen=True, slots=True, eq=False)
class Shape:
    outline: Outline
    fill: Paint | None = None
    stroke: Stroke | None = None
    even_odd: bool = False


@dataclass(frozen=True, slots=True, eq=False)
class Text:
    """Words end to end along a baseline that starts at `origin`, and is `width` long.

    Text that is `invisible` is there to be searched for, where something else draws it.
    """

    font: Font
    size: float
    origin: Point
    words: tuple[Word, ...]
    width: float
    color: Color
    invisible: bool = False


@dataclass(frozen=True, slots=True, eq=False)
class Image:
    bitmap: Bitmap
    box: Box
    credit: str = ""


@dataclass(frozen=True, slots=True, eq=False)
class Group:
    """Operations that are transformed, clipped or faded together.

    `clip` and `mask` are in the same space as `ops`. Only the mask's opacity counts.

    `actual_text` is the text that a search should find here. `credit` is that of a picture.

    In a PDF, a click on `ops` follows `link`, and a link to "#name" leads to the origin of the
    group with that `anchor`.
    """

    ops: tuple["Op", ...]
    matrix: Matrix = IDENTITY
    clip: Outline | None = None
    opacity: float = 1.0
    actual_text: str = ""
    mask: Gradient | None = None
    link: str = ""
    anchor: str = ""
    credit: str = ""

    @property
    def is_solid(self) -> bool:
        return self.opacity == 1 and self.mask is None


Op = Shape | Text | Image | Group


@dataclass(frozen=True, slots=True, eq=False)
class Scene:
    """A page. With `trim`, it is one card with bleed around it."""

    width: float
    height: float
    ops: tuple[Op, ...]
    trim: Box | None = None


class Bookmark(NamedTuple):
    title: str
    page: int
    y: float


def is_safe_link(address: str) -> bool:
    """Tell whether a link leads to a web page, an e-mail address or a place in the document."""
    return bool(_SAFE_LINK.match(address))


def anchor_at(name: str, point: Point) -> Group:
    """Mark the place that links to "#name" lead to. It draws nothing."""
    return Group((), translation(*point), anchor=name)


def count_uses(ops: Iterable[Op]) -> Counter[Op]:
    """Count how often each operation is used. What is inside a shared group counts only once."""
    uses, level = Counter[Op](), list(ops)
    while level:
        groups = [op for op in dict.fromkeys(level) if isinstance(op, Group) and op not in uses]
        uses.update(level)
        level = [inner for group in groups for inner in group.ops]
    return uses


def _line_extent(text: Text) -> Box:
    return Box(text.origin[0], text.origin[1] - text.size, text.width, 1.3 * text.size)


def extent_of(
    ops: Iterable[Op], matrix: Matrix = IDENTITY, text_box: Callable[[Text], Box] = _line_extent
) -> Box | None:
    """Return a box round what the operations draw, or None if they draw nothing.

    Clips are not taken into account. `text_box` says how far a text reaches.
    """
    corners = [corner for op in ops for corner in _corners(op, matrix, text_box)]
    return Box.around(corners) if corners else None


def _corners(op: Op, matrix: Matrix, text_box: Callable[[Text], Box]) -> Iterator[Point]:
    if isinstance(op, Group):
        for inner in op.ops:
            yield from _corners(inner, op.matrix.then(matrix), text_box)
        return
    if isinstance(op, Text):
        box = text_box(op)
    elif isinstance(op, Image):
        box = op.box
    elif points := [point for _, points in op.outline for point in points]:
        box = Box.around(points).grown(2 * op.stroke.width if op.stroke else 0)
    else:
        return
    yield from map(matrix.apply, box.corners)
