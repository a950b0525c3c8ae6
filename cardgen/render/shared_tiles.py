"""Pages as pixels. In a large deck they are tiles, and one that pages share is made only once."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

from PIL import Image as Pillow

from cardgen.geometry import Box
from cardgen.parallel import in_order
from cardgen.progress import Progress
from cardgen.render.pixels import Pixels, page_rows, pdf_for_pixels, pixel_size
from cardgen.scene import Bitmap, Image, Op, Scene

Store = Callable[[Pillow.Image], Bitmap]

_DPI = 450
# Up to this many different pages are each one whole picture, which viewers show best.
_FEW = 60
# In pixels, and shaped like the lines of text that make cards differ.
_TILE = 316, 60
# Each tile runs on under its neighbours, so that no hairline can open between them.
_OVERLAP = 4
# Smoothing reaches this many pixels beyond an outline.
_FRINGE = 3


@dataclass(frozen=True, eq=False)
class Leaf:
    """`placed` is `op` inside the transforms and clips of the groups that it came from."""

    op: Op
    placed: Op
    bounds: Box


class _Tile(NamedTuple):
    """Equal tiles have the same pixels."""

    columns: range
    rows: range
    shows: tuple[Leaf, ...]


def as_pictures(
    pages: Sequence[tuple[Leaf, ...]], page: Box, store: Store, progress: Progress
) -> list[list[Op]]:
    size = pixel_size(Scene(*page.size, ()), _DPI)
    tile_size = _TILE if len(set(pages)) > _FEW else size
    tiles = {leaves: list(_tiles(leaves, page, size, tile_size)) for leaves in pages}
    across, down = page.width / size[0], page.height / size[1]

    def drawn(job: tuple[bytes, list[_Tile]]) -> dict[_Tile, Op]:
        return {
            tile: Image(store(image), _box_of(tile, across, down))
            for tile, image in _cut_out(*job, size)
        }

    pictures: dict[_Tile, Op] = {}
    for made in progress(in_order(drawn, _jobs(tiles, page)), "Flattening", len(tiles)):
        pictures |= made
    return [[pictures[tile] for tile in tiles[leaves]] for leaves in pages]


def _tiles(leaves: tuple[Leaf, ...], page: Box, size: Pixels, tile_size: Pixels) -> Iterator[_Tile]:
    def strips(axis: int) -> Iterator[tuple[range, set[Leaf]]]:
        density, side = size[axis] / page.size[axis], tile_size[axis]
        for start in range(0, size[axis], side):
            pixels = range(start, min(start + side + _OVERLAP, size[axis]))
            low, high = (start - _FRINGE) / density, (pixels.stop + _FRINGE) / density
            yield pixels, {leaf for leaf in leaves if _reaches(leaf.bounds, axis, low, high)}

    for (rows, in_rows), (columns, in_columns) in product(strips(1), strips(0)):
        inside = in_rows & in_columns
        yield _Tile(columns, rows, tuple([leaf for leaf in leaves if leaf in inside]))


def _reaches(box: Box, axis: int, low: float, high: float) -> bool:
    start, end = (box.y, box.bottom) if axis else (box.x, box.right)
    return start < high and low < end


def _jobs(
    tiles: dict[tuple[Leaf, ...], list[_Tile]], page: Box
) -> Iterator[tuple[bytes, list[_Tile]]]:
    """For each page, the tiles that no earlier one has, and a PDF of what they show."""
    seen: set[_Tile] = set()
    for leaves, own in tiles.items():
        new = [tile for tile in own if tile not in seen]
        seen.update(new)
        shown = {leaf for tile in new for leaf in tile.shows}
        scene = Scene(*page.size, tuple(leaf.placed for leaf in leaves if leaf in shown))
        yield pdf_for_pixels([scene], _DPI), new


def _cut_out(pdf: bytes, tiles: list[_Tile], size: Pixels) -> Iterator[tuple[_Tile, Pillow.Image]]:
    for run in _runs(tiles):
        top = run[0].rows.start
        band = page_rows(pdf, 0, size, range(top, run[-1].rows.stop))
        for tile in run:
            columns, rows, _ = tile
            yield tile, band.crop((columns.start, rows.start - top, columns.stop, rows.stop - top))


def _runs(tiles: list[_Tile]) -> list[list[_Tile]]:
    """Tiles with no row missing between them, which are quicker to draw in one go."""
    runs: list[list[_Tile]] = []
    for tile in tiles:
        if not runs or tile.rows.start > runs[-1][-1].rows.stop:
            runs.append([])
        runs[-1].append(tile)
    return runs


def _box_of(tile: _Tile, across: float, down: float) -> Box:
    x, y = tile.columns.start * across, tile.rows.start * down
    return Box(x, y, len(tile.columns) * across, len(tile.rows) * down)
