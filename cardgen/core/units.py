"""Lengths, in millimetres, and plain numbers."""

import math
import re
from functools import lru_cache

from cardgen.core import limits
from cardgen.core.diagnostics import worded_error

INCH = 25.4
POINT = INCH / 72
PIXEL = INCH / 300
_MILLIMETRES = {"mm": 1.0, "cm": 10.0, "in": INCH, "pt": POINT, "px": PIXEL}
_TERM = re.compile(r"([+-]?) ?([+-]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)) ?(mm|cm|in|pt|px|%|) ?")


@lru_cache(maxsize=4096)
def length(text: str, whole: float | None = None) -> float:
    """Read a sum such as "100% - 4mm", where 100% is `whole`."""
    fixed, share = _terms(text)
    if share and whole is None:
        raise worded_error(
            f'"{text}" is a percentage of nothing', "Give it in mm, cm, in, pt or px."
        )
    total = fixed + share * (whole or 0)
    if not abs(total) <= limits.LENGTH_MM:
        raise worded_error(f'"{text}" is longer than {limits.LENGTH_MM:,} mm', "Check its unit.")
    return total


def _terms(text: str) -> tuple[float, float]:
    tidy = " ".join(text.lower().replace("−", "-").split())
    fixed, share, position = 0.0, 0.0, 0
    while position < len(tidy) or not position:
        term = _TERM.match(tidy, position)
        if not term or (position and not term[1]):
            raise worded_error(
                f'"{text}" is not a length', 'Write it like "4.5mm" or "100% - 4mm".'
            )
        value = float(term[2]) * (-1 if term[1] == "-" else 1)
        if term[3] == "%":
            share += value / 100
        elif term[3]:
            fixed += value * _MILLIMETRES[term[3]]
        elif value:
            if "," in text:
                raise worded_error(f'"{text}" has a comma', "Write decimals with a point.")
            raise worded_error(
                f'"{text}" lacks a unit', "Add mm, cm, in or %, or pt for a size of type."
            )
        position = term.end()
    return fixed, share


@lru_cache(maxsize=4096)
def number(text: str, lowest: float = -1e6, highest: float = 1e6) -> float:
    """Read a plain number, or a percentage as a fraction."""
    try:
        value = float(text.strip().removesuffix("%")) / (100 if "%" in text else 1)
    except ValueError:
        value = math.nan
    if math.isnan(value):
        raise worded_error(f'"{text}" is not a number', "Write it like 12 or 0.5.")
    if not lowest <= value <= highest:
        raise worded_error(
            f"{text} is out of range", f"Use a number from {lowest:g} to {highest:g}."
        )
    return value
