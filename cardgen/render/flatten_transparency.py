"""Take the transparency out of scenes: it and what it covers become pixels, and no more."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from typing import NamedTuple

from PIL import Image as Pillow
from PIL import ImageChops

from cardgen.core.colors import BLACK, WHITE
from cardgen.core.geometry import IDENTITY, Box, Matrix, Outline, rectangle, shift
from cardgen.core.progress import Progress
from cardgen.core.scene import Gradient, Group, Image, Op, Scene, Shape, Text, uses_of
from cardgen.core.units import INCH
from cardgen.host.workers import Workers
from cardgen.render.extents import extent_of
from cardgen.render.pixels import images
from cardgen.render.shared_patches import Leaf, Store, as_pictures

_DPI_OF_A_LOOK = 150
# The transform and the clip of each group that an operation lies in, from the inside out.
_Nesting = tuple[tuple[Matrix, Outline | None], ...]


class _Layers(NamedTuple):
    """`flat` becomes pixels, and `sharp` is drawn over them."""

    flat: tuple[Leaf, ...]
    sharp: tuple[Op, ...]


def flattened(
    scenes: Sequence[Scene], store: Store, progress: Progress, workers: Workers
) -> list[Scene]:
    """The scenes are of one size. `store` makes a bitmap of their pixels."""
    page = Box(0, 0, scenes[0].width, scenes[0].height)
    see_through = (s for s in dict.fromkeys(scenes) if any(map(_is_transparent, uses_of(s.ops))))
    sorter = _Sorter(page)
    layers = {scene: sorter.layers(scene) for scene in see_through}
    pictures = as_pictures([each.flat for each in layers.values()], page, store, progress, workers)
    flat = {
        scene: replace(scene, ops=(*ground, *layers[scene].sharp))
        for scene, ground in zip(layers, pictures, strict=True)
    }
    return [flat.get(scene, scene) for scene in scenes]


class _Sorter:
    """Tells what must become pixels. What scenes share is one Leaf, and is looked at once."""

    def __init__(self, page: Box) -> None:
        self._page = page
        self._leaf, self._ink = cache(_new_leaf), lru_cache(maxsize=64)(self._new_ink)

    def layers(self, scene: Scene) -> _Layers:
        flat: list[Leaf] = []
        sharp: list[Op] = []
        for leaf in reversed(list(self._leaves(scene.ops, ()))):
            if _is_transparent(leaf.op) or any(self._covers(above, leaf) for above in flat):
                flat.append(leaf)
                sharp += _words_alone([leaf.placed])
            else:
                sharp.append(leaf.placed)
        return _Layers(tuple(reversed(flat)), tuple(reversed(sharp)))

    def _leaves(self, ops: Iterable[Op], nesting: _Nesting) -> Iterator[Leaf]:
        for op in ops:
            if isinstance(op, Group) and op.is_solid:
                yield from self._leaves(op.ops, ((op.matrix, op.clip), *nesting))
            elif leaf := self._leaf(op, nesting):
                yield leaf

    def _covers(self, above: Leaf, leaf: Leaf) -> bool:
        """Text is worth a closer look: a frame with a clear window puts no ink on it."""
        if not isinstance(leaf.op, Text):
            return above.bounds.overlaps(leaf.bounds)
        area, density = above.bounds.within(self._page), _DPI_OF_A_LOOK / INCH
        if not all((shared := area.within(leaf.bounds)).size):
            return False
        (left, top), _, (right, bottom), _ = shared.shifted(-area.x, -area.y).corners
        first = math.floor(left * density), math.floor(top * density)
        last = math.ceil(right * density), math.ceil(bottom * density)
        return self._ink(above).crop((*first, *last)).getbbox() is not None

    def _new_ink(self, leaf: Leaf) -> Pillow.Image:
        """Its bounds on the page, black wherever it leaves both black and white as they were."""
        area = leaf.bounds.within(self._page)
        drawn = Group((leaf.placed,), shift(-area.x, -area.y))
        under = rectangle(Box(0, 0, *area.size).grown(1))
        trials = [Scene(*area.size, (Shape(under, color), drawn)) for color in (BLACK, WHITE)]
        on_black, on_white = images(trials, _DPI_OF_A_LOOK)
        return ImageChops.lighter(on_black, ImageChops.invert(on_white))


def _new_leaf(op: Op, nesting: _Nesting) -> Leaf | None:
    placed, whole = op, IDENTITY
    for matrix, clip in nesting:
        placed, whole = Group((placed,), matrix, clip), whole.then(matrix)
    bounds = extent_of([op], whole, by_glyph=True)
    return Leaf(op, placed, bounds) if bounds else None


def _words_alone(ops: Iterable[Op]) -> Iterator[Op]:
    """Text that becomes pixels can still be searched for."""
    for op in ops:
        if isinstance(op, Text):
            yield replace(op, color=BLACK, unseen=True)
        elif isinstance(op, Group) and (words := tuple(_words_alone(op.ops))):
            yield Group(words, op.matrix, reads=op.reads)


def _is_transparent(op: Op) -> bool:
    if isinstance(op, Group):
        return not op.is_solid
    if isinstance(op, Image):
        return op.bitmap.alpha is not None
    paints = [op.color] if isinstance(op, Text) else [op.fill, op.stroke and op.stroke.color]
    return any(not p.opaque if isinstance(p, Gradient) else p.alpha < 1 for p in paints if p)
