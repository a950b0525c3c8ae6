"""The pages of a tiled piece: each part with its lines, its marks to line up, and a map."""

from collections.abc import Iterator

from cardgen.core.colors import BLACK, WHITE, Color
from cardgen.core.geometry import (
    Box,
    Point,
    box_to_box,
    polyline,
    rectangle,
    rotation,
    transform_outline,
    translation,
)
from cardgen.core.scene import Group, Op, Scene, Shape, Stroke
from cardgen.core.units import POINT
from cardgen.layout.text_boxes import GREY, label_at, label_style
from cardgen.printing import marks, sheet_labels
from cardgen.printing.packing import LABEL_DEPTH
from cardgen.printing.sheet_labels import LabelStrip
from cardgen.printing.tiling import OVERLAP, WASTE, Part, Tiling
from cardgen.text.typesetter import Typesetter

# A guide lies this far outside its cut, so that none of it is left on the piece.
_CLEAR = 0.15
_TARGET_RADIUS = 1.5
_LONGEST_MAP = 44.0
_MAP_GROUND = Color(0.92, 0.92, 0.92)
_HEADING_DEPTH = 5.0


class TiledPageComposer:
    """A maker of the pages of one tiling. `caption` names the game and the deck."""

    def __init__(self, tiling: Tiling, bleed: float, caption: str, typesetter: Typesetter) -> None:
        self._tiling, self._parts, self._typesetter = tiling, tiling.parts, typesetter
        size = tiling.size
        self._bleed = size.shape.outline(size.trim.grown(bleed))
        self._edge = marks.guide_lines(size.shape.outline(size.trim.grown(_CLEAR)))
        self._map_box, self._heading = _divide_band(tiling)
        below = translation(0, _HEADING_DEPTH).then(self._heading.matrix)
        strip = self._heading._replace(matrix=below)
        advice = sheet_labels.advice(typesetter, strip, "Print at 100%, single-sided")
        label = sheet_labels.label(typesetter, strip, caption, advice)
        self._label = Group((label, sheet_labels.ruler(typesetter, strip)))

    def page(self, art: Group, part: Part, sheet: int, heading: str) -> Scene:
        """Draw one part of a side, on the sheet of that number."""
        page, place = self._tiling.page, box_to_box(part.printed, self._tiling.window)
        piece = Group((Group((art,), clip=self._bleed), self._edge), clip=rectangle(part.printed))
        style, (matrix, length) = label_style(10, bold=True), self._heading
        ops = (
            Group((piece, *self._seams(part, sheet)), place),
            Group(tuple(self._map(part, sheet))),
            Group(label_at(self._typesetter, heading, style, (0, 3.2), length), matrix),
            self._label,
        )
        return Scene(page.width, page.height, ops)

    def _seams(self, part: Part, sheet: int) -> Iterator[Op]:
        """Mark each edge that meets another sheet. All of it is cut off or covered in the end."""
        tiling, shown = self._tiling, part.shown
        top_left, top_right, bottom_right, bottom_left = shown.corners
        # Each runs clockwise round the part, so its waste or its overlap lies to the left.
        if part.column:
            yield self._seam(bottom_left, -90, shown.height)
        if part.row:
            yield self._seam(top_left, 0, shown.width)
        if part.column < tiling.columns - 1:
            yield self._seam(top_right, 90, shown.height, sheet + 1)
        if part.row < tiling.rows - 1:
            yield self._seam(bottom_right, 180, shown.width, sheet + tiling.columns)

    def _seam(self, start: Point, angle: int, length: float, covered_by: int = 0) -> Op:
        """Draw a line with a target beyond each end, and name any sheet that is glued there."""
        beyond = WASTE - _TARGET_RADIUS
        ops = [
            marks.guide_lines(polyline((0, -_CLEAR), (length, -_CLEAR))),
            *(marks.target((x, 0), _TARGET_RADIUS) for x in (-beyond, length + beyond)),
        ]
        if covered_by:
            patch = Box.centred((length / 2, -OVERLAP / 2), 30, 4)
            words = self._centred(f"Glue sheet {covered_by} here", patch, BLACK)
            upright = rotation(180 if angle == 180 else 0, patch.centre)
            ops += Shape(rectangle(patch, 1), WHITE), Group(words, upright)
        return Group(tuple(ops), rotation(angle).then(translation(*start)))

    def _map(self, own: Part, sheet: int) -> Iterator[Op]:
        """Draw the whole piece as numbered sheets, with this one in black."""
        size, first = self._tiling.size, sheet - self._parts.index(own)
        to_map = box_to_box(size.trim, self._map_box)
        yield Shape(transform_outline(size.shape.outline(size.trim), to_map), _MAP_GROUND)
        for number, part in enumerate(self._parts, first):
            cell, is_own = Box.around(map(to_map.apply, part.shown.corners)), part == own
            yield Shape(rectangle(cell), BLACK if is_own else None, Stroke(GREY, 0.15))
            if cell.shorter_side >= 2:
                yield from self._centred(str(number), cell, WHITE if is_own else BLACK)

    def _centred(self, text: str, box: Box, color: Color) -> tuple[Op, ...]:
        style = label_style(min(8, 0.7 * box.shorter_side / POINT), color, True, "center")
        baseline = box.centre[1] + 0.33 * style.size
        return label_at(self._typesetter, text, style, (box.x, baseline), box.width)


def _divide_band(tiling: Tiling) -> tuple[Box, LabelStrip]:
    """Return the box of the map, at the band's far end, and the strip for the words before it."""
    band, size = tiling.band, tiling.size
    is_on_top, depth = band.width > band.height, band.shorter_side - 1
    across, down = (_LONGEST_MAP, depth) if is_on_top else (depth, _LONGEST_MAP)
    scale = min(across / size.width, down / size.height)
    width, height = size.width * scale, size.height * scale
    inset = (depth - _HEADING_DEPTH - LABEL_DEPTH) / 2
    if is_on_top:
        strip = LabelStrip(translation(band.x + 5, band.y + inset), band.width - width - 10)
        return Box(band.right - width, band.y + (depth - height) / 2, width, height), strip
    upwards = rotation(-90).then(translation(band.x + inset, band.bottom - 5))
    strip = LabelStrip(upwards, band.height - height - 10)
    return Box(band.x + (depth - width) / 2, band.y, width, height), strip
