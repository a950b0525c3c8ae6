"""Describe one side of a card for the page: its layers, their boxes and their settings."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from typing import Any

from cardgen.core.diagnostics import InputError
from cardgen.editor.loaded.backs import common_back
from cardgen.editor.loaded.color_uses import colors_on
from cardgen.editor.loaded.column_uses import COLOR_SETTINGS
from cardgen.editor.loaded.illustration import blank_picture_column, design_place, illustration_of
from cardgen.editor.loaded.layers import Layer, list_layers
from cardgen.editor.loaded.loaded_game import LoadedGameView, SideName
from cardgen.editor.loaded.overrides import OverrideResolver
from cardgen.editor.views.setting_choices import kinds_of_card
from cardgen.game.model import Card
from cardgen.game.used_columns import printed_columns
from cardgen.layout.cards.setting_reader import SettingReader
from cardgen.layout.cards.sides import ElementTrace
from cardgen.layout.elements.base import element_of
from cardgen.layout.elements.image import (
    LOWEST_DPI,
    ImageElement,
    is_left_out,
    is_whole_card,
    picture_area,
    picture_box,
    picture_of,
    printed_dpi,
    zoom_of,
)
from cardgen.pictures.picture import Picture
from cardgen.pictures.picture_bleed import fit_on_card


def describe_side(view: LoadedGameView, key_or_id: str, side: SideName) -> dict[str, Any]:
    card = view.card_to_show(key_or_id)
    overrides, cards = OverrideResolver(view, card, side), view.deck_of(card).printed
    printed, layers = printed_columns(view.game.nodes, ""), list_layers(view, card, side)
    common = common_back(view, view.deck_of(card)).cards if side == "back" else ()
    return {
        "card": view.key_of(card),
        "side": side,
        "sharedBy": overrides.count_cards_with(overrides.shared_layout(overrides.layout)),
        "variant": overrides.variant,
        "kinds": _describe_kinds(view, card, layers),
        "hasOtherShapes": len(overrides.shapes) > 1,
        "longest": max(cards, key=lambda each: _text_length(each, printed)).id,
        "cells": {column: card.cells[column] for column in card.cells},
        "illustration": _describe_illustration(view, card, side),
        "commonBacks": len(common) if card in common else 0,
        "elements": [_describe_layer(layer, overrides, card) for layer in layers],
        "translations": view.game.language.texts if view.game.language.is_translation else {},
        "colors": colors_on(view, card, side),
    }


def _describe_kinds(
    view: LoadedGameView, card: Card, layers: Collection[Layer]
) -> list[dict[str, Any]]:
    in_use = {case.kind.key[0] for layer in layers for case, _ in layer.shared.cases}
    return [kind._asdict() for kind in kinds_of_card(view, card, in_use)]


def _describe_cases(layer: Layer, card: Card) -> dict[str, Any]:
    """Describe what a layer has for some kinds of card, and what it has for all the others."""
    cases = [
        {"column": kind.key[0], "value": kind.value, "settings": settings}
        | {"holds": kind.includes(card.cells)}
        for (kind, settings, _), _ in layer.shared.cases
    ]
    return {"cases": cases, "sharedSettings": layer.shared.written} if cases else {}


def _describe_illustration(
    view: LoadedGameView, card: Card, side: SideName
) -> dict[str, Any] | None:
    found = illustration_of(view, card, side)
    if not found and side == "front" and design_place(view, card):
        return {"element": "", "place": None}
    if not (found and found.place):
        return found and {"element": found.layer.id, "place": None}
    trace, matrix, _ = found.place
    box = picture_box(found.spec, trace.box, trace.reader)
    return {
        "element": found.layer.id,
        "place": {"box": box, "angle": trace.angle, "matrix": matrix},
    } | ({"isRemovable": True} if found.is_removable(card) else {})


def _text_length(card: Card, columns: Collection[str]) -> int:
    row = card.cells
    return sum(len(row.translated.get(name) or row.get(name, "")) for name in columns)


def _describe_layer(layer: Layer, overrides: OverrideResolver, card: Card) -> dict[str, Any]:
    node, spec = layer.node, element_of(layer.node)
    home = overrides.home_of(layer.shared)
    scopes = {key: overrides.narrow_scope_of(table) for key, table in node.set_by.items()}
    description = {
        "id": layer.id,
        "key": layer.key,
        "parent": layer.parent,
        "name": node.name,
        "type": spec.type,
        "settings": node.written,
        **_describe_cases(layer, card),
        "settingScopes": {key: scope for key, scope in scopes.items() if scope},
        "scope": overrides.narrow_scope_of(home),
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
        description["extraColumns"] = [name for name in trace.reader.row if name not in card.cells]
    return description


def _describe_pictures(layer: Layer, card: Card) -> Iterator[dict[str, Any]]:
    """Describe a layer's picture, once for each card whose row its copies show."""
    spec, owners = layer.node.spec, [copy.owner for copy in layer.copies]
    if not owners and blank_picture_column(layer.node, card):
        yield {"copies": []}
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
    with suppress(InputError, ZeroDivisionError):
        yield "source", reader.with_values(spec.src)
        if is_left_out(spec, reader):
            return
        picture = picture_of(spec, reader)
        is_whole = is_whole_card(spec, reader)
        area = (
            picture.fitted(trace.box)
            if is_whole
            else picture_area(spec, picture, picture_box(spec, trace.box, reader), reader)
        )
        yield "file", picture.name
        if picture.tinted and spec.icon_color and spec.shown_by(reader).icon_size:
            yield "colorSetting", "icon_color"
        elif picture.tinted or not picture.raster:
            yield "colorSetting", "color" if picture.tinted and not spec.tint else "tint"
        if picture.raster:
            yield "dpi", round(printed_dpi(picture, area, reader))
            yield "lowestDpi", LOWEST_DPI
        if is_whole:
            yield "onCard", _fit_on_card(spec, picture, reader)
        else:
            yield "area", area
            yield "zoom", zoom_of(spec, reader)


def _fit_on_card(spec: ImageElement, picture: Picture, reader: SettingReader) -> dict[str, Any]:
    card, scale, stated = reader.surface.card, reader.surface.scale, spec.bleed or ""
    bleed = reader.nonnegative_length(stated, 0) if reader.with_values(stated) else None
    fit = fit_on_card(picture, card.resized(card.width * scale, card.height * scale), bleed)
    return {"isExtended": fit.is_extended, "bleed": fit.bleed}
