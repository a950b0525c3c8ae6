"""Divide a piece that is larger than the paper among the fewest sheets."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from cardgen.core.geometry import Box, Paper
from cardgen.core.shapes.card_shape import FIT_TOLERANCE, CardSize
from cardgen.printing.packing import MARGIN

# How far a sheet runs on under its neighbour, to be glued.
OVERLAP = 10.0
# The waste outside a cut, which takes the bleed and the marks to line up.
WASTE = 3.5
# The band along one edge of a sheet takes its map and its label. It grows where there is room.
_THINNEST_BAND, _THICKEST_BAND = 9.5, 22.0
# On narrower paper the band could not be read.
_NARROWEST_PAPER = 100


class Part(NamedTuple):
    """One sheet's share of a piece, measured from the piece's top left corner.

    `shown` is what shows once the sheets are joined. `printed` adds the waste and the overlap.
    """

    row: int
    column: int
    shown: Box
    printed: Box


class Tiling(NamedTuple):
    """A piece in equal parts. Each is printed in the `window` of a page, beside the `band`."""

    page: Paper
    size: CardSize
    columns: int
    rows: int
    window: Box
    band: Box

    @property
    def parts(self) -> list[Part]:
        """The parts in reading order."""
        return [
            Part(row, column, Box(x, y, w, h), Box(x - WASTE, y - WASTE, *self.window.size))
            for row, (y, h) in enumerate(_spans(self.size.height, self.rows))
            for column, (x, w) in enumerate(_spans(self.size.width, self.columns))
        ]


def tile(size: CardSize, paper: Paper) -> Tiling | None:
    """Return the tiling with the fewest sheets and then the least to glue, if the paper has any."""
    if paper.width < _NARROWEST_PAPER:
        return None
    options = (
        _tiling(size, page, has_band_on_top)
        for has_band_on_top in (True, False)
        for page in (paper, paper.turned())
    )
    return min(options, key=lambda each: (each.columns * each.rows, _seam_length(each)))


def _tiling(size: CardSize, page: Paper, has_band_on_top: bool) -> Tiling:
    room = page.box.grown(-MARGIN)
    columns, width = _divide(size.width, room.width - _THINNEST_BAND * (not has_band_on_top))
    rows, height = _divide(size.height, room.height - _THINNEST_BAND * has_band_on_top)
    if has_band_on_top:
        band = room._replace(height=min(_THICKEST_BAND, room.height - height))
        window = Box(room.centre[0] - width / 2, band.bottom, width, height)
    else:
        band = room._replace(width=min(_THICKEST_BAND, room.width - width))
        window = Box(band.right, room.centre[1] - height / 2, width, height)
    return Tiling(page, size, columns, rows, window, band)


def _divide(whole: float, room: float) -> tuple[int, float]:
    """Return how many sheets a length takes, and the length that is printed on each."""
    count = max(1, math.ceil(_pitch(whole, 1) / (room - WASTE - OVERLAP) - FIT_TOLERANCE))
    return count, WASTE + _pitch(whole, count) + OVERLAP


def _pitch(whole: float, count: int) -> float:
    """Return the distance between seams. The last sheet has waste in place of an overlap."""
    return (whole + WASTE - OVERLAP) / count


def _spans(whole: float, count: int) -> Iterator[tuple[float, float]]:
    """Yield the start and the length of each part along one side."""
    pitch = _pitch(whole, count)
    for index in range(count):
        yield index * pitch, pitch if index < count - 1 else whole - index * pitch


def _seam_length(tiling: Tiling) -> float:
    return (tiling.columns - 1) * tiling.size.height + (tiling.rows - 1) * tiling.size.width
