"""The built-in pack: the pictographs of the bundled Noto fonts, drawn from their outlines."""

import unicodedata
from collections.abc import Iterator
from functools import cache
from typing import Any

from cardgen.core.file_names import slug
from cardgen.core.scene import Font
from cardgen.host import bundled
from cardgen.icons.model import BUILT_IN, Icon, Pack

_CHOICE = bundled.ASSETS / "icons" / "noto.toml"
# The blank round a glyph, as a share of its longer side.
_MARGIN = 0.03


@cache
def noto_pack() -> Pack:
    icons: dict[str, Icon] = {}
    for character, font in _fonts_by_character().items():
        if names := _names(character):
            key, author = slug(names[0]), font["author"]
            icons.setdefault(key, Icon(BUILT_IN, key, names[0], author, names[1:], character))
    return Pack(BUILT_IN, "Noto", tuple(icons.values()), _svg, licence="SIL Open Font License 1.1")


@cache
def _fonts_by_character() -> dict[str, dict[str, Any]]:
    found: dict[str, dict[str, Any]] = {}
    for font in bundled.read_toml(_CHOICE)["fonts"]:
        usable = set(_font(font["file"]).face.unicodes) - set(_code_points(font.get("except", "")))
        for code in filter(usable.__contains__, _code_points(font["ranges"])):
            found.setdefault(chr(code), font)
    return found


def _code_points(ranges: str) -> Iterator[int]:
    for each in ranges.split():
        first, _, last = each.partition("-")
        yield from range(int(first, 16), int(last or first, 16) + 1)


@cache
def _font(file: str) -> Any:
    return Font(file, bundled.read_bytes(bundled.FONTS / file)).harfbuzz


def _names(character: str) -> tuple[str, ...]:
    """An emoji's short name comes first: the formal name of the kitchen knife is "hocho"."""
    from emoji import EMOJI_DATA

    short = EMOJI_DATA.get(character, {}).get("en", "").strip(":").replace("_", " ")
    formal = unicodedata.name(character, "")
    return tuple(dict.fromkeys(name.lower() for name in (short, formal) if name))


def _svg(icon: Icon) -> bytes:
    from fontTools.pens.svgPathPen import SVGPathPen
    from fontTools.pens.transformPen import TransformPen

    font = _font(_fonts_by_character()[icon.character]["file"])
    glyph = font.get_nominal_glyph(ord(icon.character))
    left, top, width, downwards = font.get_glyph_extents(glyph)
    side = round(max(width, -downwards) * (1 + 2 * _MARGIN))
    shift = (side - width) // 2 - left, (side + downwards) // 2 + top
    pen = SVGPathPen(None, ntos="{:g}".format)
    font.draw_glyph_with_pen(glyph, TransformPen(pen, (1, 0, 0, -1, *shift)))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {side} {side}">'
        f'<path fill="currentColor" d="{pen.getCommands()}"/></svg>'
    ).encode()
