"""The flat pattern of a tuck box: its panels, its cut line, its folds and its bleed."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cardgen.core.diagnostics import InputError
from cardgen.core.geometry import Box, Outline, Paper, Point, polyline, quarter_ellipse
from cardgen.core.shapes.card_shape import CardSize
from cardgen.printing.packing import LABEL_DEPTH, MARGIN

BLEED = 2.0
_SLEEVE_EDGE = 3.5
_CLEARANCE = 1.5
_MIN_DEPTH = 8.0
_TUCK = 14.0
_GLUE = 10.0
_NOTCH = 9.0
# How far a fold's tick starts and ends from the pattern, so that a stray cut leaves none on a face.
_TICK = (0.7, 3.7)
# A tuck is set in by a little less than this from its lid's edge.
_IN_LINE = 0.6
# Room above the pattern for a label.
HEADROOM = LABEL_DEPTH + 4
# From left to right on the pattern, and so round the box.
WALLS = ("front", "right", "rear", "left")
# The panels that show on the closed box.
FACES = (*WALLS, "lid", "base")


class BoxInterior(NamedTuple):
    """The inside of a box, in millimetres."""

    width: float
    height: float
    depth: float

    @property
    def girth(self) -> float:
        return 2 * (self.width + self.depth)

    def width_of(self, wall: str) -> float:
        return self.width if wall in ("front", "rear") else self.depth

    def start_of(self, wall: str) -> float:
        """Return how far round the box a wall starts from the front's left edge."""
        return sum(map(self.width_of, WALLS[: WALLS.index(wall)]))

    def face_size(self, face: str) -> tuple[float, float]:
        """Return a face's width and height as it is read. The sides read along the spine."""
        if face in ("front", "rear"):
            return self.width, self.height
        return self.height if face in WALLS else self.width, self.depth


class BoxPiece(NamedTuple):
    """One part to cut out. `panels` are by name, and the `cut` is a single closed line.

    Its first wall has the origin for its top left corner, and lies `start` round the box.
    """

    panels: dict[str, Box]
    cut: Outline
    start: float = 0

    @property
    def bounds(self) -> Box:
        return Box.around(corner for box in self.panels.values() for corner in box.corners)


def fitting_a_box(sizes: Sequence[CardSize]) -> list[CardSize]:
    """Leave out the sizes that are larger than any card. If all are, keep the smallest."""
    smallest = min(sizes, key=lambda size: size.width * size.height)
    return [size for size in sizes if not size.is_oversized] or [smallest]


def enclosing_size(sizes: Sequence[CardSize]) -> CardSize:
    """Return the least room that takes every size, each turned to lie as the largest does."""
    largest = max(sizes, key=lambda size: size.width * size.height)
    short = max(size.trim.shorter_side for size in sizes)
    long = max(max(size.trim.size) for size in sizes)
    return largest.resized(*((long, short) if largest.width > largest.height else (short, long)))


def inner_size(
    size: CardSize, cards: int, thickness: float, sleeved: bool, leaflet: float = 0
) -> BoxInterior:
    """Size a box. `thickness` is that of one card, and `leaflet` that of the folded rules."""
    spare = _CLEARANCE + _SLEEVE_EDGE * sleeved
    depth = max(cards * thickness + leaflet + _CLEARANCE, _MIN_DEPTH)
    return BoxInterior(size.width + spare, size.height + spare, depth)


def fit_on_paper(inside: BoxInterior, paper: Paper) -> tuple[Paper, list[BoxPiece]]:
    """Return the page, turned if need be, and the pattern: one piece if it fits, or else two."""
    for split in ((WALLS,), (WALLS[:2], WALLS[2:])):
        pieces = [_piece(inside, names) for names in split]
        for page in (paper, paper.turned()):
            room = page.box.grown(-MARGIN)
            sizes = (piece.bounds for piece in pieces)
            if all(b.width <= room.width and b.height <= room.height - HEADROOM for b in sizes):
                return page, pieces
    width, height = (side + 2 * MARGIN for side in pieces[0].bounds.size)
    raise InputError(
        "box-too-large-for-paper", paper=paper.title, width=width + 1, height=height + HEADROOM + 1
    )


def _piece(inside: BoxInterior, walls: Sequence[str]) -> BoxPiece:
    """Lay out walls in a row, then a glue tab. The lid is on the front, the base on the rear."""
    panels: dict[str, Box] = {}
    above: list[Outline] = []
    below: list[Outline] = []
    x = 0.0
    for name in walls:
        wall = panels[name] = Box(x, 0, inside.width_of(name), inside.height)
        x = wall.right
        for edges, top in ((above, True), (below, False)):
            end = _flaps(name, wall, top, inside)
            panels |= end.panels
            edges.append(end.cut)
    tab = panels["glue"] = Box(x, 0, min(_GLUE, inside.width - 1), inside.height)
    tab_edge = _lines((tab.right, 3), (tab.right, tab.bottom - 3), (x, tab.bottom))
    edges = [(("M", ((0.0, 0.0),)),), *above, tab_edge, *reversed(below), (("Z", ()),)]
    return BoxPiece(panels, sum(edges, ()), inside.start_of(walls[0]))


