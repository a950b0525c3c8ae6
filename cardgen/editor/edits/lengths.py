"""Change a length as it is written, keeping its percentage, its unit and its placeholders."""

import re

from cardgen.core.units import length

_NUMBER = r"[0-9]+\.?[0-9]*|\.[0-9]+"
_FIXED = re.compile(rf"(?:^|\s*([+−-]))\s*(-?(?:{_NUMBER}))\s*(mm|cm|in|pt|px)\b", re.IGNORECASE)
_PERCENT = re.compile(rf"\s*(-?(?:{_NUMBER}))\s*%\s*")
_DECIMALS = {"mm": 2, "cm": 3, "in": 3, "pt": 2, "px": 1}
# Less than this, in millimetres, is no change.
SLIGHT = 0.005


def in_millimetres(value: float) -> str:
    return f"{_plain(value, 2)}mm" if abs(value) >= SLIGHT else "0"


def shifted(written: object, by: float, whole: float) -> object:
    """`whole` is what its percentage is of."""
    text = str(written)
    if abs(by) < SLIGHT:
        return written
    if share := _PERCENT.fullmatch(text):
        if whole > 0 and float(share[1]) not in (50, 100):
            return f"{_plain(float(share[1]) + 100 * by / whole, 2)}%"
    elif re.fullmatch(r"\s*[0.]+\s*", text):
        return in_millimetres(by)
    terms = [term for term in _FIXED.finditer(text) if "}" not in text[term.end() :].split("{")[0]]
    if not terms:
        return text + _as_term(by, "mm")
    term, unit = terms[-1], terms[-1][3].lower()
    value = float(term[2]) * (-1 if term[1] in ("-", "−") else 1) + by / length(f"1{unit}")
    before, after = text[: term.start()], text[term.end() :]
    own = _as_term(value, unit) if before else f"{_plain(value, _DECIMALS[unit])}{unit}"
    return before + own + after


def _as_term(value: float, unit: str) -> str:
    amount = _plain(abs(value), _DECIMALS[unit])
    return "" if amount == "0" else f" {'-' if value < 0 else '+'} {amount}{unit}"


def _plain(value: float, decimals: int) -> str:
    return f"{round(value, decimals) + 0:g}"
