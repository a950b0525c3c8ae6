"""Numbers as PDF and SVG write them."""

from collections.abc import Iterable
from functools import lru_cache


@lru_cache(maxsize=8192)
def short(value: float, places: int = 3) -> str:
    text = f"{value:.{places}f}".rstrip("0").rstrip(".")
    return "0" if text == "-0" else text


def spaced(values: Iterable[float], places: int = 3) -> str:
    return " ".join([short(value, places) for value in values])
