"""Describe a game's layouts for the page, and the face that is being designed."""

from collections import defaultdict
from typing import Any

from cardgen.core.diagnostics import UsageError
from cardgen.core.shapes import VARIANTS
from cardgen.core.shapes.rectangle import RECTANGLE
from cardgen.editor.loaded.faces import FACES, Face, face_layout
from cardgen.editor.loaded.loaded_game import LoadedGameView, SideName
from cardgen.editor.views.game_summary import describe_deck
from cardgen.editor.views.side_summary import describe_side


def describe_layouts(view: LoadedGameView) -> dict[str, Any]:
    """List the layouts with the cards that have each, and say which the box and the rules have."""
    fronts, backs = defaultdict(list), defaultdict(list)
    for card in view.cards.values():
        fronts[card.layout].append(card.id)
        backs[card.back].append(card.id)
    written = {name for file in view.definition.files for name in file.settings.layouts}
    decks = [deck.settings for deck in view.definition.decks]
    usual = {"front": {deck.layout for deck in decks}, "back": {deck.back for deck in decks}}
    layouts = [
        {
            "name": name,
            "file": layout.origin.file,
            "links": {key: _link(layout.table.get(key)) for key in ("extends", *VARIANTS)},
            "front": fronts[name],
            "back": backs[name],
            "usualFor": [side for side, names in usual.items() if name in names],
        }
        for name, layout in view.game.layouts[RECTANGLE].items()
        if name in written or backs[name]
    ]
    return {"layouts": layouts, "faces": {face: face_layout(view.game, face) for face in FACES}}


def _link(value: object) -> str:
    return value if isinstance(value, str) else ""


def describe_card_cells(view: LoadedGameView) -> dict[str, dict[str, str]]:
    """Give each card's cells by its id, so that cards can be picked by them."""
    return {id: dict(card.cells) for id, card in view.cards.items()}


def describe_face(view: LoadedGameView, key: str) -> dict[str, Any]:
    if not isinstance(face := view.card(key), Face):
        raise UsageError("request-unreadable")
    deck, of_cards = describe_deck(view, face.own_deck), face.own_deck.cards[0].cells
    is_card = "id" in face.cells
    left_out = of_cards.keys() - deck["columns"] if is_card else ()
    deck["columns"] = [column for column in face.cells if column not in left_out]
    return {
        "layout": face.layout,
        # Only a card has rounded corners. The safe area of any other face is the whole of it.
        "deck": deck if face.is_card_sized else deck | {"cut": deck["safe"]},
        "samples": [card.id for card in face.samples],
    }


def describe_side_or_face(view: LoadedGameView, key_or_id: str, side: SideName) -> dict[str, Any]:
    """Describe a side. A face has no cells to edit, and nothing that only some cards share."""
    if not isinstance(view.card_to_show(key_or_id), Face):
        return describe_side(view, key_or_id, side)
    described = describe_side(view, key_or_id, "front")
    elements = [layer | {"settingScopes": {}, "scope": ""} for layer in described["elements"]]
    return described | {"isFace": True, "cells": {}, "illustration": None, "elements": elements}
