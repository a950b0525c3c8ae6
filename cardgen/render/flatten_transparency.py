"""Flatten transparency: what is translucent, and what it covers, become pixels. The rest stays.

What pages share is rendered only once. A page is a picture of what most pages have, under patches
for what fewer have. So a large deck needs little more than one small patch for each card's own
words.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache, partial
from typing import NamedTuple

from PIL import Image as Pillow
from PIL import ImageChops

from cardgen.core.batches import batches
from cardgen.core.colors import BLACK, WHITE
from cardgen.core.geometry import (
    IDENTITY,
    Box,
    Matrix,
    Outline,
    PixelSize,
    box_to_box,
    rectangle,
    translation,
)
from cardgen.core.progress import Progress
from cardgen.core.scene import (
    Bitmap,
    Font,
    Gradient,
    Group,
    Image,
    Op,
    Scene,
    Shape,
    Text,
    Word,
    count_uses,
    extent_of,
)
from cardgen.core.units import INCH
from cardgen.host.workers import Workers
from cardgen.render.pixels import page_rows, pdf_for_pixels, pixel_size, rasterize

_DPI, _COVER_TEST_DPI = 450, 150
# In millimetres. A patch reaches this far beyond what it is for, so its edge cuts no letter.
_MARGIN = 0.6
_PATCHES_IN_A_PDF = 32

# The transform and the clip of each group that an operation lies in, from the inside out.
_Nesting = tuple[tuple[Matrix, Outline | None], ...]
EncodeBitmap = Callable[[Pillow.Image], Bitmap]


@dataclass(frozen=True, eq=False)
class _Leaf:
    """An operation that is flattened whole or not at all, and its bounds on the page.

    `placed` is `op` inside the transforms and clips of the groups that it came from.
    """

    op: Op
    placed: Op
    bounds: Box

    @property
    def reach(self) -> Box:
        return self.bounds.grown(_MARGIN)


class _Layers(NamedTuple):
    """A scene's content in two layers: `flat` becomes pixels, and `sharp` is drawn over them."""

    flat: tuple[_Leaf, ...]
    sharp: tuple[Op, ...]


class _Patch(NamedTuple):
    """An area of a page to render, and what shows there. Equal patches have the same pixels."""

    box: Box
    shows: tuple[_Leaf, ...]


def flatten_transparency(
    scenes: Sequence[Scene], encode: EncodeBitmap, progress: Progress, workers: Workers
) -> list[Scene]:
    """Flatten scenes of one size. `encode` makes a bitmap of some of their pixels."""
    page = Box(0, 0, scenes[0].width, scenes[0].height)
    transparent = (s for s in dict.fromkeys(scenes) if any(map(_is_transparent, count_uses(s.ops))))
    sorter = _LayerSorter(page)
    layers = {scene: sorter.layers(scene) for scene in transparent}
    pictures = _rasterize([each.flat for each in layers.values()], page, encode, progress, workers)
    flat = {
        scene: replace(scene, ops=(*ground, *layers[scene].sharp))
        for scene, ground in zip(layers, pictures, strict=True)
    }
    return [flat.get(scene, scene) for scene in scenes]


class _LayerSorter:
    """Decides what must become pixels. What scenes share is one leaf, and is examined once."""

    def __init__(self, page: Box) -> None:
        self._page = page
        word_box = lru_cache(maxsize=4096)(_word_box)
        self._leaf = cache(partial(_make_leaf, partial(_glyph_extent, word_box)))
        self._ink = lru_cache(maxsize=64)(partial(_ink_image, page))

    def layers(self, scene: Scene) -> _Layers:
        flat: list[_Leaf] = []
        sharp: list[Op] = []
        for leaf in reversed(list(self._leaves(scene.ops, ()))):
            if _is_transparent(leaf.op) or any(self._covers(above, leaf) for above in flat):
                flat.append(leaf)
                sharp += _invisible_text([leaf.placed])
            else:
                sharp.append(leaf.placed)
        return _Layers(tuple(reversed(flat)), tuple(reversed(sharp)))

    def _leaves(self, ops: Iterable[Op], nesting: _Nesting) -> Iterator[_Leaf]:
        for op in ops:
            if isinstance(op, Group) and op.is_solid:
                yield from self._leaves(op.ops, ((op.matrix, op.clip), *nesting))
            elif leaf := self._leaf(op, nesting):
                yield leaf

    def _covers(self, above: _Leaf, leaf: _Leaf) -> bool:
        """Tell whether one leaf covers another.

        Over text it is tested by pixels, since a frame with a clear window puts no ink there.
        """
        if not isinstance(leaf.op, Text):
            return above.bounds.overlaps(leaf.bounds)
        area, density = above.bounds.within(self._page), _COVER_TEST_DPI / INCH
        if not all((shared := area.within(leaf.bounds)).size):
            return False
        (left, top), _, (right, bottom), _ = shared.shifted(-area.x, -area.y).corners
        first = math.floor(left * density), math.floor(top * density)
        last = math.ceil(right * density), math.ceil(bottom * density)
        return self._ink(above).crop((*first, *last)).getbbox() is not None


