"""One side of a card as the page edits it: its layers, their boxes and their settings."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from typing import Any

from cardgen.core.diagnostics import InputError
from cardgen.editor.views.game_view import GameView, SideName
from cardgen.editor.views.layers import Layer, blank_picture_column, elements_of
from cardgen.editor.views.overrides import OverrideResolver
from cardgen.editor.views.theme import COLOR_SETTINGS, colors_on
from cardgen.game.model import Card
from cardgen.game.rows import columns_in
from cardgen.game.schema.elements import FigureSpec, GroupSpec, ImageSpec, LineSpec, TextSpec
from cardgen.game.used_columns import printed_columns
from cardgen.layout.cards.element_tree import Trace
from cardgen.layout.cards.image_element import (
    LOWEST_DPI,
    is_left_out,
    picture_area,
    picture_of,
    printed_dpi,
    zoom_of,
)


def outline_of(live: GameView, id: str, side: SideName) -> dict[str, Any]:
    card = live.card(id)
    reach, cards = OverrideResolver(live, card, side), live.deck_of(card).printed
    printed, elements = printed_columns(live.game.nodes, ""), elements_of(live, card, side)
    return {
        "card": card.id,
        "side": side,
        "layout": reach.shared_layout(reach.layout),
        "sharedBy": reach.cards_with(reach.shared_layout(reach.layout)),
        "variant": reach.variant,
        "hasOtherShapes": len(reach.shapes) > 1,
        "longest": max(cards, key=lambda each: _length(each, printed)).id,
        "cells": {column: card.cells[column] for column in card.cells},
        "elements": [_described(each, reach, card) for each in elements],
        "colors": colors_on(live, elements),
    }


def _length(card: Card, columns: Collection[str]) -> int:
    row = card.cells
    return sum(len(row.translated.get(name) or row.get(name, "")) for name in columns)


def _described(element: Layer, reach: OverrideResolver, card: Card) -> dict[str, Any]:
    node, spec = element.node, element.node.spec
    home = reach.home_of(node)
    described = {
        "id": element.id,
        "parent": element.parent,
        "name": node.name,
        "type": spec.type,
        "settings": node.written,
        "narrower": {key: kind for key in node.set_by if (kind := reach.kind_of(node.set_by[key]))},
        "onlyOn": reach.kind_of(home),
        "file": home.file,
        "layout": home.keys[1] if len(home.keys) > 1 else "",
        "sharedBy": reach.cards_with(str(home.keys[1])) if len(home.keys) > 1 else 1,
        "hiddenByTheme": node.hidden,
        "pictures": list(_pictures(element, card)),
        "solid": _is_solid(element),
        "fixed": spec.box == "bleed" or (isinstance(spec, ImageSpec) and spec.fit == "card"),
        "copies": [
            {"box": trace.box, "angle": trace.angle, "matrix": matrix}
            for trace, matrix, _ in element.copies
        ],
    }
    for trace, *_ in element.copies[:1]:
        described["stacked"] = trace.reader.slot is not None
        described["shades"] = dict(_shades(trace))
    return described


def _pictures(element: Layer, card: Card) -> Iterator[dict[str, Any]]:
    """One for each card whose row its copies are drawn from."""
    spec, owners = element.node.spec, [copy.owner for copy in element.copies]
    if not owners and blank_picture_column(element.node, card):
        yield {"copies": [], "varies": True}
    for owner in dict.fromkeys(owners):
        copies = [index for index, each in enumerate(owners) if each == owner]
        if isinstance(spec, ImageSpec):
            yield {"copies": copies, **dict(_picture(spec, element.copies[copies[0]].trace))}


def _is_solid(element: Layer) -> bool:
    """Whether a click anywhere in its box is meant for it. An outline is picked by its edge."""
    spec = element.node.spec
    if isinstance(spec, GroupSpec | FigureSpec):
        return spec.fill != "none" or isinstance(spec, LineSpec)
    return not (isinstance(spec, TextSpec) and spec.arc)


def _shades(trace: Trace) -> Iterator[tuple[str, str]]:
    """What its plain colours come to on this card."""
    for key in COLOR_SETTINGS:
        if isinstance(written := getattr(trace.node.spec, key, None), str):
            with suppress(InputError):
                if (color := trace.reader.color(written)).alpha:
                    yield key, color.hex


def _picture(spec: ImageSpec, trace: Trace) -> Iterator[tuple[str, Any]]:
    """As much as can be told. An empty or a faulty one is still a place to drop a picture."""
    reader = trace.reader
    yield "varies", bool(columns_in(spec.src))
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
