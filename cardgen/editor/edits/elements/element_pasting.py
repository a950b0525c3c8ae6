"""Paste copied elements into a layout, with what they need in order to draw as they did."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Annotated, Any

from pydantic import BaseModel, Field

from cardgen.core.diagnostics import Diagnostic, InputError
from cardgen.core.geometry import Box
from cardgen.core.messages import Message
from cardgen.core.origins import Origin
from cardgen.core.shapes import VARIANTS
from cardgen.core.units import length
from cardgen.editor.edits.elements.box_geometry import millimetres
from cardgen.editor.edits.elements.element_edits import taken_names
from cardgen.editor.edits.elements.element_references import theme_lists
from cardgen.editor.edits.elements.several_elements import selecting
from cardgen.editor.edits.elements.theme_names import names_in_themes
from cardgen.editor.edits.pending_edit import EditResult, PendingEdit
from cardgen.editor.edits.target import EditTarget, Selection
from cardgen.editor.loaded.layers import ElementAddress
from cardgen.game.cards import unique_ids
from cardgen.game.themes import qualified_names
from cardgen.source.writing.toml_edits import Insert


class CopiedLayer(BaseModel):
    """An element as the page's clipboard holds it. It needs nothing of the layout it came from."""

    name: str
    table: dict[str, Any]
    # What is different in each shape.
    variants: dict[str, dict[str, Any]]
    # Its size where it was copied, in millimetres, if it was drawn.
    size: tuple[float, float] | None
    columns: list[str]
    # A theme, "hide" or "show", and the path to what it names within the element.
    theme_mentions: list[tuple[str, str, list[str]]]
    # A language, an original, and its translation.
    translations: list[tuple[str, str, str]]


def paste_layers(
    edit: PendingEdit, at: Selection, layers: Annotated[list[CopiedLayer], Field(min_length=1)]
) -> EditResult:
    """Add copied elements on top of a side, and warn of any column that its deck lacks."""
    target = EditTarget(edit, at._replace(element="", key=""))
    side = target.table_at((ElementAddress(target.overrides.layout),))
    # A name that a theme has for another element would hide this one too.
    hidden = names_in_themes(edit) - {each.name for each in layers if _is_in_theme(each)}
    names = list(unique_ids([each.name for each in layers], {*taken_names(target, ""), *hidden}))
    trim = edit.view.side(target.card, at.side).placed.box
    for name, layer in zip(names, layers, strict=True):
        edit.set(side / name, target.new_element(layer.table | _box_on_card(layer, trim)))
        for variant, changes in layer.variants.items():
            if _takes_changes_for(variant, side, target):
                edit.set(side / variant / name, changes)
        _add_to_themes(edit, layer, str(side.keys[1]), name)
        _add_translations(edit, layer)
    message = Message("edited-layers", action="paste", names=names, reach=target.reach)
    result = selecting(message, [f"/{name}" for name in names])
    return result._replace(diagnostics=tuple(_missing_columns(target, names, layers)))


def _is_in_theme(layer: CopiedLayer) -> bool:
    return any(not path for _, _, path in layer.theme_mentions)


def _box_on_card(layer: CopiedLayer, trim: Box) -> dict[str, Any]:
    """Return a box in the middle, for an element whose own would miss this smaller card."""
    box = layer.table.get("box")
    if not layer.size or not isinstance(box, list | dict) or _lies_on(box, trim):
        return {}
    scale = min(1, *(0.8 * a / max(b, 1) for a, b in zip(trim.size, layer.size, strict=True)))
    return {"box": {"size": [millimetres(side * scale) for side in layer.size]}}


def _lies_on(box: Any, trim: Box) -> bool:
    """Tell whether a box has a size, and its centre on the card. In doubt, it is taken to."""
    with suppress(InputError, LookupError, ValueError):
        if isinstance(box, list):
            x, y, *size = map(length, map(str, box), trim.size * 2)
            centre = [x + size[0] / 2, y + size[1] / 2]
        else:
            sides = box["size"] if isinstance(box["size"], list) else [box["size"]] * 2
            size = list(map(length, map(str, sides), trim.size))
            centre = list(map(length, map(str, box.get("center", ["50%"] * 2)), trim.size))
        return min(size) >= 0 and all(0 <= a <= b for a, b in zip(centre, trim.size, strict=True))
    return True


def _takes_changes_for(variant: str, side: Origin, target: EditTarget) -> bool:
    """Tell whether a side's table serves all shapes, and this one has no layout of its own."""
    layout = target.overrides.layouts.get(str(side.keys[1]))
    if variant not in VARIANTS or not layout or len(side.keys) > 2:
        return False
    changes = layout.table.get(variant, {})
    return isinstance(changes, Mapping) and "type" not in changes


def _add_to_themes(edit: PendingEdit, layer: CopiedLayer, layout: str, name: str) -> None:
    for origin, listed in theme_lists(edit.view):
        for theme, key, inner in layer.theme_mentions:
            path = [name, *inner]
            if origin.keys[1:] == (theme, key) and qualified_names([layout], path).isdisjoint(
                listed
            ):
                item = ".".join([layout, *path])
                edit.change_toml(origin.file, Insert((*origin.keys, len(listed)), item))


def _add_translations(edit: PendingEdit, layer: CopiedLayer) -> None:
    """Put back the translations that went when the element was cut."""
    languages = edit.view.definition.spec.languages
    for code, original, text in layer.translations:
        if code in languages and original not in languages[code].texts:
            edit.set(edit.game.origin / "languages" / code / "texts" / original, text)


def _missing_columns(
    target: EditTarget, names: Sequence[str], layers: Sequence[CopiedLayer]
) -> Iterator[Diagnostic]:
    known = {*target.card.cells, *target.edit.view.resources.titles}
    for name, layer in zip(names, layers, strict=True):
        if missing := [column for column in layer.columns if column not in known]:
            yield Diagnostic.warning("pasted-column-missing", name=name, columns=missing)
