"""Parse lengths, into millimetres, and plain numbers."""

import math
import re
from fractions import Fraction
from functools import lru_cache

from cardgen.core import limits
from cardgen.core.diagnostics import InputError

INCH = 25.4
POINT = INCH / 72
PIXEL = INCH / 300
_MILLIMETRES = {"mm": 1.0, "cm": 10.0, "in": INCH, "pt": POINT, "px": PIXEL}
_TERM = re.compile(r"([+-]?) ?([+-]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)) ?(mm|cm|in|pt|px|%|) ?")
# A sign and a currency in either order, then the digits with their marks, an exponent and a unit.
_TYPED_NUMBER = re.compile(
    r"(?:[$€£¥] ?)?([+-]?) ?[$€£¥]?([\d.,][\d.,' ]*?)([eE][+-]?\d{1,2})? ?([%$€£¥]?)"
)
_THOUSANDS = re.compile(r"(?!0)\d{1,3}([.,' ])\d{3}(?:\1\d{3})*(?!\1)(?:[.,]\d+)?")
_DECIMAL = re.compile(r"\d*[.,]?\d+")
_PLAIN_MARKS = str.maketrans("−–’", "--'")
_LONGEST_NUMBER = 40


# Every card of a deck asks for the same few lengths.
@lru_cache(maxsize=4096)
def length(text: str, whole: float | None = None) -> float:
    """Read a sum such as "100% - 4mm", where 100% is `whole`."""
    fixed, share = _sum_terms(text)
    if share and whole is None:
        raise InputError("length-percentage", value=text)
    total = fixed + share * (whole or 0)
    if not abs(total) <= limits.LENGTH_MM:
        raise InputError("length-too-long", value=text, limit=limits.LENGTH_MM)
    return total


def _sum_terms(text: str) -> tuple[float, float]:
    """Return the millimetres in a sum, and its percentages as a fraction."""
    tidy = " ".join(text.lower().replace("−", "-").split())
    fixed, share, position = 0.0, 0.0, 0
    while position < len(tidy) or not position:
        term = _TERM.match(tidy, position)
        if not term or (position and not term[1]):
            raise InputError("length-invalid", value=text)
        value = float(term[2]) * (-1 if term[1] == "-" else 1)
        if term[3] == "%":
            share += value / 100
        elif term[3]:
            fixed += value * _MILLIMETRES[term[3]]
        elif value:
            raise InputError("length-has-comma" if "," in text else "length-lacks-unit", value=text)
        position = term.end()
    return fixed, share


def number(text: str, lowest: float = -1e6, highest: float = 1e6) -> float:
    """Read a plain number, or a percentage as a fraction."""
    try:
        value = float(text.strip().removesuffix("%")) / (100 if "%" in text else 1)
    except ValueError:
        value = math.nan
    if math.isnan(value):
        raise InputError("number-invalid", value=text)
    if not lowest <= value <= highest:
        raise InputError("number-out-of-range", value=text, lowest=lowest, highest=highest)
    return value


def exact_number(text: str) -> Fraction | None:
    """Read a number as people type it, such as +2, −1, 1,5, 1,000, $3 or 50%, or return None.

    A lone point is a decimal point. So is a lone comma, unless it could be marking thousands.
    """
    tidy = " ".join(text.translate(_PLAIN_MARKS).split())
    if len(tidy) > _LONGEST_NUMBER or not (found := _TYPED_NUMBER.fullmatch(tidy)):
        return None
    sign, digits, exponent, unit = found.groups("")
    grouped = _THOUSANDS.fullmatch(digits)
    if grouped and not digits.replace(".", "", 1).isdecimal():
        digits = digits.replace(grouped[1], "")
    if not _DECIMAL.fullmatch(digits):
        return None
    return Fraction(sign + digits.replace(",", ".") + exponent) / (100 if unit == "%" else 1)
