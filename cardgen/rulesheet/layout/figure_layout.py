"""Fit a figure to its room, alone or with text beside it."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate

from cardgen.core.geometry import IDENTITY, Box
from cardgen.core.scene import Group, Op, Text, anchor_at
from cardgen.layout.boxes import Measured, Placed, arranged, drawn
from cardgen.layout.slices import Slice, padded, scene_box, stacked, with_underlay
from cardgen.rulesheet.blocks import Figure

# MERGED: Find the type in a drawing. The print on pictures of real cards is artwork, and is left ou


def smallest_type(ops: Iterable[Op], scripts: frozenset[str] = frozenset()) -> float:
    """In millimetres, as it is finally scaled. Infinite if there is none.

    The words in `scripts` are raised or lowered, and so are meant to be smaller.
    """
    sizes = (
        text.size * scale
        for text, scale in _texts(ops, 1)
        if not (scripts and scripts.issuperset("".join(w.text for w in text.plain_text).split()))
    )
    return min(sizes, default=math.inf)


def contains_text(ops: Iterable[Op], phrase: str) -> bool:
    letters = "".join(word.text for text, _ in _texts(ops, 1) for word in text.plain_text)
    return _squeezed(phrase) in _squeezed(letters)


def _squeezed(text: str) -> str:
    return "".join(text.split()).casefold()


def _texts(ops: Iterable[Op], scale: float) -> Iterator[tuple[Text, float]]:
    for op in ops:
        if isinstance(op, Text) and any(word.text.strip() for word in op.plain_text):
            yield op, scale
        elif isinstance(op, Group) and not _is_card(op):
            yield from _texts(op.ops, scale * op.matrix.scale)


def _is_card(group: Group) -> bool:
    """A card is moved into place and reads as its name. Text on an arc reads too, but stays put."""
    return bool(group.reads) and group.matrix != IDENTITY


BESIDE_GAP = 3.0
# Beside a picture, text needs this many millimetres.
_NARROWEST_TEXT = 30
# A picture of no stated width may shrink to this share of a column, but by no more than half.
_SHARE_BESIDE = 0.45


def min_scale(figure: Figure, min_size: float) -> float:
    """That at which its lettering is `smallest` millimetres. With no lettering, 0."""
    return min_size and min_size / smallest_type(figure.scene.ops)


def fitted(figure: Figure, width: float, height: float, min_size: float) -> Measured:
    """For its lettering to be as large as `smallest`, it may grow, and be over the `height`."""
    scene, least = figure.scene, min_scale(figure, min_size)
    within = min(1, height / scene.height)
    wanted = within if least <= within else max(least, 1)
    room = width * (figure.share or 1)
    return linked(scene_box(scene), figure.link).scaled(min(wanted, room / scene.width))


def linked(content: Measured, address: str) -> Measured:
    """Make all of something a link, if there is an address."""

    def place(box: Box) -> Placed:
        placed = content.place(box)
        return placed._replace(ops=(Group(placed.ops, link=address),))

    return content._replace(place=place) if address else content


def anchored(content: Measured, names: Sequence[str]) -> Measured:
    """Make links to any of the names lead to its top."""
    marks = drawn(0, 0, lambda box: [anchor_at(name, (box.x, box.y)) for name in names])
    return with_underlay(content, marks) if names else content


def aligned(content: Measured, width: float, align: str) -> Measured:
    return padded(content, left=(width - content.width) * {"center": 0.5, "right": 1}.get(align, 0))


def fitted_beside(figure: Figure, width: float, height: float, min_size: float) -> Measured | None:
    """Nothing, if it would leave too little of the width for text."""
    picture = fitted(figure, width, height, min_size)
    if not figure.has_stated_size and smallest_type(figure.scene.ops) == math.inf:
        picture = picture.scaled(max(0.5, min(1, _SHARE_BESIDE * width / picture.width)))
    return picture if width - picture.width - BESIDE_GAP >= _NARROWEST_TEXT else None


def with_picture(
    text: Sequence[Slice], picture: Measured, width: float, right: bool
) -> list[Slice]:
    """The lines that are level with the picture become one slice with it."""
    lines = [each if right else each.indented(picture.width + BESIDE_GAP) for each in text]
    tops = accumulate((each.gap + each.height for each in lines), initial=-lines[0].gap)
    level = [each for each, top in zip(lines, tops, strict=False) if top < picture.height]
    plain_text = stacked(level)
    height = max(plain_text.height, picture.height)
    parts = (
        (picture, ((width - picture.width) * right, 0)),
        (plain_text, (0, (height - plain_text.height) / 2)),
    )
    head = Slice(arranged(width, height, parts), keep=level[-1].keep, bookmark=level[0].bookmark)
    return [head, *lines[len(level) :]]
