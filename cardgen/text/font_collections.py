"""Choose among the faces of a font collection, by language and by style."""

import re
from collections.abc import Sequence

from uharfbuzz import StyleTag

from cardgen.core.diagnostics import worded_error
from cardgen.core.phrases import listing
from cardgen.core.scene import Font

_FAMILY_NAME, _WHOLE_FAMILY_NAME = 1, 16
_REGULAR, _SEMIBOLD, _BOLD, _NORMAL_WIDTH = 400, 600, 700, 100
# Chinese characters have other shapes in each of these. A family's name often says whose.
_REGION_WORDS = {
    "ja": {"JP", "J", "JA"},
    "ko": {"KR", "K"},
    "zh-Hans": {"SC", "CN", "GB"},
    "zh-Hant": {"TC", "TW"},
    "zh-HK": {"HK", "HC", "MO"},
}
# A face with no such word may still list its code pages, in these bits of the OS/2 table.
_CODE_PAGE_BITS = {"ja": 17, "zh-Hans": 18, "ko": 19, "zh-Hant": 20, "zh-HK": 20}
_NEXT_BEST = {"zh-Hant": "zh-HK", "zh-HK": "zh-Hant"}
_KANA, _HANGUL = re.compile("[\u3041-\u3096\u30a1-\u30fa]"), re.compile("[\uac00-\ud7a3]")
_HAN = re.compile("[\u4e00-\u9fff]")
_NATIONAL_SETS = {"ja": "shift_jis", "zh-Hans": "gb2312", "zh-Hant": "big5"}


def is_han_language(language: str) -> bool:
    return language.casefold().partition("-")[0] in ("ja", "ko", "zh", "yue")


def han_region(language: str, text: str) -> str:
    """Tell whose shapes Chinese characters should have. `text` settles what `language` does not."""
    first, *subtags = language.casefold().split("-")
    if first in ("ja", "ko"):
        return first
    if first in ("zh", "yue"):
        if "hans" in subtags or subtags in (["cn"], ["sg"]):
            return "zh-Hans"
        if first == "yue" or {"hk", "mo"} & {*subtags}:
            return "zh-HK"
        if {"hant", "tw"} & {*subtags}:
            return "zh-Hant"
        return _fullest_set(text, ("zh-Hans", "zh-Hant"))
    if _KANA.search(text):
        return "ja"
    if _HANGUL.search(text):
        return "ko"
    return _fullest_set(text, tuple(_NATIONAL_SETS)) if _HAN.search(text) else ""


def _fullest_set(text: str, regions: Sequence[str]) -> str:
    """Find the region whose national character set has most of the text."""
    han = "".join(set(_HAN.findall(text)))
    return max(regions, key=lambda region: len(han.encode(_NATIONAL_SETS[region], "ignore")))


def numbered_face(faces: Sequence[Font], number: int, file: str) -> Font:
    if number >= len(faces):
        known = listing([f"#{face.index} for {face.name}" for face in faces], 12)
        raise worded_error(
            f"{file} has no face #{number}", f"Its faces count from 0. Write {known}."
        )
    return faces[number]


def face_for_region(faces: Sequence[Font], region: str) -> Font:
    """Find the first face that is made for the region, or else the first of all."""
    if not region:
        return faces[0]

    def fitness(face: Font) -> tuple[bool, bool, bool]:
        words = set(re.split(r"[\s_-]", _family(face)))
        named = (bool(words & _REGION_WORDS[r]) for r in (region, _NEXT_BEST.get(region, region)))
        code_pages = int.from_bytes(face.table("OS/2")[78:82])
        return next(named), next(named), bool(code_pages >> _CODE_PAGE_BITS[region] & 1)

    return max(faces, key=fitness)


def nearest_style(faces: Sequence[Font], like: Font, bold: bool, italic: bool) -> Font:
    """Find the face in the family of `like` that is nearest to a style."""

    def distance(face: Font) -> tuple[bool, float, float]:
        width, weight = map(face.harfbuzz.get_style_value, (StyleTag.WIDTH, StyleTag.WEIGHT))
        wanted = _BOLD if bold else _REGULAR
        return is_italic(face) != italic, abs(width - _NORMAL_WIDTH), abs(weight - wanted)

    return min((face for face in faces if _family(face) == _family(like)), key=distance)


def is_bold(face: Font) -> bool:
    return bool(face.harfbuzz.get_style_value(StyleTag.WEIGHT) >= _SEMIBOLD)


def is_italic(face: Font) -> bool:
    return any(map(face.harfbuzz.get_style_value, (StyleTag.ITALIC, StyleTag.SLANT_ANGLE)))


def _family(face: Font) -> str:
    name = face.harfbuzz.face.get_name
    return str(name(_WHOLE_FAMILY_NAME) or name(_FAMILY_NAME) or "")
