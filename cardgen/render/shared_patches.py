"""Pages as pixels, with what they share made only once.

A page is a picture of what most pages have, under patches for what fewer have. So a large deck
needs little more than one small patch for each card's own words.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from PIL import Image as Pillow

from cardgen.core.batches import batches
from cardgen.core.geometry import Box, Pixels, stretch
from cardgen.core.progress import Progress
from cardgen.core.scene import Bitmap, Image, Op, Scene
from cardgen.host.workers import Workers
from cardgen.render.pixels import page_rows, pdf_for_pixels, pixel_size

Store = Callable[[Pillow.Image], Bitmap]

_DPI = 450
# In millimetres. A patch reaches this far beyond what it is for, so its edge cuts no letter.
_MARGIN = 0.6
_PATCHES_IN_A_PDF = 32


@dataclass(frozen=True, eq=False)
class Leaf:
    """`placed` is `op` inside the transforms and clips of the groups that it came from."""

    op: Op
    placed: Op
    bounds: Box

    @property
    def reach(self) -> Box:
        return self.bounds.grown(_MARGIN)


class _Patch(NamedTuple):
    """Equal patches have the same pixels."""

    box: Box
    shows: tuple[Leaf, ...]


def as_pictures(
    pages: Sequence[tuple[Leaf, ...]], page: Box, store: Store, progress: Progress, workers: Workers
) -> list[list[Op]]:
    groups = _groups(pages)
    patches = [_patches(leaves, groups, page) for leaves in pages]
    distinct = list(dict.fromkeys(patch for own in patches for patch in own))
    size = pixel_size(Scene(*page.size, ()), _DPI)

    def drawn(job: tuple[bytes, int, _Patch]) -> Op:
        pdf, index, patch = job
        image, box = _cut_out(pdf, index, patch.box, page, size)
        return Image(store(image), box)

    made = progress(workers.map(drawn, _jobs(distinct, page)), "Flattening", len(distinct))
    pictures = dict(zip(distinct, made, strict=True))
    return [[pictures[patch] for patch in own] for own in patches]


def _groups(pages: Sequence[tuple[Leaf, ...]]) -> dict[Leaf, int]:
    """Leaves that are on the very same pages have one number. The commonest have the lowest."""
    used_on: dict[Leaf, list[int]] = defaultdict(list)
    for number, leaves in enumerate(pages):
        for leaf in leaves:
            used_on[leaf].append(number)
    uses = sorted(dict.fromkeys(map(tuple, used_on.values())), key=len, reverse=True)
    numbers = {on: number for number, on in enumerate(uses)}
    return {leaf: numbers[tuple(on)] for leaf, on in used_on.items()}


def _patches(leaves: tuple[Leaf, ...], groups: dict[Leaf, int], page: Box) -> list[_Patch]:
    """Each shows its group and the commoner ones, so the topmost at any point shows all there."""
    patches: list[_Patch] = []
    for group in sorted({groups[leaf] for leaf in leaves}):
        own = [leaf.reach.within(page) for leaf in leaves if groups[leaf] == group]
        so_far = [leaf for leaf in leaves if groups[leaf] <= group]
        for box in _clusters([box for box in own if all(box.size)]) if patches else [page]:
            shows = tuple(leaf for leaf in so_far if leaf.reach.overlaps(box))
            uncovered = (patch for patch in patches if not box.grown(1e-6).holds(patch.box))
            patches = [*uncovered, _Patch(box, shows)]
    return patches


def _clusters(boxes: list[Box]) -> Iterator[Box]:
    """Boxes round those that no clear line across or down parts."""
    for band in _runs(boxes, lambda box: (box.y, box.bottom)):
        for run in _runs(band, lambda box: (box.x, box.right)):
            yield Box.around(corner for box in run for corner in box.corners)


def _runs(boxes: list[Box], span: Callable[[Box], tuple[float, float]]) -> list[list[Box]]:
    runs, reached = list[list[Box]](), -math.inf
    for box in sorted(boxes, key=span):
        start, end = span(box)
        if start > reached:
            runs.append([])
        runs[-1].append(box)
        reached = max(reached, end)
    return runs


def _jobs(patches: list[_Patch], page: Box) -> Iterator[tuple[bytes, int, _Patch]]:
    """Each with a PDF, and the page of it that has what the patch shows."""
    for some in batches(patches, _PATCHES_IN_A_PDF):
        scenes = [Scene(*page.size, tuple(leaf.placed for leaf in shows)) for _, shows in some]
        pdf = pdf_for_pixels(scenes, _DPI)
        yield from ((pdf, index, patch) for index, patch in enumerate(some))


def _cut_out(pdf: bytes, index: int, box: Box, page: Box, size: Pixels) -> tuple[Pillow.Image, Box]:
    """On the page's own grid of pixels, so that patches agree where they meet."""
    to_pixels = stretch(page, Box(0, 0, *size))
    (left, top), _, (right, bottom), _ = (
        map(round, to_pixels.apply(corner)) for corner in box.corners
    )
    right, bottom = max(right, left + 1), max(bottom, top + 1)
    band = page_rows(pdf, index, size, range(top, bottom))
    placed = Box.around(map(to_pixels.inverse().apply, ((left, top), (right, bottom))))
    return band.crop((left, 0, right, bottom - top)), placed
