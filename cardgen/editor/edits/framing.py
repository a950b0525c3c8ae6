"""Pan and zoom a picture in its box."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from pydantic import Field

from cardgen.core import limits
from cardgen.core.diagnostics import worded_error
from cardgen.core.geometry import Box
from cardgen.editor.edits import cells
from cardgen.editor.edits.pending_edit import EditResult, PendingEdit, unused_name
from cardgen.editor.edits.picture_edits import bound_column, image_in, whose
from cardgen.editor.edits.target import EditTarget, Selection
from cardgen.editor.views.grids import Grid, grid_id
from cardgen.game.model import Card
from cardgen.game.nodes import nodes_in
from cardgen.game.rows import columns_in
from cardgen.game.schema.elements import ImageSpec
from cardgen.layout.cards.element_tree import Trace
from cardgen.layout.cards.image_element import picture_area, picture_of, zoom_of

_PARTS = ("across", "down", "zoom")
_USUAL = ("50%", "50%", "1")


def frame(
    draft: PendingEdit,
    at: Selection,
    zoom: Annotated[float, Field(ge=limits.LEAST_ZOOM, le=limits.MOST_ZOOM)],
    by: tuple[float, float],
) -> EditResult:
    """It zooms about the middle of its box, and moves `by` so many millimetres.

    Where each card has its own picture, so it has its own framing, in columns of its table.
    """
    scope = EditTarget(draft, at)
    spec, trace, card = image_in(scope)
    if spec.fit == "card":
        raise worded_error(
            "a whole card cannot be panned or zoomed", "Under Layout, set its fit to cover."
        )
    values = [*_focus(spec, trace, zoom, by), f"{round(zoom, 2):g}"]
    varies = bool(columns_in(spec.src))
    if varies and _into_cells(scope, card, [*spec.focus, spec.zoom], values):
        return EditResult(f"Framed the picture {whose(scope, card)}")
    scope = EditTarget(draft, at._replace(scope="card")) if varies else scope
    for key, value, was in (("focus", values[:2], [*spec.focus]), ("zoom", values[2], spec.zoom)):
        if value != was:
            scope.set(scope.element, key, value)
    return EditResult(f"Framed the picture {scope.reached}")


def _focus(spec: ImageSpec, trace: Trace, zoom: float, by: Sequence[float]) -> Iterator[str]:
    """The inverse of how an image element places its picture."""
    reader, box = trace.reader, trace.box
    area = picture_area(spec, picture_of(spec, reader), box, reader)
    pan = reader.point([reader.or_else(way, "0") for way in spec.pan], Box(0, 0, *box.size))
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


def _into_cells(
    scope: EditTarget, card: Card, written: Sequence[str], values: Sequence[str]
) -> bool:
    """False if the tables cannot take them. Other cards keep the framing that they had."""
    draft, element = scope.draft, scope.element
    grids, columns = _grids_that_read(scope), [bound_column(draft, card, each) for each in written]
    is_fixed = all(column or "{" not in each for column, each in zip(columns, written, strict=True))
    if not (is_fixed and cells.has_own_row(draft, card) and not any(g.is_read_only for g in grids)):
        return False
    taken = [name for grid in draft.grids.values() for name in grid.headings]
    stem = min(columns_in(element.node.written["src"]) - {"id"}, default="picture")
    new = [unused_name(f"{stem}_{part}", taken) for part in _PARTS]
    for column, name, was, usual, value in zip(columns, new, written, _USUAL, values, strict=True):
        for grid in () if column else grids:
            cells.add_column(draft, grid, name, "" if was == usual else was)
        cells.set_cell_of(draft, card, column or name, value)
    across, down, zoom = (f"{{{old or name}}}" for old, name in zip(columns, new, strict=True))
    shared = EditTarget(draft, scope.at._replace(scope="layout"))
    if not all(columns[:2]):
        shared.set(element, "focus", [across, down])
    if not columns[2]:
        shared.set(element, "zoom", zoom)
    return True


def _grids_that_read(scope: EditTarget) -> list[Grid]:
    """Each needs the new columns. So does a deck that another card's chart repeats over."""
    game, defined = scope.draft.game, scope.element.node.set_by["type"]

    def shows_it(sides: tuple[str, str]) -> bool:
        own = ({n: each[n] for n in sides if n in each} for each in game.layouts.values())
        return any(node.set_by.get("type") == defined for node in nodes_in(own))

    kinds = {(grid_id(card), (card.layout, card.back)) for card in game.printed}
    ids = {id for id, sides in kinds if shows_it(sides)}
    return [grid for id, grid in scope.draft.grids.items() if id in ids]
