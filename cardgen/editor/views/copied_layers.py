"""Describe some layers for the page's clipboard, each as an element that can stand on its own."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from cardgen.core.diagnostics import UsageError
from cardgen.core.geometry import Box
from cardgen.editor.edits.case_tables import cases_table
from cardgen.editor.edits.elements.box_geometry import millimetres
from cardgen.editor.edits.elements.element_edits import as_table
from cardgen.editor.edits.elements.element_pasting import CopiedLayer
from cardgen.editor.edits.elements.element_references import ANCHORS, theme_lists
from cardgen.editor.loaded.layers import Layer, layouts_for, list_layers
from cardgen.editor.loaded.loaded_game import LoadedGameView, SideName
from cardgen.game.cases import CASES_KEY
from cardgen.game.element_tree import ElementNode, own_columns
from cardgen.game.languages import node_texts
from cardgen.game.model import Card
from cardgen.game.rows import template_columns
from cardgen.game.themes import qualified_names
from cardgen.layout.elements.registry import ELEMENTS
from cardgen.source.tables.cells import column_name

_PLACEHOLDER = re.compile(r"\{\{|\{([^{}]+)\}")


def copy_layers(view: LoadedGameView, key: str, side: SideName, ids: str) -> list[dict[str, Any]]:
    """Describe the layers with these `ids`, one on each line, in the order of drawing."""
    card, wanted = view.card_to_show(key), ids.split("\n")
    layers = {layer.id: layer for layer in list_layers(view, card, side)}
    if not layers.keys() >= set(wanted):
        raise UsageError("edit-element-gone")
    chosen = (layer for id, layer in layers.items() if id in wanted)
    return [_copy(view, card, layer, layers).model_dump() for layer in chosen]


def _copy(
    view: LoadedGameView, card: Card, layer: Layer, layers: Mapping[str, Layer]
) -> CopiedLayer:
    node, own = layer.shared, _table_of(layer.shared, view, card)
    groups = list(_groups_around(layer, layers))
    parameters = _parameters_for(node, groups)
    if groups and layer.copies and not _repeats_by_itself(layer):
        # A kind's own box was measured in the old group.
        for case in (
            case for values in own.get(CASES_KEY, {}).values() for case in values.values()
        ):
            case.pop("box", None)
    table = own | (_place_on_card(layer) if groups else {})
    is_wrapped = bool(parameters or (groups and _repeats_by_itself(layer)))
    if is_wrapped:
        table = _in_own_group(layer, own, parameters)
    columns = _columns_needed(node).difference(parameters, ["index"])
    inside = list(_walk(node, ()))
    texts = {text for _, each in inside for text in node_texts(each, each.spec.parameter_values())}
    return CopiedLayer(
        name=node.name,
        table=table,
        variants={} if groups else dict(_variants(view, card, layer, own)),
        size=layer.copies[0].trace.box.size if layer.copies else None,
        columns=sorted(columns.union(*map(template_columns, parameters.values()))),
        theme_mentions=[
            (theme, key, [node.name] * is_wrapped + list(path))
            for path, each in inside
            for theme, key in _themes_naming(view, layer, path, each)
        ],
        translations=[
            (code, original, text)
            for code, language in view.definition.spec.languages.items()
            for original, text in language.texts.items()
            if original in texts or original in parameters.values()
        ],
    )


def _table_of(node: ElementNode, view: LoadedGameView, card: Card) -> dict[str, Any]:
    table = as_table(node, layouts_for(view, card))
    return {key: value for key, value in table.items() if key not in ANCHORS}


def _columns_needed(node: ElementNode) -> set[str]:
    """Return the columns that an element reads. It draws without those that only tell its kinds."""
    inside = [form for _, each in _walk(node, ()) for form in each.forms]
    sorting = {case.kind.key[0] for each in inside for case, _ in each.cases}
    return set(node.columns) - sorting.difference(*(own_columns(each.spec) for each in inside))


def _groups_around(layer: Layer, layers: Mapping[str, Layer]) -> Iterator[Layer]:
    """Yield the groups that hold a layer, from the innermost."""
    while layer.parent:
        yield (layer := layers[layer.parent])


def _parameters_for(node: ElementNode, groups: Sequence[Layer]) -> dict[str, str]:
    """Return the values that an element gets from its groups, in terms of the card's columns."""
    values = {column: f"{{{column}}}" for column in node.columns}
    for group in groups:
        given = group.node.spec.parameter_values()
        values = {column: _filled(value, given) for column, value in values.items()}
        if group.node.spec.repeat:
            values = {column: _filled(value, {"index": "1"}) for column, value in values.items()}
    return {column: value for column, value in values.items() if value != f"{{{column}}}"}