def _flaps(name: str, wall: Box, top: bool, inside: BoxInterior) -> BoxPiece:
    """Return what lies beyond a wall's top or bottom edge, with the cut running clockwise."""
    start = wall.x if top else wall.right
    direction, y, span = (1, 0.0, wall.width) if top else (-1, wall.bottom, wall.width)

    def at(along: float, out: float) -> Point:
        return start + direction * along, y - direction * out

    if name in ("left", "right"):
        reach = min(_TUCK, inside.width / 2 - 1)
        cut = _lines(
            at(0.8, 2), at(min(2.5, span / 4), reach), at(span - min(2.5, span / 4), reach)
        )
        flap = {
            f"{name} {'top' if top else 'bottom'} flap": Box.around((at(0, 0), at(span, reach)))
        }
        return BoxPiece(flap, cut + _lines(at(span - 0.8, 2), at(span, 0)))
    if (name == "front") != top:
        return BoxPiece({}, (_notch_cut(wall) if top else ()) + _lines(at(span, 0)))
    depth, tuck = inside.depth, min(_TUCK, inside.height / 2)
    tip, curve = depth + tuck, min(tuck, span / 2) * 0.6
    near, far = at(0.5, tip - curve), at(span - 0.5 - curve, tip)
    cut = (
        *_lines(at(0, depth), at(0.5, depth), near),
        quarter_ellipse(near, at(0.5, tip), at(0.5 + curve, tip)),
        *_lines(far),
        quarter_ellipse(far, at(span - 0.5, tip), at(span - 0.5, tip - curve)),
        *_lines(at(span - 0.5, depth), at(span, depth), at(span, 0)),
    )
    end = "lid" if top else "base"
    panels = {
        end: Box.around((at(0, 0), at(span, depth))),
        f"{end} tuck": Box.around((at(0.5, depth), at(span - 0.5, tip))),
    }
    return BoxPiece(panels, cut)


def notch_box(rear: Box) -> Box:
    """Return the bounds of the thumb notch, which is cut from the wall that the lid tucks into."""
    reach = min(_NOTCH, rear.width / 4)
    return Box(rear.centre[0] - reach, rear.y, 2 * reach, min(reach * 0.8, rear.height / 4))


def _notch_cut(rear: Box) -> Outline:
    box = notch_box(rear)
    (left, right, low_right, low_left), low = box.corners, (box.centre[0], box.bottom)
    return (
        *_lines(left),
        quarter_ellipse(left, low_left, low),
        quarter_ellipse(low, low_right, right),
    )


def _lines(*points: Point) -> Outline:
    return tuple(("L", (point,)) for point in points)


def art_area(piece: BoxPiece, face: str) -> Box:
    """Return the face's panel, with bleed at each edge where no other face joins it."""
    box = piece.panels[face]
    others = [piece.panels[name] for name in FACES if name in piece.panels and name != face]
    x, y = box.centre

    def reach(beyond_x: float, beyond_y: float) -> float:
        spot = Box(beyond_x, beyond_y, 0, 0)
        return 0 if any(other.holds(spot) for other in others) else BLEED

    left, right = box.x - reach(box.x - 1, y), box.right + reach(box.right + 1, y)
    top, bottom = box.y - reach(x, box.y - 1), box.bottom + reach(x, box.bottom + 1)
    return Box(left, top, right - left, bottom - top)


def fold_ticks(piece: BoxPiece) -> Outline:
    """Put a tick in line with each end of each fold, so that a ruler can be laid between them."""
    near, far = _TICK
    ticks: list[Outline] = []
    for line in _folds(piece):
        across, down = (1, 0) if line.width else (0, 1)
        for (x, y), direction in ((line.corners[0], -1), (line.corners[2], 1)):
            ends = (
                (x + direction * across * out, y + direction * down * out) for out in (near, far)
            )
            ticks.append(polyline(*ends))
    return sum(ticks, ())


def _folds(piece: BoxPiece) -> Iterator[Box]:
    """Yield each fold as a box of no width or no height, extended along any cut in line with it."""
    panels, whole = piece.panels, piece.bounds
    for x in (panels[name].right for name in WALLS if name in panels):
        beside = (b for b in panels.values() if min(abs(b.x - x), abs(b.right - x)) < _IN_LINE)
        yield Box.around((x, y) for box in beside for y in (box.y, box.bottom))
    for y in (panels["glue"].y, panels["glue"].bottom):
        yield Box(whole.x, y, whole.width, 0)
    if lid := panels.get("lid"):
        yield lid._replace(height=0)
    if base := panels.get("base"):
        yield base._replace(y=base.bottom, height=0)
