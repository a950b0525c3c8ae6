"""Describe one side of a card for the page: its layers, their boxes and their settings."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from typing import Any

from cardgen.core.diagnostics import InputError
from cardgen.editor.views.color_uses import colors_on
from cardgen.editor.views.column_uses import COLOR_SETTINGS
from cardgen.editor.views.layers import Layer, blank_picture_column, list_layers
from cardgen.editor.views.loaded_game import LoadedGameView, SideName
from cardgen.editor.views.overrides import OverrideResolver
from cardgen.game.model import Card
from cardgen.game.rows import template_columns
from cardgen.game.used_columns import printed_columns
from cardgen.layout.cards.sides import ElementTrace
from cardgen.layout.elements.base import element_of
from cardgen.layout.elements.image import (
    LOWEST_DPI,
    ImageElement,
    is_left_out,
    picture_area,
    picture_of,
    printed_dpi,
    zoom_of,
)


def describe_side(view: LoadedGameView, key_or_id: str, side: SideName) -> dict[str, Any]:
    card = view.card_to_show(key_or_id)
    overrides, cards = OverrideResolver(view, card, side), view.deck_of(card).printed
    printed, layers = printed_columns(view.game.nodes, ""), list_layers(view, card, side)
    return {
        "card": view.keys[card.id],
        "side": side,
        "sharedBy": overrides.count_cards_with(overrides.shared_layout(overrides.layout)),
        "variant": overrides.variant,
        "hasOtherShapes": len(overrides.shapes) > 1,
        "longest": max(cards, key=lambda each: _text_length(each, printed)).id,
        "cells": {column: card.cells[column] for column in card.cells},
        "elements": [_describe_layer(layer, overrides, card) for layer in layers],
        "translations": view.game.language.texts if view.game.language.is_translation else {},
        "colors": colors_on(view, card, side),
    }


def _text_length(card: Card, columns: Collection[str]) -> int:
    row = card.cells
    return sum(len(row.translated.get(name) or row.get(name, "")) for name in columns)


def _describe_layer(layer: Layer, overrides: OverrideResolver, card: Card) -> dict[str, Any]:
    node, spec = layer.node, element_of(layer.node)
    home = overrides.home_of(node)
    scopes = {key: overrides.narrow_scope_of(table) for key, table in node.set_by.items()}
    description = {
        "id": layer.id,
        "key": layer.key,
        "parent": layer.parent,
        "name": node.name,
        "type": spec.type,
        "settings": node.written,
        "settingScopes": {key: scope for key, scope in scopes.items() if scope},
        "scope": overrides.narrow_scope_of(home),
        "file": home.file,
        "layout": home.keys[1] if len(home.keys) > 1 else "",
        "sharedBy": overrides.count_cards_with(str(home.keys[1])) if len(home.keys) > 1 else 1,
        "hiddenByTheme": node.hidden,
        "pictures": list(_describe_pictures(layer, card)),
        "solid": spec.is_solid(),
        "fixed": spec.covers_card(),
        "copies": [
            {"box": trace.box, "angle": trace.angle, "matrix": matrix}
            for trace, matrix, _ in layer.copies
        ],
    }
    for trace, *_ in layer.copies[:1]:
        description["stacked"] = trace.reader.slot is not None
        description["shades"] = dict(_shades(trace))
    return description


def _describe_pictures(layer: Layer, card: Card) -> Iterator[dict[str, Any]]:
    """Describe a layer's picture, once for each card whose row its copies show."""
    spec, owners = layer.node.spec, [copy.owner for copy in layer.copies]
    if not owners and blank_picture_column(layer.node, card):
        yield {"copies": [], "varies": True}
    for owner in dict.fromkeys(owners):
        copies = [index for index, each in enumerate(owners) if each == owner]
        if isinstance(spec, ImageElement):
            yield {"copies": copies, **dict(_picture_facts(spec, layer.copies[copies[0]].trace))}


def _shades(trace: ElementTrace) -> Iterator[tuple[str, str]]:
    """Yield the value that each plain colour setting has on this card."""
    for key in COLOR_SETTINGS:
        if isinstance(value := getattr(trace.node.spec, key, None), str):
            with suppress(InputError):
                if (color := trace.reader.color(value)).alpha:
                    yield key, color.hex


def _picture_facts(spec: ImageElement, trace: ElementTrace) -> Iterator[tuple[str, Any]]:
    """Yield what is known of a picture. A missing or a bad one is still a place to drop a file."""
    reader = trace.reader
    yield "varies", bool(template_columns(spec.src))
    with suppress(InputError, ZeroDivisionError):
        yield "source", reader.with_values(spec.src)
        if is_left_out(spec, reader):
            return
        picture = picture_of(spec, reader)
        is_whole = spec.fit == "card"
        area = (
            picture.fitted(trace.box)
            if is_whole
            else picture_area(spec, picture, trace.box, reader)
        )
        yield "file", picture.name
        if picture.raster:
            yield "dpi", round(printed_dpi(picture, area, reader))
            yield "lowestDpi", LOWEST_DPI
        if not is_whole:
            yield "area", area
            yield "zoom", zoom_of(spec, reader)
