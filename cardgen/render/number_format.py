"""Numbers as PDF and SVG write them."""

from collections.abc import Iterable
from functools import lru_cache


@lru_cache(maxsize=8192)  # Cards repeat their coordinates, and a hit takes a fifth of the time.
def format_number(value: float, places: int = 3) -> str:
    text = f"{value:.{places}f}".rstrip("0").rstrip(".")
    return "0" if text == "-0" else text


def format_numbers(values: Iterable[float], places: int = 3) -> str:
    return " ".join([format_number(value, places) for value in values])