def _ink_image(page: Box, leaf: _Leaf) -> Pillow.Image:
    """Render a leaf's bounds as an image that is black wherever the leaf puts no ink."""
    area = leaf.bounds.within(page)
    drawn = Group((leaf.placed,), translation(-area.x, -area.y))
    under = rectangle(Box(0, 0, *area.size).grown(1))
    trials = [Scene(*area.size, (Shape(under, color), drawn)) for color in (BLACK, WHITE)]
    on_black, on_white = rasterize(trials, _COVER_TEST_DPI)
    return ImageChops.lighter(on_black, ImageChops.invert(on_white))


def _make_leaf(text_box: Callable[[Text], Box], op: Op, nesting: _Nesting) -> _Leaf | None:
    placed, whole = op, IDENTITY
    for matrix, clip in nesting:
        placed, whole = Group((placed,), matrix, clip), whole.then(matrix)
    bounds = extent_of([op], whole, text_box)
    return _Leaf(op, placed, bounds) if bounds else None


def _glyph_extent(word_box: Callable[[Font, Word], Box], text: Text) -> Box:
    """Return the box that a text's glyphs reach to, with any accents and swashes."""
    (x, y), size = text.origin, text.size
    corners = [(x, y)]
    for word in text.words:
        box = word_box(text.font, word)
        corners += (
            (x + size * box.x, y + size * box.y),
            (x + size * box.right, y + size * box.bottom),
        )
        x += size * word.width
    return Box.around(corners)


def _word_box(font: Font, word: Word) -> Box:
    """Return the box round a word's ink, in ems from the start of its baseline."""
    points, x = [(0.0, 0.0), (word.width, 0.0)], 0.0
    for glyph in word.glyphs:
        if ink := font.harfbuzz.get_glyph_extents(glyph.id):
            left, top = x + glyph.dx + ink.x_bearing / font.em, -glyph.dy - ink.y_bearing / font.em
            points += [(left, top), (left + ink.width / font.em, top - ink.height / font.em)]
        x += glyph.advance
    return Box.around(points)


def _invisible_text(ops: Iterable[Op]) -> Iterator[Op]:
    """Yield an invisible copy of each text, so that it can be searched for once it is pixels."""
    for op in ops:
        if isinstance(op, Text):
            yield replace(op, color=BLACK, invisible=True)
        elif isinstance(op, Group) and (words := tuple(_invisible_text(op.ops))):
            yield Group(words, op.matrix, actual_text=op.actual_text)


def _is_transparent(op: Op) -> bool:
    if isinstance(op, Group):
        return not op.is_solid
    if isinstance(op, Image):
        return op.bitmap.alpha is not None
    paints = [op.color] if isinstance(op, Text) else [op.fill, op.stroke and op.stroke.color]
    return any(not p.opaque if isinstance(p, Gradient) else p.alpha < 1 for p in paints if p)


