"""Take the transparency out of a scene: it and what it covers become pixels, and no more."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from cardgen.bitmaps import encode
from cardgen.colors import BLACK, WHITE
from cardgen.geometry import IDENTITY, Box, Matrix, rectangle, shift
from cardgen.render.extents import extent_of
from cardgen.render.pixels import images
from cardgen.scene import Gradient, Group, Image, Op, Scene, Shape, Text, uses_of

_DPI = 450


class Leaf(NamedTuple):
    """`placed` is `op` inside the transforms and clips of the groups that it came from."""

    op: Op
    placed: Op
    bounds: Box


def flattened(scene: Scene) -> Scene:
    if not any(map(_is_transparent, uses_of(scene.ops))):
        return scene
    flat: list[Leaf] = []
    sharp: list[Op] = []
    for leaf in reversed(list(_leaves(scene.ops, (), IDENTITY))):
        if _is_transparent(leaf.op) or _is_covered(leaf, flat):
            flat.append(leaf)
            sharp += _words_alone([leaf.placed])
        else:
            sharp.append(leaf.placed)
    pixels = images([replace(scene, ops=tuple(leaf.placed for leaf in reversed(flat)))], _DPI)[0]
    ground = Image(encode(pixels, lossy=True), Box(0, 0, scene.width, scene.height))
    return replace(scene, ops=(ground, *reversed(sharp)))


def _words_alone(ops: Iterable[Op]) -> Iterator[Op]:
    """Text that becomes pixels can still be searched for."""
    for op in ops:
        if isinstance(op, Text):
            yield replace(op, color=BLACK, unseen=True)
        elif isinstance(op, Group) and (words := tuple(_words_alone(op.ops))):
            yield Group(words, op.matrix, reads=op.reads)


def _is_covered(leaf: Leaf, flat: list[Leaf]) -> bool:
    """Text is worth a closer look than its box."""
    above = (other for other in flat if other.bounds.overlaps(leaf.bounds))
    if not isinstance(leaf.op, Text):
        return any(above)
    over = list(above)
    return bool(over) and not _leave_bare(over, leaf.bounds)


def _is_transparent(op: Op) -> bool:
    if isinstance(op, Group):
        return not op.is_solid
    if isinstance(op, Image):
        return op.bitmap.alpha is not None
    paints = [op.color] if isinstance(op, Text) else [op.fill, op.stroke and op.stroke.color]
    return any(not p.opaque if isinstance(p, Gradient) else p.alpha < 1 for p in paints if p)


def _leaves(ops: Iterable[Op], parents: tuple[Group, ...], matrix: Matrix) -> Iterator[Leaf]:
    for op in ops:
        if isinstance(op, Group) and op.is_solid:
            yield from _leaves(op.ops, (op, *parents), op.matrix.then(matrix))
        elif bounds := extent_of([op], matrix):
            placed = op
            for parent in parents:
                placed = Group((placed,), parent.matrix, parent.clip)
            yield Leaf(op, placed, bounds)


def _leave_bare(above: list[Leaf], box: Box) -> bool:
    """Whether they put no ink in the box, as a frame with a clear window does not."""
    drawn = Group(tuple(leaf.placed for leaf in above), shift(-box.x, -box.y))
    under = rectangle(Box(0, 0, box.width, box.height).grown(1))
    trials = [Scene(*box.size, (Shape(under, color), drawn)) for color in (BLACK, WHITE)]
    seen = [image.getextrema() for image in images(trials, 150)]
    return seen == [((0, 0),) * 3, ((255, 255),) * 3]
