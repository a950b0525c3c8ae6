"""Say where in the studio a diagnostic can be mended, as the parameters of the page's address."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from cardgen.core.diagnostics import Diagnostic, InputError, UsageError
from cardgen.core.origins import Origin
from cardgen.core.shapes.rectangle import RECTANGLE
from cardgen.editor.loaded.faces import FACES, face_key, face_layout, layout_design
from cardgen.editor.loaded.layers import Layer, list_layers
from cardgen.editor.loaded.loaded_game import LoadedGameView, SideName
from cardgen.game.model import Card
from cardgen.game.schema.game_file import DeckSettings
from cardgen.proof.rule_checks import NEEDS_AN_ORDER

_SIDES: tuple[SideName, ...] = ("front", "back")
# The places for the parts of a game file.
_PLACES = {
    part: place
    for parts, place in [
        (["decks", *DeckSettings.model_fields], {"tab": "game", "topic": "decks"}),
        (["language", "languages"], {"tab": "game", "topic": "languages"}),
        (["styles", "keywords"], {"tab": "game", "topic": "keywords"}),
        (["art"], {"tab": "game", "topic": "pictures"}),
        (["ranking", "showdown", "tricks"], {"tab": "rules", "part": "hands"}),
        (["rulesheet"], {"tab": "rules", "part": ""}),
        (["themes", "title", "subtitle"], {"tab": ""}),
        (["box"], {"tab": "print", "print": "box"}),
    ]
    for part in parts
}


def place_to_mend(diagnostic: Diagnostic) -> dict[str, Any] | None:
    """Return the place. For a layout it has the `key` from which `find_culprit` gets the layer.

    A `control` is the id of the one that is to take the focus.
    """
    key, card = diagnostic.key or "", {"card": diagnostic.card_id} if diagnostic.card_id else {}
    part = re.split(r"[.\[]", key)[0]
    if diagnostic.code.startswith("translation-rules-"):
        return _PLACES["languages"] | {"texts": "rules"}
    if diagnostic.code.startswith("translation-"):
        return _PLACES["languages"] | card
    if diagnostic.code in NEEDS_AN_ORDER:
        return _PLACES["ranking"] | {"control": "wild"}
    if (diagnostic.file or "").endswith(".md"):
        place = {"tab": "rules", "part": "", "line": str(diagnostic.line or "")}
        language = diagnostic.message.get("rules_language")
        return place | {"language": language} if language else place
    if part == "layouts":
        return {"tab": "layout", "key": key} | card
    if diagnostic.row and (diagnostic.is_in_its_table or part in ("", "cards", "decks")):
        return {"tab": "cards", "column": diagnostic.message.get("column") or ""} | card
    return _PLACES.get(part, {"tab": "", "close": "1"} | card if card else None)


def find_culprit(view: LoadedGameView, key: str, card_id: str) -> dict[str, str]:
    """Find the layer that has a key of a layout, with its card and side, or else its design."""
    for card in _cards_to_try(view, card_id):
        found = (
            (depth, bool(layer.copies), side, layer.id)
            for side in _SIDES
            for layer in list_layers(view, card, side)
            if (depth := _depth_of(layer, key))
        )
        if best := max(found, key=lambda each: each[:2], default=None):
            return {"card": card.id, "side": best[2], "element": best[3]}
    return _find_in_designs(view, key)


def _find_in_designs(view: LoadedGameView, key: str) -> dict[str, str]:
    """Look on the faces of the box and the rules, and then in the key's layout by itself."""
    game = view.game
    faces = (face for face in FACES if face_layout(game, face))
    named = (name for name in game.layouts[RECTANGLE] if _lies_in(key, f"layouts.{name}"))
    for design in (*faces, *map(layout_design, named)):
        with suppress(InputError, UsageError):  # A page that cannot be drawn has no layers.
            layers = list_layers(view, view.card(face_key(design)), "front")
            if found := [layer for layer in layers if _depth_of(layer, key)]:
                deepest = max(found, key=lambda layer: _depth_of(layer, key))
                return {"design": design, "element": deepest.id}
    return {}


def _cards_to_try(view: LoadedGameView, card_id: str) -> Iterator[Card]:
    """Yield the card that was named, and then one with each pair of layouts."""
    if card_id in view.cards:
        yield view.cards[card_id]
    yield from {(c.deck, c.layout, c.back): c for c in reversed(view.cards.values())}.values()


def _depth_of(layer: Layer, key: str) -> int:
    """Count the keys that lead to a table of this layer in which `key` lies. An inner has more."""
    tables: tuple[Origin, ...] = layer.node.origin, *layer.node.set_by.values()
    return max((len(each.keys) for each in tables if _lies_in(key, each.key or "")), default=0)


def _lies_in(key: str, table: str) -> bool:
    return bool(re.match(rf"{re.escape(table)}($|[.\[])", key))