def _rasterize(
    pages: Sequence[tuple[_Leaf, ...]],
    page: Box,
    encode: EncodeBitmap,
    progress: Progress,
    workers: Workers,
) -> list[list[Op]]:
    """Return the patches of each page, as images."""
    groups = _usage_groups(pages)
    patches = [_patches(leaves, groups, page) for leaves in pages]
    distinct = list(dict.fromkeys(patch for own in patches for patch in own))
    size = pixel_size(Scene(*page.size, ()), _DPI)

    def drawn(job: tuple[bytes, int, _Patch]) -> Op:
        pdf, index, patch = job
        image, box = _render_patch(pdf, index, patch.box, page, size)
        return Image(encode(image), box)

    made = progress(workers.map(drawn, _patch_pages(distinct, page)), "Flattening", len(distinct))
    pictures = dict(zip(distinct, made, strict=True))
    return [[pictures[patch] for patch in own] for own in patches]


def _usage_groups(pages: Sequence[tuple[_Leaf, ...]]) -> dict[_Leaf, int]:
    """Number the leaves. Those on the very same pages share a number, and the commonest have 0."""
    used_on: dict[_Leaf, list[int]] = defaultdict(list)
    for number, leaves in enumerate(pages):
        for leaf in leaves:
            used_on[leaf].append(number)
    uses = sorted(dict.fromkeys(map(tuple, used_on.values())), key=len, reverse=True)
    numbers = {on: number for number, on in enumerate(uses)}
    return {leaf: numbers[tuple(on)] for leaf, on in used_on.items()}


def _patches(leaves: tuple[_Leaf, ...], groups: dict[_Leaf, int], page: Box) -> list[_Patch]:
    """Divide a page's leaves into patches, from the bottom up.

    Each patch shows its usage group and the commoner ones, so the topmost at any point shows all
    that is there.
    """
    patches: list[_Patch] = []
    for group in sorted({groups[leaf] for leaf in leaves}):
        own = [leaf.reach.within(page) for leaf in leaves if groups[leaf] == group]
        visible = [leaf for leaf in leaves if groups[leaf] <= group]
        for box in _clusters([box for box in own if all(box.size)]) if patches else [page]:
            shows = tuple(leaf for leaf in visible if leaf.reach.overlaps(box))
            uncovered = (patch for patch in patches if not box.grown(1e-6).holds(patch.box))
            patches = [*uncovered, _Patch(box, shows)]
    return patches


def _clusters(boxes: list[Box]) -> Iterator[Box]:
    """Yield a box round each cluster of boxes that no clear line, across or down, divides."""
    for band in _runs(boxes, lambda box: (box.y, box.bottom)):
        for run in _runs(band, lambda box: (box.x, box.right)):
            yield Box.around(corner for box in run for corner in box.corners)


def _runs(boxes: list[Box], span: Callable[[Box], tuple[float, float]]) -> list[list[Box]]:
    """Group the boxes whose spans along one axis overlap."""
    runs, reached = list[list[Box]](), -math.inf
    for box in sorted(boxes, key=span):
        start, end = span(box)
        if start > reached:
            runs.append([])
        runs[-1].append(box)
        reached = max(reached, end)
    return runs


def _patch_pages(patches: list[_Patch], page: Box) -> Iterator[tuple[bytes, int, _Patch]]:
    """Yield each patch with a PDF, and the number of the page that has the patch's content."""
    for batch in batches(patches, _PATCHES_IN_A_PDF):
        scenes = [Scene(*page.size, tuple(leaf.placed for leaf in shows)) for _, shows in batch]
        pdf = pdf_for_pixels(scenes, _DPI)
        yield from ((pdf, index, patch) for index, patch in enumerate(batch))


def _render_patch(
    pdf: bytes, index: int, box: Box, page: Box, size: PixelSize
) -> tuple[Pillow.Image, Box]:
    """Render a box on the page's own grid of pixels, so that patches agree where they meet."""
    to_pixels = box_to_box(page, Box(0, 0, *size))
    (left, top), _, (right, bottom), _ = (
        map(round, to_pixels.apply(corner)) for corner in box.corners
    )
    right, bottom = max(right, left + 1), max(bottom, top + 1)
    band = page_rows(pdf, index, size, range(top, bottom))
    placed = Box.around(map(to_pixels.inverse().apply, ((left, top), (right, bottom))))
    return band.crop((left, 0, right, bottom - top)), placed
