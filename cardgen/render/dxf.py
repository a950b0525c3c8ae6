"""Card outlines as a DXF R12 drawing in millimetres, which every cutter program reads."""

import math
from collections.abc import Iterator, Sequence

from cardgen.card_shapes.card_shape import CardShape, CutPath, Ring, Vertex
from cardgen.geometry import Box
from cardgen.render.number_format import short

Tags = Iterator[tuple[int, str | float]]
_MILLIMETRES = 4


def write_dxf(frame: Box, cards: Sequence[Box], shape: CardShape) -> bytes:
    lines = (
        f"{code}\n{value if isinstance(value, str) else short(value, 5)}\n"
        for code, value in _drawing(frame, cards, shape)
    )
    return "".join(lines).encode()


def _drawing(frame: Box, cards: Sequence[Box], shape: CardShape) -> Tags:
    yield from ((0, "SECTION"), (2, "HEADER"), (9, "$ACADVER"), (1, "AC1009"))
    yield from ((9, "$INSUNITS"), (70, _MILLIMETRES), (0, "ENDSEC"))
    yield from ((0, "SECTION"), (2, "ENTITIES"))
    yield from _entity("FRAME", [Vertex(corner) for corner in frame.corners])
    for card in cards:
        y_up = card._replace(y=frame.height - card.bottom)
        yield from _entity("CUT", shape.cut_path(y_up))
    yield from ((0, "ENDSEC"), (0, "EOF"))


def _entity(layer: str, path: CutPath) -> Tags:
    if isinstance(path, Ring):
        x, y = path.centre
        yield from ((0, "CIRCLE"), (8, layer), (10, x), (20, y), (40, path.radius))
        return
    yield from ((0, "POLYLINE"), (8, layer), (66, 1), (10, 0), (20, 0), (70, 1))
    for (x, y), bend in path:
        bulge = math.tan(math.radians(bend) / 4)
        yield from ((0, "VERTEX"), (8, layer), (10, x), (20, y), (42, bulge))
    yield from ((0, "SEQEND"), (8, layer))
