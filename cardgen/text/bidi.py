"""The order of mixed left-to-right and right-to-left text.

These are the implicit rules of the Unicode Bidirectional Algorithm, named here by their numbers.
The libraries that have it are under the LGPL. Direction marks work; embeddings and isolates do not.
"""

import re
from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import TypeVar
from unicodedata import bidirectional

T = TypeVar("T")
# No earlier character runs from right to left.
_FROM_HEBREW_ON = re.compile("[^\0-\u058f]")
_BRACKETS = {"(": ")", "[": "]", "{": "}"}
_SIDE = {"L": "L", "R": "R", "EN": "R", "AN": "R"}
_LEFT_TO_RIGHT_MARK, _RIGHT_TO_LEFT_MARKS = "\u200e", ("\u200f", "\u061c")
_LEFTWARD_SCRIPTS = {"adlm", "arab", "aran", "hebr", "nkoo", "rohg", "syrc", "thaa"}
_LEFTWARD_LANGUAGES = {
    *("ar", "ary", "arz", "ckb", "dv", "fa", "he", "iw", "ks", "nqo", "pnb", "prs", "ps", "sd"),
    *("syr", "ug", "ur", "yi", "ara", "fas", "heb", "urd", "arabic", "hebrew", "persian"),
}


def has_right_to_left(text: str) -> bool:
    if text.isascii() or not _FROM_HEBREW_ON.search(text):
        return False
    return not {"R", "AL"}.isdisjoint(map(bidirectional, text))


def is_right_to_left_language(code: str) -> bool:
    """Tell whether a language, such as he or pa-Arab, is written from right to left."""
    language, *subtags = code.strip().casefold().replace("_", "-").split("-")
    scripts = {subtag for subtag in subtags if len(subtag) == 4}
    return bool(scripts & _LEFTWARD_SCRIPTS) if scripts else language in _LEFTWARD_LANGUAGES


def runs_right_to_left(text: str) -> bool:
    """Guess a text's direction from most of its words, unless it opens with a direction mark.

    Its first letter would mislead where Hebrew opens with a Latin name. That only settles a tie.
    """
    if not has_right_to_left(text) or text.startswith(_LEFT_TO_RIGHT_MARK):
        return False
    if text.startswith(_RIGHT_TO_LEFT_MARKS):
        return True
    words = [has_right_to_left(word) for word in text.split() if any(map(str.isalpha, word))]
    if 2 * sum(words) != len(words):
        return 2 * sum(words) > len(words)
    return next(kind for kind in map(bidirectional, text) if kind in ("L", "R", "AL")) != "L"


def levels(text: str, right_to_left: bool | None = None) -> tuple[bool, list[int]]:
    """Return whether the paragraph runs right to left, and each character's embedding level.

    Odd levels run leftward. With no direction given, the first letter decides.
    """
    kinds = [bidirectional(char) for char in text]
    if right_to_left is None:
        right_to_left = next((k for k in kinds if k in ("L", "R", "AL")), "L") != "L"
    base = "R" if right_to_left else "L"
    kinds = _neutrals(_brackets(text, _weak(kinds, base), base), base)
    level = {"L": 0, "R": 1, "EN": 2, "AN": 2} if base == "L" else {"R": 1}
    return base == "R", [level.get(kind, 2) for kind in kinds]


def _weak(kinds: list[str], base: str) -> list[str]:
    """Apply W1 to W7, to marks, digits and the signs that belong to numbers."""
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
    """Apply N0: both brackets of a pair face the same way."""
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
    """Apply N1 and N2: spaces and punctuation follow their neighbours, if those agree."""
    out: list[str] = []
    for decided, group in groupby(kinds, _SIDE.__contains__):
        run = list(group)
        end = len(out) + len(run)
        before = _SIDE[out[-1]] if out else base
        after = _SIDE.get(kinds[end]) if end < len(kinds) else base
        out += run if decided else [before if before == after else base] * len(run)
    return out


def visual_order(items: Sequence[T], item_levels: Sequence[int]) -> list[T]:
    """Apply L2, to put the items of one line in order from left to right."""
    pairs = list(zip(item_levels, items, strict=True))
    return [item for _, item in _reverse_from(1, _reverse_from(2, pairs))]


def _reverse_from(level: int, pairs: list[tuple[int, T]]) -> list[tuple[int, T]]:
    runs = ((deep, list(run)) for deep, run in groupby(pairs, lambda pair: pair[0] >= level))
    return [pair for deep, run in runs for pair in (reversed(run) if deep else run)]
