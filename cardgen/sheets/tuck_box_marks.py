"""Where a tuck box's art may run to, and where its folds are marked."""

from collections.abc import Iterator

from cardgen.geometry import Box, Outline, polyline
from cardgen.sheets.tuck_box import FACES, WALLS, BoxPiece

BLEED = 2.0
# How far a tick starts and ends from the pattern. A slip of the knife leaves none of it on a face.
_TICK = (0.7, 3.7)
# A tuck is set in by a little less than this from its lid's edge.
_IN_LINE = 0.6


def art_area(piece: BoxPiece, face: str) -> Box:
    """The face, with bleed at each edge where no other face joins it."""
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
    """One in line with each end of each fold, so that a ruler can be laid between them."""
    near, far = _TICK
    ticks: list[Outline] = []
    for line in _folds(piece):
        across, down = (1, 0) if line.width else (0, 1)
        for (x, y), way in ((line.corners[0], -1), (line.corners[2], 1)):
            ends = ((x + way * across * out, y + way * down * out) for out in (near, far))
            ticks.append(polyline(*ends))
    return sum(ticks, ())


def _folds(piece: BoxPiece) -> Iterator[Box]:
    """As boxes with no width or no height, each drawn out along any cut that is in line with it."""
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
