"""The flat pattern of a tuck box."""

from collections.abc import Sequence
from typing import NamedTuple

from cardgen.card_shapes.card_shape import CardSize
from cardgen.geometry import Box, Outline, Paper, Point, polyline, quarter
from cardgen.problems import Fault
from cardgen.sheets.packing import LABEL_DEPTH, MARGIN

STOCK = 0.33
SLEEVED = 0.53
_SLEEVE_EDGE = 3.5
_CLEARANCE = 1.5
_SHALLOWEST = 8.0
_TUCK = 14.0
_GLUE = 10.0
_NOTCH = 9.0
# Room above the pattern for a label.
HEADROOM = LABEL_DEPTH + 4


class Inside(NamedTuple):
    width: float
    height: float
    depth: float


class BoxPiece(NamedTuple):
    """One part to cut out. `panels` are by name, and the `cut` is a single closed line."""

    panels: dict[str, Box]
    cut: Outline
    folds: Outline

    @property
    def bounds(self) -> Box:
        return Box.around(corner for box in self.panels.values() for corner in box.corners)


def room_for(sizes: Sequence[CardSize]) -> CardSize:
    """The least room that takes every size, each turned to lie as the largest does."""
    largest = max(sizes, key=lambda size: size.width * size.height)
    short = max(size.trim.shorter_side for size in sizes)
    long = max(max(size.trim.size) for size in sizes)
    return largest.resized(*((long, short) if largest.width > largest.height else (short, long)))


def inside_for(size: CardSize, cards: int, thickness: float, sleeved: bool) -> Inside:
    spare = _CLEARANCE + _SLEEVE_EDGE * sleeved
    depth = max(cards * thickness + _CLEARANCE, _SHALLOWEST)
    return Inside(size.width + spare, size.height + spare, depth)


def pieces_on(inside: Inside, paper: Paper) -> tuple[Paper, list[BoxPiece]]:
    """One piece if it fits, else two; and the page, turned if need be."""
    walls = ("front", "right", "rear", "left")
    for split in ((walls,), (walls[:2], walls[2:])):
        pieces = [_piece(inside, names) for names in split]
        for page in (paper, paper.turned()):
            room = page.box.grown(-MARGIN)
            sizes = (piece.bounds for piece in pieces)
            if all(b.width <= room.width and b.height <= room.height - HEADROOM for b in sizes):
                return page, pieces
    width, height = (side + 2 * MARGIN for side in pieces[0].bounds.size)
    cause = f"the box does not fit on {paper.title} paper, even in two pieces"
    raise Fault(cause, f"It needs paper of {width + 1:.0f}x{height + HEADROOM + 1:.0f}mm.")


def _piece(inside: Inside, walls: Sequence[str]) -> BoxPiece:
    """Walls in a row, then a glue tab. The lid hinges on the front and the base on the rear."""
    panels: dict[str, Box] = {}
    above: list[Outline] = []
    below: list[Outline] = []
    folds: list[Outline] = []
    x = 0.0
    for name in walls:
        wide = name in ("front", "rear")
        wall = panels[name] = Box(x, 0, inside.width if wide else inside.depth, inside.height)
        x = wall.right
        folds.append(polyline((x, 0), (x, inside.height)))
        for edges, top in ((above, True), (below, False)):
            end = _end(name, wall, top, inside)
            panels |= end.panels
            edges.append(end.cut)
            folds.append(end.folds)
    tab = panels["glue"] = Box(x, 0, min(_GLUE, inside.width - 1), inside.height)
    tab_edge = _lines((tab.right, 3), (tab.right, tab.bottom - 3), (x, tab.bottom))
    edges = [(("M", ((0.0, 0.0),)),), *above, tab_edge, *reversed(below), (("Z", ()),)]
    return BoxPiece(panels, sum(edges, ()), sum(folds, ()))


def _end(name: str, wall: Box, top: bool, inside: Inside) -> BoxPiece:
    """What lies beyond a wall's top or bottom edge, with the cut running clockwise."""
    start, finish = (wall.x, wall.right) if top else (wall.right, wall.x)
    way, y, span = (1, 0.0, wall.width) if top else (-1, wall.bottom, wall.width)

    def at(along: float, out: float) -> Point:
        return start + way * along, y - way * out

    hinge = polyline((start, y), (finish, y))
    if name in ("left", "right"):
        reach = min(_TUCK, inside.width / 2 - 1)
        cut = _lines(
            at(0.8, 2), at(min(2.5, span / 4), reach), at(span - min(2.5, span / 4), reach)
        )
        flap = {
            f"{name} {'top' if top else 'bottom'} flap": Box.around((at(0, 0), at(span, reach)))
        }
        return BoxPiece(flap, cut + _lines(at(span - 0.8, 2), at(span, 0)), hinge)
    if (name == "front") != top:
        return BoxPiece({}, (_notch(wall) if top else ()) + _lines(at(span, 0)), ())
    depth, tuck = inside.depth, min(_TUCK, inside.height / 2)
    tip, curve = depth + tuck, min(tuck, span / 2) * 0.6
    near, far = at(0.5, tip - curve), at(span - 0.5 - curve, tip)
    cut = (
        *_lines(at(0, depth), at(0.5, depth), near),
        quarter(near, at(0.5, tip), at(0.5 + curve, tip)),
        *_lines(far),
        quarter(far, at(span - 0.5, tip), at(span - 0.5, tip - curve)),
        *_lines(at(span - 0.5, depth), at(span, depth), at(span, 0)),
    )
    end = "lid" if top else "base"
    panels = {
        end: Box.around((at(0, 0), at(span, depth))),
        f"{end} tuck": Box.around((at(0.5, depth), at(span - 0.5, tip))),
    }
    return BoxPiece(panels, cut, hinge + polyline(at(0, depth), at(span, depth)))


def _notch(wall: Box) -> Outline:
    x, reach = wall.centre[0], min(_NOTCH, wall.width / 4)
    deep = min(reach * 0.8, wall.height / 4)
    left, low, right = (x - reach, 0.0), (x, deep), (x + reach, 0.0)
    return (
        *_lines(left),
        quarter(left, (x - reach, deep), low),
        quarter(low, (x + reach, deep), right),
    )


def _lines(*points: Point) -> Outline:
    return tuple(("L", (point,)) for point in points)
