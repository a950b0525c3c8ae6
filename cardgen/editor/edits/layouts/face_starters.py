"""The first layout of each face, made to look as cardgen draws that face unaided.

Those drawings are in printing/box/faces.py and rulesheet/layout/page_furniture.py.
"""

from dataclasses import replace
from typing import Any

from PIL import ImageChops

from cardgen.core.scene import Scene
from cardgen.core.shapes.rectangle import RECTANGLE
from cardgen.core.units import POINT
from cardgen.game.model import Game
from cardgen.host.bundled import FALLBACK_FONT
from cardgen.printing.box.box_colors import box_colors
from cardgen.printing.box.dieline import BoxInterior
from cardgen.printing.box.tuck_box import TuckBox
from cardgen.proof.card_pictures import CARD_BACK, CARD_FAN, CARD_FRONT
from cardgen.proof.game_proof import draw_layout
from cardgen.render.pixels import rasterize
from cardgen.rulesheet.blocks import Rulesheet
from cardgen.rulesheet.layout.page_furniture import MASTHEAD_WIDTH

Table = dict[str, Any]

_SMALLEST = "4pt"
_BOX_TITLE = {"font": "display", "tracking": 0.08}
# Two faces look alike if under a share of their pixels are far apart, at a coarse resolution.
_MOST_CHANGED, _FAR_APART, _COARSE_DPI = 0.02, 64, 25
# The layouts that are the same in every game.
PLAIN: dict[str, Table] = {
    "wrap": {"ground": {"type": "rect", "box": "bleed", "fill": "{box_color}"}},
    "front": {"card-back": {"type": "image", "src": CARD_BACK, "box": {"inset": "0.75mm"}}},
    "background": {"paper": {"type": "rect", "box": "bleed", "fill": "white"}},
    "symbol": {"card": {"type": "image", "src": CARD_FRONT}},
}


def back_for_front(box: TuckBox) -> str:
    """Return the layout of the cards' back if a copy of it can be the box's front, or a blank.

    It cannot if it needs a card's cells, shape or scale, or would change the colour of the box.
    """
    proof, drawn, area = box.proof, box.largest_deck, box.areas()["front"]
    game, palette = proof.game, proof.resources.palette
    name = next(card.back for card in drawn.deck.cards if drawn.backs[card] is drawn.usual_back)
    shapes = [size.shape for size in drawn.deck.sizes]  # One front serves the box of each size.
    if shapes != [RECTANGLE] or name not in game.layouts[RECTANGLE]:
        return ""
    with_copy = replace(game, box=game.box.model_copy(update={"front": name}))
    copy, diagnostics = draw_layout(proof, name, area)
    if diagnostics or box_colors(palette, drawn, with_copy) != box_colors(palette, drawn, game):
        return ""
    ground = tuple(box.without_layout("wrap"))
    sides = box.without_layout("front"), copy.ops
    scenes = [Scene(area.width, area.height, (*ground, *ops)) for ops in sides]
    counts = ImageChops.difference(*rasterize(scenes, _COARSE_DPI)).convert("L").histogram()
    return name if sum(counts[_FAR_APART:]) < _MOST_CHANGED * sum(counts) else ""


def box_face(face: str, inside: BoxInterior) -> Table:
    """Return the layout for the rear, or else for a narrow face."""
    _, height = inside.face_size(face)

    def line(text: str, top: int, share: int, **style: Any) -> Table:
        """Centre a text in a band, given in percent. Its box is low, so that it keeps to a line."""
        size = min(0.55 * height * share / 100, 8)
        low = min(round(120 * size / height) + 1, 100)
        box = {"size": ["84%", f"{low}%"], "center": ["50%", f"{top + share / 2:g}%"]}
        centred = {"line_height": 1, "align": "center", "valign": "middle"}
        return _text(text, size / POINT, box=box, color="{box_ink}", **centred, **style)

    if face != "rear":
        return {"title": line("{title}", 0, 100, **_BOX_TITLE)}
    return {
        "cards": {"type": "image", "src": CARD_FAN, "box": ["5%", "40%", "90%", "43%"]},
        "title": line("{title}", 16, 16, **_BOX_TITLE),
        "subtitle": line("{subtitle}", 31, 6, italic=True),
        "contents": line("{contents}", 85, 6, font=FALLBACK_FONT),
    }


def masthead(sheet: Rulesheet, game: Game) -> Table:
    fan = sheet.banner.scene
    scale = min(0.85, 0.38 * MASTHEAD_WIDTH / fan.width)
    width, height = (f"{side * scale:.1f}mm" for side in (fan.width, fan.height))
    is_mirrored = sheet.right_to_left
    words_left, fan_left = (f"{width} + 4mm", "0") if is_mirrored else ("0", f"100% - {width}")
    return {
        "words": {
            "type": "group",
            "box": [words_left, "-1mm", f"100% - {width} - 4mm", "100% - 1.5mm"],
            "stack": "down",
            "valign": "bottom",
            **_title_and_subtitle(sheet, game, 34, 11.5),
        },
        "cards": {
            "type": "image",
            "src": CARD_FAN,
            "box": [fan_left, f"100% - {height} - 1.5mm", width, height],
        },
        "rule": {"type": "rect", "box": ["0", "100% - 0.6mm", "100%", "0.6mm"], "fill": "accent"},
    }


def cover(sheet: Rulesheet, game: Game) -> Table:
    def frame(inset: str, color: str, width: str) -> Table:
        return {"type": "rect", "box": {"inset": inset}, "stroke": color, "stroke_width": width}

    words = {"type": "group", "stack": "down", "align": "center"}
    return {
        "frame": frame("13mm", "accent", "0.6mm"),
        "inner-frame": frame("14.5mm", "mix(accent, white, 60%)", "0.25mm"),
        "middle": {
            "type": "group",
            "box": ["15%", "9%", "70%", "79%"],
            "stack": "down",
            "gap": "6%",
            "valign": "middle",
            "words": words | _title_and_subtitle(sheet, game, 55.6, 17.4),
            "cards": {"type": "image", "src": CARD_FAN},
        },
    }


def _title_and_subtitle(sheet: Rulesheet, game: Game, large: float, small: float) -> Table:
    """Follow the game's title and subtitle, unless the rules have their own."""
    title = "{title}" if sheet.title.text == game.title else _as_typed(sheet.title.text)
    subtitle = "{subtitle}" if sheet.subtitle == game.subtitle else _as_typed(sheet.subtitle)
    words: Table = {
        "title": _text(title, large, font="display", color="accent", line_height=1.1),
        "subtitle": _text(subtitle, small, italic=True, color="ink", line_height=1.25),
    }
    if not sheet.subtitle:  # Unaided, a blank subtitle keeps its line, but a stack closes up.
        line = {"size": ["100%", f"{1.25 * small * POINT:.1f}mm"]}
        words["room-for-subtitle"] = {"type": "group", "box": line, "unless": subtitle or False}
    return words


def _as_typed(text: str) -> str:
    return text.replace("{", "{{").replace("}", "}}")


def _text(text: str, points: float, **style: Any) -> Table:
    size = f"{max(round(points, 1), 4):g}pt"
    return {"type": "text", "text": text, "size": size, "min_size": _SMALLEST, **style}
