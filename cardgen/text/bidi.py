"""The order of mixed left-to-right and right-to-left text.

These are the implicit rules of the Unicode Bidirectional Algorithm, named here by their numbers.
The libraries that have it are under the LGPL. Direction marks work; embeddings and isolates do not.
"""

from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import TypeVar
from unicodedata import bidirectional

T = TypeVar("T")
_BRACKETS = {"(": ")", "[": "]", "{": "}"}
_SIDE = {"L": "L", "R": "R", "EN": "R", "AN": "R"}


def has_right_to_left(text: str) -> bool:
    return not text.isascii() and not {"R", "AL"}.isdisjoint(map(bidirectional, text))


def levels(text: str) -> tuple[bool, list[int]]:
    """Whether the paragraph runs right to left, and each character's level: odd runs leftward."""
    kinds = [bidirectional(char) for char in text]
    base = "L" if next((k for k in kinds if k in ("L", "R", "AL")), "L") == "L" else "R"
    kinds = _neutrals(_brackets(text, _weak(kinds, base), base), base)
    level = {"L": 0, "R": 1, "EN": 2, "AN": 2} if base == "L" else {"R": 1}
    return base == "R", [level.get(kind, 2) for kind in kinds]


def _weak(kinds: list[str], base: str) -> list[str]:
    """W1 to W7: marks, digits, and the signs that belong to numbers."""
    out: list[str] = []
    strong, after = base, []
    for kind in kinds:
        if kind in ("NSM", "BN"):
            kind = out[-1] if out else base
        elif kind in ("L", "R", "AL"):
            strong = kind
        after.append(strong)
        out.append("AN" if (kind, strong) == ("EN", "AL") else "R" if kind == "AL" else kind)
    for i in range(1, len(out) - 1):
        if out[i - 1] == out[i + 1] and (out[i], out[i - 1]) in (
            ("ES", "EN"),
            ("CS", "EN"),
            ("CS", "AN"),
        ):
            out[i] = out[i - 1]
    for order in (range(len(out)), range(len(out) - 1, -1, -1)):
        for previous, i in pairwise(order):
            if (out[previous], out[i]) == ("EN", "ET"):
                out[i] = "EN"
    return ["L" if pair == ("EN", "L") else pair[0] for pair in zip(out, after, strict=True)]


def _brackets(text: str, kinds: list[str], base: str) -> list[str]:
    """N0: both brackets of a pair face the same way."""
    kinds, opened, pairs = list(kinds), list[int](), []
    for i, char in enumerate(text):
        if char in _BRACKETS:
            opened.append(i)
        elif opened and char == _BRACKETS[text[opened[-1]]]:
            pairs.append((opened.pop(), i))
    for start, end in sorted(pairs):
        inside = {_SIDE[kind] for kind in kinds[start:end] if kind in _SIDE}
        before = next((_SIDE[kind] for kind in reversed(kinds[:start]) if kind in _SIDE), base)
        if inside:
            kinds[start] = kinds[end] = base if base in inside else before
    return kinds


def _neutrals(kinds: list[str], base: str) -> list[str]:
    """N1 and N2: spaces and punctuation follow their neighbours, if those agree."""
    out: list[str] = []
    for decided, group in groupby(kinds, _SIDE.__contains__):
        run = list(group)
        end = len(out) + len(run)
        before = _SIDE[out[-1]] if out else base
        after = _SIDE.get(kinds[end]) if end < len(kinds) else base
        out += run if decided else [before if before == after else base] * len(run)
    return out


def visual_order(items: Sequence[T], item_levels: Sequence[int]) -> list[T]:
    """L2: one line's items, from left to right."""
    pairs = list(zip(item_levels, items, strict=True))
    return [item for _, item in _reverse_from(1, _reverse_from(2, pairs))]


def _reverse_from(level: int, pairs: list[tuple[int, T]]) -> list[tuple[int, T]]:
    runs = ((deep, list(run)) for deep, run in groupby(pairs, lambda pair: pair[0] >= level))
    return [pair for deep, run in runs for pair in (reversed(run) if deep else run)]
