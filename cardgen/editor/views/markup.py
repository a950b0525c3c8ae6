"""Describe the game's pictures and styles one at a time, and draw a sample of some markup."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from cardgen.core.diagnostics import InputError
from cardgen.core.messages import Message
from cardgen.core.units import INCH
from cardgen.editor.loaded.loaded_game import LoadedGameView
from cardgen.editor.loaded.name_mentions import PictureMentions, Rewrites, style_rewrites
from cardgen.editor.loaded.picture_names import file_behind, parts_of
from cardgen.game.element_tree import ElementNode, Layout
from cardgen.game.model import Card
from cardgen.game.rows import Row
from cardgen.game.sizes import card_size
from cardgen.host.confined_files import find
from cardgen.layout.cards.sides import SideLayoutEngine, surface_for
from cardgen.layout.elements.text import TextElement
from cardgen.proof.drawn_deck import side_scene
from cardgen.render.pixels import png_bytes, rasterize

_SAMPLE_SIZE = "50x10mm"
_SAMPLE_STYLE = {"type": "text", "size": "12pt", "min_size": "5pt", "valign": "middle"}
_SAMPLE_LETTERS = 300
# Any name will do to find the texts that a new one would change, if no text can have it already.
_NO_NAME = "\0"


def describe_picture(view: LoadedGameView, name: str) -> dict[str, Any]:
    """Say what uses a picture from [art], and list the parts of its file."""
    mentions, parts, is_icon = PictureMentions(view, name), [], False
    with suppress(InputError):  # Preflight reports a file that cannot be read.
        parts = parts_of(find(view.game.root, file_behind(view.game, name).partition("#")[0]))
        is_icon = view.resources.pictures.is_icon(name)
    uses = _describe_uses(mentions.rewrites(_NO_NAME), mentions.fixed_uses())
    return {"uses": uses, "parts": parts, "isIcon": is_icon}


def describe_style(view: LoadedGameView, name: str) -> dict[str, Any]:
    return {"uses": _describe_uses(style_rewrites(view, name, None), ())}


def _describe_uses(rewrites: Rewrites, cards: Iterable[Card | None]) -> list[str]:
    names: dict[str, dict[str, None]] = defaultdict(dict)
    for card in cards:
        names["card" if card else "setting"][card.name[:40] if card else "layouts"] = None
    for each, _ in rewrites:
        names[each.owner if each.name else "default"][each.name[:40]] = None
    return [
        Message("name-used-by", owner=o, names=list(n)).text("studio") for o, n in names.items()
    ]


def draw_sample(view: LoadedGameView, text: str, pixels: int) -> bytes:
    """Return a PNG of a line of markup, as a cell would print it on white."""
    box, color = ["1mm", "0", "100% - 2mm", "100%"], "ink" in view.game.theme.colors
    settings = {
        "text": "{sample}",
        "markup": True,
        "box": box,
        "color": "ink" if color else "black",
    }
    spec, origin = TextElement.model_validate(_SAMPLE_STYLE | settings), view.game.origin
    columns = ("sample",)
    node = ElementNode(spec, origin, {}, own_columns=frozenset(columns), columns=columns)
    size, tables = card_size(_SAMPLE_SIZE), view.repeat_tables(view.game.dealt_deck)
    surface, layouts = surface_for(size, (), 0, 0), {"sample": Layout(origin, (node,))}
    engine = SideLayoutEngine(layouts, surface, view.resources, tables)
    side = engine.elements("sample", Row({"sample": text[:_SAMPLE_LETTERS]}))
    return png_bytes(rasterize([side_scene(side.art, size, 0)], pixels / size.width * INCH)[0])
