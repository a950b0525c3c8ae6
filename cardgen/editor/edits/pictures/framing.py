"""Pan and zoom a picture on one card, and frame it afresh or as it was before."""

from collections.abc import Iterator, Mapping, Sequence
from types import MappingProxyType
from typing import Annotated

from pydantic import Field

from cardgen.core import limits
from cardgen.core.diagnostics import InputError
from cardgen.core.geometry import Box
from cardgen.core.messages import Message
from cardgen.editor.edits.pending_edit import EditResult, PendingEdit, unused_name
from cardgen.editor.edits.tables import cells
from cardgen.editor.edits.target import EditTarget, Selection
from cardgen.editor.loaded.picture_names import sole_column
from cardgen.editor.loaded.table_grids import TableGrid, grid_id
from cardgen.game.element_tree import nodes_in
from cardgen.game.rows import template_columns
from cardgen.layout.cards.sides import ElementTrace
from cardgen.layout.elements.image import (
    ImageElement,
    picture_area,
    picture_box,
    picture_of,
    zoom_of,
)

# The values of the parts below. A blank or missing one has its default.
Framing = Mapping[str, str]
UNFRAMED: Framing = MappingProxyType({})

# Each setting that frames a picture, with the names and defaults of its parts.
FRAMING_SETTINGS = {
    "focus": {"across": "50%", "down": "50%"},
    "zoom": {"zoom": "1"},
    "pan": {"right": "0", "lower": "0"},
}
# A drag and the wheel change these. `pan` is only ever set under Layout.
_DRAGGED_SETTINGS = ("focus", "zoom")


def frame(
    edit: PendingEdit,
    at: Selection,
    zoom: Annotated[float, Field(ge=limits.LEAST_ZOOM, le=limits.MOST_ZOOM)],
    by: tuple[float, float],
) -> EditResult:
    """Zoom a picture about the middle of its box, and pan it `by` so many millimetres.

    Where each card has its own picture, it gets its own framing too, in columns of its table.
    """
    target = for_own_picture(EditTarget(edit, at))
    spec, trace = _selected_image(target)
    across, down = _focus(spec, trace, zoom, by)
    new = {"across": across, "down": down, "zoom": f"{round(zoom, 2):g}"}
    if _can_add_columns(target, spec):
        _frame_in_columns(target, spec, new)
    else:
        set_framing(target, {**framing_of(target), **new})
    return EditResult(Message("edited-framing", reach=reach_of(target)))


def unframe(edit: PendingEdit, at: Selection) -> EditResult:
    """Show a picture as it is before any panning and zooming."""
    set_framing(target := for_own_picture(EditTarget(edit, at)), UNFRAMED)
    return EditResult(Message("edited-unframed", reach=reach_of(target)))


def for_own_picture(target: EditTarget) -> EditTarget:
    """Narrow a target to its card, unless other cards are meant to show the same picture there."""
    node, overrides = target.layer.node, target.overrides
    home = overrides.home_of(node)
    is_shared = overrides.count_cards_with(str(home.keys[1])) > 1
    is_own = template_columns(str(node.written.get("src"))) or (
        overrides.count_cards_with(str(node.set_by.get("src", home).keys[1])) <= 1
    )
    return target.with_scope("card") if is_shared and is_own else target


def framing_of(target: EditTarget) -> dict[str, str]:
    """Return the parts of the selected picture's framing that have a value on its card."""
    spec, row = image_spec(target), target.card.cells
    values = {
        part: row[column] if (column := _bound_column(target, template)) else template
        for part, template in _templates(spec).items()
    }
    return {part: value for part, value in values.items() if value}


def set_framing(target: EditTarget, framing: Framing) -> None:
    """Give the selected picture a framing: in the cells that it reads, or else in the layout."""
    spec, old = image_spec(target), framing_of(target)
    templates, has_row = _templates(spec), cells.has_own_row(target.edit, target.card)
    for key, parts in FRAMING_SETTINGS.items():
        written = {part: templates.get(part, default) for part, default in parts.items()}
        new = dict(written)
        for part, default in parts.items():
            column, value = _bound_column(target, written[part]), framing.get(part, "")
            if column and has_row and value != old.get(part, ""):
                cells.set_card_cell(target.edit, target.card, column, value)
            elif not column:
                new[part] = value or default
        is_wanted, is_set = not framing.keys().isdisjoint(parts), key in spec.model_fields_set
        # Any zoom at all, even the default, crops a picture of a whole card.
        crops = key == "zoom" and spec.fit == "card" and "{" not in written["zoom"]
        if crops and is_set and not is_wanted:
            target.unset(key)
        elif new != written or (crops and is_wanted and not is_set):
            target.set(key, _as_value(list(new.values())))


