"""The places that every card design has for a table's columns."""

from typing import Literal

Place = Literal[
    "name",
    "cost",
    "picture",
    "symbol",
    "type",
    "tag",
    "text",
    "flavour",
    "number",
    "answer",
    "serial",
    "note",
    "color",
]
# How many columns a design has room for in a place, where that is more than one.
_CAPACITY: dict[Place, int] = {"cost": 5, "tag": 3, "text": 5, "number": 6}


def capacity(place: Place) -> int:
    return _CAPACITY.get(place, 1)
