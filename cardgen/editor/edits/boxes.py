"""Move and resize a box in whichever form it is written."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from cardgen.core.geometry import Box, turn
from cardgen.editor.edits.lengths import SLIGHT, in_millimetres, shifted
from cardgen.game.schema.elements import Centred
from cardgen.layout.cards.element_tree import Trace
from cardgen.layout.cards.setting_reader import AUTO

_MIDDLE = ["50%", "50%"]


class BoxChange(NamedTuple):
    """To a box, in the millimetres of its layout."""

    x: float = 0
    y: float = 0
    width: float = 0
    height: float = 0

    @property
    def resizes(self) -> bool:
        return max(abs(self.width), abs(self.height)) >= SLIGHT


def changed_settings(trace: Trace, change: BoxChange, copy: int) -> dict[str, Any]:
    """`copy` says which was dragged, of an element that is repeated."""
    node, parent = trace.node, trace.reader.parent
    if max(map(abs, change)) < SLIGHT:
        return {}
    if trace.reader.slot:
        return _in_a_stack(trace, change)
    if node.spec.repeat and node.spec.repeat.at:
        return _at_its_points(trace, change, copy)
    return {"box": _changed(node.written.get("box"), trace, change, parent)}


def _changed(written: Any, trace: Trace, change: BoxChange, parent: Box) -> Any:
    if isinstance(trace.node.spec.box, Centred):
        return _centred(written, trace.box, change, parent)
    if not isinstance(written, list):
        written = _by_its_margins(trace.box, parent)
    wholes = parent.size * 2
    return [
        *map(shifted, written[:2], change, wholes),
        *_sides(written[2:], trace.box, change, parent),
    ]


def _by_its_margins(box: Box, parent: Box) -> list[object]:
    """So that it still follows the size of the card."""
    width, height = (shifted("100%", a - b, 0) for a, b in zip(box.size, parent.size, strict=True))
    return [in_millimetres(box.x - parent.x), in_millimetres(box.y - parent.y), width, height]


def _sides(written: Sequence[Any], box: Box, change: BoxChange, parent: Box) -> list[object]:
    return [
        in_millimetres(now + by) if side == AUTO and abs(by) >= SLIGHT else shifted(side, by, whole)
        for side, now, by, whole in zip(written, box.size, change[2:], parent.size, strict=True)
    ]


def _centred(
    written: Mapping[str, Any], box: Box, change: BoxChange, parent: Box
) -> dict[str, Any]:
    size, was = written["size"], written.get("center", _MIDDLE)
    if not isinstance(size, list) and abs(change.width - change.height) < SLIGHT:
        size = _sides([size] * 2, box, change, Box(0, 0, *[parent.shorter_side] * 2))[0]
    else:
        size = _sides(
            size if isinstance(size, list) else _as_pair(size, box, parent), box, change, parent
        )
    by = change.x + change.width / 2, change.y + change.height / 2
    center = list(map(shifted, was, by, parent.size))
    return {**written, "size": size} | ({} if center == was else {"center": center})


def _as_pair(size: object, box: Box, parent: Box) -> list[object]:
    """One percentage is of the parent's shorter side, and each of a pair is of its own."""
    if "%" not in str(size):
        return [size, size]
    shares = (side / whole for side, whole in zip(box.size, parent.size, strict=True))
    return [f"{round(100 * share, 2):g}%" for share in shares]


def _in_a_stack(trace: Trace, change: BoxChange) -> dict[str, Any]:
    """The stack places it, so a move is a nudge, and it grows no larger than the stack."""
    node, parent = trace.node, trace.reader.parent
    written = node.written.get("box", ["0", "0", AUTO, AUTO])
    if not change.resizes:
        return {"box": _changed(written, trace, change, parent)}
    room = (max(whole - side, 0) for whole, side in zip(parent.size, trace.box.size, strict=True))
    change = BoxChange(0, 0, *map(min, change[2:], room))
    is_centred = isinstance(node.spec.box, Centred)
    size = written["size"] if is_centred else written[2:]
    size = size if isinstance(size, list) else _as_pair(size, trace.box, parent)
    # What it has grown to may be more than what is written.
    was = [
        AUTO if node.spec.grow and abs(by) >= SLIGHT else s
        for s, by in zip(size, change[2:], strict=True)
    ]
    size = _sides(was, trace.box, change, parent)
    box = {**written, "size": size} if is_centred else [*written[:2], *size]
    return {"box": box} | ({"grow": False} if node.spec.grow else {})


def _at_its_points(trace: Trace, change: BoxChange, copy: int) -> dict[str, Any]:
    """Each copy is centred on its point, so the box gives only the size."""
    node, reader = trace.node, trace.reader
    if change.resizes:
        about_centre = change._replace(x=-change.width / 2, y=-change.height / 2)
        return {"box": _changed(node.written.get("box"), trace, about_centre, reader.parent)}
    points = list(node.written["repeat"]["at"])
    x, y, *angle = points[(index := copy % len(points))]
    by = turn(reader.number(str(angle[0])) if angle else 0).apply(change[:2])
    points[index] = [*map(shifted, (x, y), by, reader.parent.size), *angle]
    return {"repeat": {**node.written["repeat"], "at": points}}
