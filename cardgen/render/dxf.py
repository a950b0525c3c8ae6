"""Card outlines as a DXF R12 drawing in millimetres, which every cutter program reads."""

import math
from collections.abc import Iterator, Sequence

from cardgen.geometry import CORNER_RADIUS, Box
from cardgen.render.number_format import short

Tags = Iterator[tuple[int, str | float]]
_MILLIMETRES = 4
# How DXF states that a segment is a quarter circle.
_QUARTER = math.tan(math.pi / 8)


def write_dxf(frame: Box, cards: Sequence[Box], round: bool) -> bytes:
    lines = (
        f"{code}\n{value if isinstance(value, str) else short(value, 5)}\n"
        for code, value in _drawing(frame, cards, round)
    )
    return "".join(lines).encode()


def _drawing(frame: Box, cards: Sequence[Box], round: bool) -> Tags:
    yield from ((0, "SECTION"), (2, "HEADER"), (9, "$ACADVER"), (1, "AC1009"))
    yield from (
        (9, "$INSUNITS"),
        (70, _MILLIMETRES),
        (0, "ENDSEC"),
        (0, "SECTION"),
        (2, "ENTITIES"),
    )
    yield from _polyline("FRAME", [(x, y, 0) for x, y in frame.corners])
    for card in cards:
        box = card._replace(y=frame.height - card.bottom)  # In DXF, y points up.
        if round:
            x, y = box.centre
            yield from ((0, "CIRCLE"), (8, "CUT"), (10, x), (20, y), (40, box.width / 2))
        else:
            yield from _polyline("CUT", _rounded(box))
    yield from ((0, "ENDSEC"), (0, "EOF"))


def _rounded(box: Box) -> list[tuple[float, float, float]]:
    r, (left, low), (right, high) = CORNER_RADIUS, box.corners[0], box.corners[2]
    return [
        *((right - r, low, _QUARTER), (right, low + r, 0)),
        *((right, high - r, _QUARTER), (right - r, high, 0)),
        *((left + r, high, _QUARTER), (left, high - r, 0)),
        *((left, low + r, _QUARTER), (left + r, low, 0)),
    ]


def _polyline(layer: str, points: Sequence[tuple[float, float, float]]) -> Tags:
    yield from ((0, "POLYLINE"), (8, layer), (66, 1), (10, 0), (20, 0), (70, 1))
    for x, y, bulge in points:
        yield from ((0, "VERTEX"), (8, layer), (10, x), (20, y), (42, bulge))
    yield from ((0, "SEQEND"), (8, layer))
