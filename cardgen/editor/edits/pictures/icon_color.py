"""Choose a colour in which a new icon shows against what lies under it."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from cardgen.core.geometry import Box
from cardgen.core.scene import Group, Op
from cardgen.editor.edits.elements.text_color import readable_color
from cardgen.editor.edits.target import EditTarget
from cardgen.layout.elements.text import TextElement
from cardgen.layout.hit_testing import transformed_box
from cardgen.layout.measure_and_place import PlacedBox


def icon_color(target: EditTarget, box: Box | None = None) -> str:
    """Return a colour for an icon in a `box` of the selected group or side.

    With no box, the icon takes the place of the selected picture, or else the middle of the side.
    The colours of the side's texts are tried, since each theme has made those readable.
    """
    view = target.edit.view
    side = view.side(target.card, target.selection.side)
    art, area, matrix = side.art, box or side.placed.box, side.placed.matrix
    for trace, own_matrix, _ in target.layer.copies[:1] if target.selection.element else ():
        area, matrix = box or trace.box, own_matrix
        art = art if box else _without(art, set(_ops_of(trace, side.placed)))
    specs = (layer.node.spec for layer in target.layers.values())
    texts = (each.color for each in specs if isinstance(each, TextElement))
    usual = dict.fromkeys(str(each) for each in ("accent", *texts) if isinstance(each, str))
    return readable_color(art, transformed_box(area, matrix), view.resources.palette, *usual)


def _ops_of(trace: object, placed: PlacedBox) -> Iterator[Op]:
    if placed.trace is trace:
        yield from placed.ops
    for child in placed.children:
        yield from _ops_of(trace, child)


def _without(group: Group, unwanted: Collection[Op]) -> Group:
    kept = (op for op in group.ops if op not in unwanted)
    ops = (_without(op, unwanted) if isinstance(op, Group) else op for op in kept)
    return replace(group, ops=tuple(ops))