def _filled(template: str, values: Mapping[str, str]) -> str:
    return _PLACEHOLDER.sub(
        lambda found: values.get(column_name(found[1] or ""), found[0]), template
    )


def _repeats_by_itself(layer: Layer) -> bool:
    return bool(layer.node.spec.repeat and layer.copies and not layer.copies[0].trace.reader.slot)


def _in_own_group(
    layer: Layer, own: Mapping[str, Any], values: Mapping[str, str]
) -> dict[str, Any]:
    """Wrap an element in a group that gives it what its old groups did."""
    group: dict[str, Any] = {"type": "group"} | ({"parameters": dict(values)} if values else {})
    if _repeats_by_itself(layer):
        group |= _box_on_card(layer, layer.copies[0].trace.reader.parent, 0)
    elif place := _place_on_card(layer):
        group["box"] = place.pop("box")
        own = {key: value for key, value in own.items() if key not in ("box", "grow")} | place
    return group | {layer.node.name: own}


def _place_on_card(layer: Layer) -> dict[str, Any]:
    """Return the settings that put an element where its groups have put it."""
    if not layer.copies or layer.node.spec.box == "bleed":
        return {}
    trace = layer.copies[0].trace
    settings, slot = _box_on_card(layer, trace.box, trace.angle), trace.reader.slot
    if slot and slot.align and layer.node.spec.text_settings and "align" not in layer.node.written:
        settings["align"] = slot.align
    return settings


def _box_on_card(layer: Layer, box: Box, angle: float) -> dict[str, Any]:
    trace, matrix, _ = layer.copies[0]
    x, y = (each / trace.reader.surface.scale for each in matrix.apply(box.centre))
    # It is a hair larger, so that words which just fitted still do.
    place = Box.centred((x, y), *box.size).grown(0.005)
    turn = round(math.degrees(math.atan2(matrix.b, matrix.a)), 2)
    return {"box": list(map(millimetres, place))} | ({"rotate": angle + turn} if turn else {})


def _variants(
    view: LoadedGameView, card: Card, layer: Layer, own: Mapping[str, Any]
) -> Iterator[tuple[str, dict[str, Any]]]:
    """Yield what each shape changes in an element that is copied from a rectangular card."""
    if view.game.layout_shape(view.size_of(view.deck_of(card))).variant:
        return
    for shape, layouts in view.game.layouts.items():
        for node in layouts[layer.route[0].layout].nodes:
            is_same = shape.variant and node.set_by["type"] == layer.node.set_by["type"]
            if is_same and (changes := _differences(as_table(node, layouts), own)):
                # A setting for a shape replaces the kinds' own, unless they are given again.
                yield str(shape.variant), changes | cases_table(node)


def _differences(table: Mapping[str, Any], base: Mapping[str, Any]) -> dict[str, Any]:
    found = {}
    for key, value in table.items():
        if value != (old := base.get(key)) and key not in ANCHORS:
            is_child = isinstance(old, dict) and old.get("type") in ELEMENTS
            found[key] = _differences(value, base[key]) if is_child else value
    return found


def _walk(
    node: ElementNode, path: tuple[str, ...]
) -> Iterator[tuple[tuple[str, ...], ElementNode]]:
    """Yield an element and all in it, less what comes from a layout that it uses."""
    yield path, node
    for child in node.children:
        if child.set_by["type"].keys[-2] == node.name and len(child.set_by["type"].keys) > 3:
            yield from _walk(child, (*path, child.name))


def _themes_naming(
    view: LoadedGameView, layer: Layer, path: Sequence[str], node: ElementNode
) -> Iterator[tuple[str, str]]:
    layout, names = layer.route[-1]
    writers = {layout, *(str(table.keys[1]) for table in node.set_by.values())}
    known = qualified_names(writers, [*names, *path])
    for origin, listed in theme_lists(view):
        if not known.isdisjoint(listed):
            yield str(origin.keys[1]), str(origin.keys[2])
