"""A game's colours, fonts and named pictures, as the page offers them."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

from cardgen.core.colors import BLACK
from cardgen.core.diagnostics import InputError
from cardgen.core.geometry import Box
from cardgen.core.scene import Gradient
from cardgen.editor.views.game_view import GameView
from cardgen.editor.views.layers import Layer
from cardgen.game.model import Game
from cardgen.game.rows import Row
from cardgen.game.schema.game_file import Family, FontChoice
from cardgen.host.bundled import font_families
from cardgen.host.folder import font_files
from cardgen.render.png import png_bytes

COLOR_SETTINGS = ("color", "fill", "stroke", "tint")


def colors_on(live: GameView, elements: Iterable[Layer]) -> list[str]:
    """The theme's colours that these are drawn with, also by way of other colours."""
    traces = (copy.trace for element in elements for copy in element.copies)
    texts, theme, found = set[str](), live.game.theme.colors, set[str]()
    for trace in traces:
        for key in trace.node.written.keys() & COLOR_SETTINGS:
            written = trace.node.written[key]
            with suppress(InputError):
                stops = written.get("stops") if isinstance(written, dict) else written
                texts.add(trace.reader.with_values(str(stops)))
    while more := {*re.findall(r"[\w-]+", " ".join(texts).casefold())} & theme.keys() - found:
        found |= more
        texts = {str(theme[name]) for name in more}
    return [name for name in theme if name in found]


def colors_of(live: GameView) -> Iterator[dict[str, Any]]:
    """`shades` has one colour, or those of a gradient. A faulty colour has none."""
    for name, value in live.game.theme.colors.items():
        try:
            paint = live.resources.palette.paint(name, Box(0, 0, 1, 1), Row({}))
        except InputError:
            paint = None
        shades = [color for _, color in paint.stops] if isinstance(paint, Gradient) else [paint]
        yield {
            "name": name,
            "written": value if isinstance(value, str) else "",
            "shades": [shade.hex for shade in shades if shade],
        }


def fonts_of(game: Game) -> dict[str, Any]:
    """The families of signs have no letters to set a card in."""
    families = [name for name in font_families() if not name.startswith("Noto")]
    return {
        "fonts": {role: _font_name(choice) for role, choice in game.theme.fonts.items()},
        "families": [*families, *font_files(game.root)],
    }


def _font_name(choice: FontChoice) -> str:
    first = next(iter(choice), "") if isinstance(choice, tuple) else choice
    return first.regular if isinstance(first, Family) else first


def art_picture(live: GameView, source: str, pixels: int) -> bytes:
    """Always as pixels, so that no SVG of a user's reaches the page."""
    picture = live.resources.pictures.get(source)
    image = picture.pixels(picture.fitted(Box(0, 0, pixels, pixels)), 1, BLACK)
    image.thumbnail((pixels, pixels))
    return png_bytes(image)
