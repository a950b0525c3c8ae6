"""Card outlines as a DXF R2010 drawing, which says that it is in millimetres.

That version wants some tables, blocks and dictionaries even where they are empty.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import count

from cardgen.core.geometry import Box
from cardgen.core.shapes.card_shape import CardShape, CircularCut, CutPath, CutVertex
from cardgen.render.number_format import format_number

Tag = tuple[int, str | float]
Tags = Iterator[Tag]

_R2010, _MILLIMETRES, _METRIC = "AC1024", 4, 1
_RED, _BLUE, _BLACK = 1, 5, 7
# Every object has a handle. These are referred to, and the others are counted from _FIRST_FREE.
_NO_OWNER, _MODEL, _PAPER, _ROOT, _GROUPS, _FIRST_FREE = "0", "1", "2", "3", "4", 16
_SPACES = {"*Model_Space": _MODEL, "*Paper_Space": _PAPER}
_SOLID: tuple[Tag, ...] = (3, ""), (72, 65), (73, 0), (40, 0)
# Each table's class of record, and its records by name.
_TABLES: dict[str, tuple[str, dict[str, tuple[Tag, ...]]]] = {
    "VPORT": ("Viewport", {}),
    "LTYPE": ("Linetype", dict.fromkeys(("ByBlock", "ByLayer", "Continuous"), _SOLID)),
    "LAYER": (
        "Layer",
        {
            name: ((62, color), (6, "Continuous"))
            for name, color in {"0": _BLACK, "FRAME": _BLUE, "CUT": _RED}.items()
        },
    ),
    "STYLE": ("TextStyle", {"Standard": ((40, 0), (41, 1), (3, "txt"))}),
    "VIEW": ("View", {}),
    "UCS": ("UCS", {}),
    "APPID": ("RegApp", {"ACAD": ()}),
    "DIMSTYLE": ("DimStyle", {"Standard": ()}),
    "BLOCK_RECORD": ("Block", dict.fromkeys(_SPACES, ())),
}


def write_dxf(frame: Box, cards: Sequence[Box], shape: CardShape) -> bytes:
    handles = (f"{number:X}" for number in count(_FIRST_FREE))
    paths: list[tuple[str, CutPath]] = [("FRAME", [CutVertex(corner) for corner in frame.corners])]
    # In a DXF, y points up.
    paths += [
        ("CUT", shape.cut_path(card._replace(y=frame.height - card.bottom))) for card in cards
    ]
    sections = {
        "CLASSES": [],
        "TABLES": [tag for name in _TABLES for tag in _table(name, handles)],
        "BLOCKS": [tag for name in _SPACES for tag in _block(name, handles)],
        "ENTITIES": [tag for layer, path in paths for tag in _entity(layer, path, next(handles))],
        "OBJECTS": list(_dictionaries()),
    }
    tags: list[Tag] = []
    for name, inner in {"HEADER": list(_header(next(handles))), **sections}.items():
        tags += [(0, "SECTION"), (2, name), *inner, (0, "ENDSEC")]
    return "".join(map(_line, [*tags, (0, "EOF")])).encode()


def _line(tag: Tag) -> str:
    code, value = tag
    return f"{code}\n{value if isinstance(value, str) else format_number(value, 5)}\n"


def _header(next_handle: str) -> Tags:
    yield from ((9, "$ACADVER"), (1, _R2010), (9, "$HANDSEED"), (5, next_handle))
    yield from ((9, "$INSUNITS"), (70, _MILLIMETRES), (9, "$MEASUREMENT"), (70, _METRIC))


def _table(kind: str, handles: Iterator[str]) -> Tags:
    (record_class, records), table = _TABLES[kind], next(handles)
    yield from ((0, "TABLE"), (2, kind), (5, table), (330, _NO_OWNER))
    yield from ((100, "AcDbSymbolTable"), (70, len(records)))
    if kind == "DIMSTYLE":
        yield 100, "AcDbDimStyleTable"
    for name, own_tags in records.items():
        handle = 105 if kind == "DIMSTYLE" else 5, _SPACES.get(name) or next(handles)
        yield from ((0, kind), handle, (330, table), (100, "AcDbSymbolTableRecord"))
        yield from ((100, f"AcDb{record_class}TableRecord"), (2, name), (70, 0))
        yield from own_tags
    yield 0, "ENDTAB"


def _block(name: str, handles: Iterator[str]) -> Tags:
    yield from _entity_start("BLOCK", "BlockBegin", "0", next(handles), _SPACES[name])
    yield from ((2, name), (70, 0), (10, 0), (20, 0), (30, 0), (3, name), (1, ""))
    yield from _entity_start("ENDBLK", "BlockEnd", "0", next(handles), _SPACES[name])


def _entity(layer: str, path: CutPath, handle: str) -> Tags:
    if isinstance(path, CircularCut):
        x, y = path.centre
        yield from _entity_start("CIRCLE", "Circle", layer, handle, _MODEL)
        yield from ((10, x), (20, y), (40, path.radius))
        return
    yield from _entity_start("LWPOLYLINE", "Polyline", layer, handle, _MODEL)
    yield from ((90, len(path)), (70, 1))
    for (x, y), bend in path:
        yield from ((10, x), (20, y), (42, math.tan(math.radians(bend) / 4)))


def _entity_start(kind: str, subclass: str, layer: str, handle: str, owner: str) -> Tags:
    yield from ((0, kind), (5, handle), (330, owner), (100, "AcDbEntity"), (8, layer))
    yield 100, f"AcDb{subclass}"


def _dictionaries() -> Tags:
    yield from ((0, "DICTIONARY"), (5, _ROOT), (330, _NO_OWNER), (100, "AcDbDictionary"))
    yield from ((3, "ACAD_GROUP"), (350, _GROUPS))
    yield from ((0, "DICTIONARY"), (5, _GROUPS), (330, _ROOT), (100, "AcDbDictionary"))
