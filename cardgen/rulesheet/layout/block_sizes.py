"""Remember the room that blocks take, so that after an edit only the changed ones are measured."""

from collections.abc import Hashable, Sequence
from dataclasses import fields, is_dataclass

from cardgen.core.origins import Origin
from cardgen.core.scene import Scene
from cardgen.layout.column_slices import ColumnSlice
from cardgen.layout.measure_and_place import MeasuredBox, PlacedBox
from cardgen.rulesheet.blocks import Block
from cardgen.rulesheet.layout.block_layout import BlockLayout
from cardgen.rulesheet.layout.figure_layout import smallest_type

# For each block, its blank slices by the size of type and the width.
KnownSizes = dict[Hashable, dict[tuple[float, float], list[ColumnSlice]]]


class BlockSizes:
    """Measures a rulesheet's blocks as blank slices. They flow as the real ones do.

    `known` may come from other rules with the same fonts and page area. It is left with the sizes
    of just these blocks. It holds nothing that draws, so nothing outdated can be printed.
    """

    def __init__(self, blocks: Sequence[Block], known: KnownSizes) -> None:
        keys = {id(block): _measured_by(block) for block in blocks}
        self._sizes = {block: known.setdefault(key, {}) for block, key in keys.items()}
        for gone in set(known).difference(keys.values()):
            known.pop(gone, None)

    def blank_slices(
        self, layout: BlockLayout, points: float, block: Block, width: float
    ) -> list[ColumnSlice]:
        """Return one block's slices. `layout` is the one for type of that many `points`."""
        sizes = self._sizes[id(block)]
        if (points, width) not in sizes:
            sizes[points, width] = list(map(_blank, layout.block(block, width)))
        return sizes[points, width]


def _measured_by(block: Block) -> Hashable:
    """Return all of a block that its size can depend on.

    That is not what its figures show, nor which lines it is on, but only which parts share one.
    """
    lines: dict[Origin, int] = {}

    def key(part: object) -> Hashable:
        if isinstance(part, Scene):
            return part.width, part.height, smallest_type(part.ops)
        if isinstance(part, Origin):
            return lines.setdefault(part, len(lines))
        if is_dataclass(part):
            return type(part).__name__, *(key(getattr(part, field.name)) for field in fields(part))
        return tuple(map(key, part)) if type(part) is tuple else part

    return key(block)


def _blank(each: ColumnSlice) -> ColumnSlice:
    room = MeasuredBox(each.content.width, each.height, PlacedBox)
    return each._replace(content=room, header=each.header and _blank(each.header), origin=None)
