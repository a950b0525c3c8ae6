"""Fit a figure to its room, alone or beside text, and find how small its lettering is."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate

from cardgen.core.geometry import IDENTITY, Box
from cardgen.core.scene import Group, Op, Text, anchor_at
from cardgen.layout.column_slices import ColumnSlice, padded, scene_box, stacked, with_underlay
from cardgen.layout.measure_and_place import MeasuredBox, PlacedBox, arrange, drawn
from cardgen.rulesheet.blocks import Figure

BESIDE_GAP = 3.0
# Beside a picture, text needs this many millimetres.
_NARROWEST_TEXT = 30
# A picture of no stated width may shrink to this share of a column, but by no more than half.
_SHARE_BESIDE = 0.45


def fitted(figure: Figure, width: float, height: float) -> MeasuredBox:
    scene, room = figure.scene, width * (figure.share or 1)
    scale = min(1, height / scene.height, room / scene.width)
    return linked(scene_box(scene), figure.link).scaled(scale)


def fitted_beside(figure: Figure, width: float, height: float) -> MeasuredBox | None:
    """Scale a figure to stand beside text, or return None if it leaves too little room."""
    picture = fitted(figure, width, height)
    if not figure.has_stated_size and smallest_type(figure.scene.ops) == math.inf:
        picture = picture.scaled(max(0.5, min(1, _SHARE_BESIDE * width / picture.width)))
    return picture if width - picture.width - BESIDE_GAP >= _NARROWEST_TEXT else None


def with_picture(
    text: Sequence[ColumnSlice], picture: MeasuredBox, width: float, right: bool
) -> list[ColumnSlice]:
    """Set a picture beside text. The lines that are level with it join it in one slice."""
    lines = [each if right else each.indented(picture.width + BESIDE_GAP) for each in text]
    tops = accumulate((each.gap + each.height for each in lines), initial=-lines[0].gap)
    level = [each for each, top in zip(lines, tops, strict=False) if top < picture.height]
    body = stacked(level)
    height = max(body.height, picture.height)
    parts = (
        (picture, ((width - picture.width) * right, 0)),
        (body, (0, (height - body.height) / 2)),
    )
    head = ColumnSlice(
        arrange(width, height, parts), keep=level[-1].keep, bookmark=level[0].bookmark
    )
    return [head, *lines[len(level) :]]


def aligned(content: MeasuredBox, width: float, align: str) -> MeasuredBox:
    return padded(content, left=(width - content.width) * {"center": 0.5, "right": 1}.get(align, 0))


def linked(content: MeasuredBox, address: str) -> MeasuredBox:
    """Make the whole content a link, if there is an address."""

    def place(box: Box) -> PlacedBox:
        placed = content.place(box)
        return placed._replace(ops=(Group(placed.ops, link=address),))

    return content._replace(place=place) if address else content


def anchored(content: MeasuredBox, names: Sequence[str]) -> MeasuredBox:
    """Make links to any of the names lead to the top of the content."""
    marks = drawn(0, 0, lambda box: [anchor_at(name, (box.x, box.y)) for name in names])
    return with_underlay(content, marks) if names else content


def min_scale(figure: Figure, min_size: float) -> float:
    """Return the scale at which a figure's lettering is `min_size`, or 0 if it has none."""
    return min_size and min_size / smallest_type(figure.scene.ops)


def smallest_type(ops: Iterable[Op], script_words: frozenset[str] = frozenset()) -> float:
    """Return the size of a drawing's smallest type in millimetres, or infinity if it has none.

    `script_words` are raised or lowered, and so are meant to be smaller. The print on a pictured
    card is artwork, and does not count either.
    """

    def is_script(text: Text) -> bool:
        return script_words.issuperset("".join(word.text for word in text.words).split())

    sizes = (text.size * scale for text, scale in _texts(ops, 1) if not is_script(text))
    return min(sizes, default=math.inf)


def contains_text(ops: Iterable[Op], phrase: str) -> bool:
    letters = "".join(word.text for text, _ in _texts(ops, 1) for word in text.words)
    return _without_spaces(phrase) in _without_spaces(letters)


def _without_spaces(text: str) -> str:
    return "".join(text.split()).casefold()


def _texts(ops: Iterable[Op], scale: float) -> Iterator[tuple[Text, float]]:
    for op in ops:
        if isinstance(op, Text) and any(word.text.strip() for word in op.words):
            yield op, scale
        elif isinstance(op, Group) and not _is_card(op):
            yield from _texts(op.ops, scale * op.matrix.scale)


def _is_card(group: Group) -> bool:
    """Tell a pictured card from text on an arc, which also has `actual_text` but is not moved."""
    return bool(group.actual_text) and group.matrix != IDENTITY