def as_settings(framing: Framing) -> dict[str, str | list[str]]:
    """Return a framing as the settings of an image."""
    return {
        key: _as_value([framing.get(part, default) for part, default in parts.items()])
        for key, parts in FRAMING_SETTINGS.items()
        if not framing.keys().isdisjoint(parts)
    }


def _as_value(parts: list[str]) -> str | list[str]:
    return parts[0] if len(parts) == 1 else parts


def _bound_column(target: EditTarget, setting: str) -> str | None:
    """Return the column of the card's table that a setting consists of, if it does."""
    column = sole_column(setting)
    return column if column in target.edit.grid_of(target.card).headings else None


def _templates(spec: ImageElement) -> dict[str, str]:
    """Return the parts of the framing that the layout sets, as it writes them."""
    return {
        part: str(value)
        for key, parts in FRAMING_SETTINGS.items()
        if key in spec.model_fields_set
        for part, value in zip(
            parts, [spec.zoom] if key == "zoom" else getattr(spec, key), strict=True
        )
    }


def image_spec(target: EditTarget) -> ImageElement:
    if not isinstance(spec := target.layer.node.spec, ImageElement):
        raise InputError("edit-not-a-picture")
    return spec


def _selected_image(target: EditTarget) -> tuple[ImageElement, ElementTrace]:
    if target.instance.owner:
        raise InputError("edit-picture-charted")
    return image_spec(target), target.instance.trace


def reach_of(target: EditTarget) -> Message:
    """Say which cards a change has reached. One that changed no layout reached only its card."""
    return target.reach or Message("reach-one-card", card=target.card.name)


def _focus(
    spec: ImageElement, trace: ElementTrace, zoom: float, by: Sequence[float]
) -> Iterator[str]:
    """Yield the new focus, across and down. This is the inverse of `picture_area`."""
    reader = trace.reader
    box = picture_box(spec, trace.box, reader)
    area = picture_area(spec, picture_of(spec, reader), box, reader)
    pan = reader.point([reader.or_default(way, "0") for way in spec.pan], Box(0, 0, *box.size))
    factor = zoom / zoom_of(spec, reader)
    for axis, room in enumerate(box.size):
        size, start = area.size[axis] * factor, area[axis] - box[axis]
        offset = room / 2 + (start - room / 2) * factor + by[axis] - pan[axis]
        if abs(size - room) < 0.01:
            share = 0.5
        elif size < room:
            share = offset / (room - size)
        else:
            share = (room / 2 - min(0, max(room - size, offset))) / size
        yield f"{round(100 * min(1, max(0, share)), 1):g}%"


def _can_add_columns(target: EditTarget, spec: ImageElement) -> bool:
    """Tell whether all cards share the framing's settings, and their tables can be written."""
    set_by, templates = target.layer.node.set_by, _templates(spec)
    tables = (set_by[key] for key in _DRAGGED_SETTINGS if key in set_by)
    dragged = (templates.get(p, "") for key in _DRAGGED_SETTINGS for p in FRAMING_SETTINGS[key])
    return (
        bool(template_columns(spec.src))
        and not any(map(target.overrides.narrow_scope_of, tables))
        and all("{" not in value or _bound_column(target, value) for value in dragged)
        and cells.has_own_row(target.edit, target.card)
        and not any(grid.is_read_only for grid in _grids_that_show(target))
    )


def _frame_in_columns(target: EditTarget, spec: ImageElement, new: Framing) -> None:
    """Put the framing in the card's row. In a new column, other cards keep the old value."""
    edit, grids, old = target.edit, _grids_that_show(target), _templates(spec)
    taken = [name for grid in edit.view.grids.values() for name in grid.headings]
    stem = min(template_columns(spec.src) - {"id"}, default="picture")
    shared = target.with_scope("layout")
    for key in _DRAGGED_SETTINGS:
        bound = {part: _bound_column(target, old.get(part, "")) for part in FRAMING_SETTINGS[key]}
        columns = {
            part: name or unused_name(f"{stem}_{part}", taken) for part, name in bound.items()
        }
        for part, column in columns.items():
            for grid in () if bound[part] else grids:
                cells.add_column(edit, grid, column, old.get(part, ""))
            cells.set_card_cell(edit, target.card, column, new[part])
        if not all(bound.values()):
            shared.set(key, _as_value([f"{{{column}}}" for column in columns.values()]))


def _grids_that_show(target: EditTarget) -> list[TableGrid]:
    """Return the tables with a card that shows the selected element, and so needs its columns."""
    game, definition = target.edit.game, target.layer.node.set_by["type"]

    def shows_it(sides: tuple[str, str]) -> bool:
        nodes = nodes_in(game.layouts.values(), sides)
        return any(node.set_by.get("type") == definition for node in nodes)

    kinds = {(grid_id(card), (card.layout, card.back)) for card in game.printed}
    ids = {id for id, sides in kinds if shows_it(sides)}
    return [grid for id, grid in target.edit.view.grids.items() if id in ids]
