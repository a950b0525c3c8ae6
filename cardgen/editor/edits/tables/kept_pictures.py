"""Keep the pictures that layouts find by a card's name, id or number, when those change.

A `src` such as "{id}-picture" is pointed at a column that holds what it gave for each row. From
then on the picture goes with the row: into a copy, into the bin, and through any renaming.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress

from cardgen.core.diagnostics import InputError
from cardgen.core.file_names import slug
from cardgen.core.origins import Origin
from cardgen.editor.edits.columns.references import leaves
from cardgen.editor.edits.pending_edit import PendingEdit, unused_name
from cardgen.editor.edits.tables import cells
from cardgen.editor.loaded.table_grids import TableGrid, TableGridRow, grid_id
from cardgen.game.cards import NUMBER_COLUMNS
from cardgen.game.element_tree import ElementNode
from cardgen.game.model import Card, Game
from cardgen.game.rows import (
    Row,
    as_tuple,
    condition_holds,
    fill_template,
    template_columns,
)
from cardgen.host.confined_files import ASSETS_PREFIX
from cardgen.source.tables.cells import column_name
from cardgen.source.tables.reserved_columns import copies_in


def keep_pictures(
    edit: PendingEdit, grid: TableGrid, cards: Collection[Card], numbers_shift: bool
) -> dict[str, Mapping[str, str]]:
    """Free these cards' pictures of their names. Return the cells that this sets, by row key."""
    naming = {"name", grid.column_for("name"), *({"id", *NUMBER_COLUMNS} - {*grid.headings})}
    naming |= serial_columns(grid)
    images: dict[str, list[ElementNode]] = {}
    for node in edit.game.nodes:
        for source, _ in node.spec.pictures():
            if naming & template_columns(source):
                images.setdefault(source, []).append(node)
    written: dict[str, Mapping[str, str]] = {}
    for template, nodes in images.items():
        is_by_number = numbers_shift and NUMBER_COLUMNS & template_columns(template)
        at_risk = edit.game.printed if is_by_number else cards
        if any(
            _has_picture(edit, card, template) and _shows(edit.game, card, nodes)
            for card in at_risk
        ):
            for key, cell in _move_to_column(edit, template, nodes).items():
                written[key] = {**written.get(key, {}), **cell}
    return written


def serial_columns(grid: TableGrid) -> set[str]:
    """Return the column of the cards' numbers in a design, by which they may find pictures."""
    return set(map(column_name, as_tuple(grid.deck.settings.places.get("serial", ()))))


def _move_to_column(
    edit: PendingEdit, template: str, nodes: Sequence[ElementNode]
) -> dict[str, Mapping[str, str]]:
    """Make images read a column: one that names the same pictures already, or else a new one."""
    grids, places = _grids_with(edit, nodes), {_place_of(template, node) for node in nodes}
    if any(place.file.startswith(ASSETS_PREFIX) for place in places) or any(
        grid.is_read_only or any(row.makes_many_cards for row in grid.rows) for grid in grids
    ):
        return {}
    written: dict[str, Mapping[str, str]] = {}
    if not (column := _column_that_agrees(edit, template, grids)):
        column = _unused_column(edit)
        for grid in grids:
            for row, source in _sources(edit, template, grid):
                cells.set_cell(edit, grid, row, column, source)
                written[row.key] = {column: source}
    for place in places:
        edit.set(place, f"{{{column}}}")
    return written


def _place_of(template: str, node: ElementNode) -> Origin:
    """Return where an image has a source: as its `src`, or in its `fallback`."""
    keys = (key for key in ("src", "fallback") if key in node.written)
    written = (each for key in keys for each in leaves(node.written[key], node.set_by[key] / key))
    return next(place for place, text in written if text == template)


def _grids_with(edit: PendingEdit, nodes: Sequence[ElementNode]) -> list[TableGrid]:
    """Return the tables whose rows these images may read."""
    kinds = {(grid_id(card), card.layout, card.back): card for card in edit.game.printed}
    ids = {id for (id, *_), card in kinds.items() if _shows(edit.game, card, nodes, ever=True)}
    return [grid for id, grid in edit.view.grids.items() if id in ids]


def _column_that_agrees(edit: PendingEdit, template: str, grids: Sequence[TableGrid]) -> str | None:
    ids = {grid.id for grid in grids}
    cards = [c for c in edit.game.printed if grid_id(c) in ids and _has_picture(edit, c, template)]
    shared = (name for name in grids[0].headings if all(name in grid.headings for grid in grids))
    others = (name for name in shared if name not in template_columns(template))
    return next(
        (n for n in others if all(c.cells[n] == fill_template(template, c.cells) for c in cards)),
        None,
    )


def _unused_column(edit: PendingEdit) -> str:
    taken = {name for grid in edit.view.grids.values() for name in grid.headings}
    taken |= {name for node in edit.game.nodes for name in node.own_columns}
    taken |= {column for _, column in edit.changed_cells}
    return unused_name("picture", taken)


def _sources(
    edit: PendingEdit, template: str, grid: TableGrid
) -> Iterator[tuple[TableGridRow, str]]:
    """Yield what a `src` gives for each card's row, and would give for one with no copies.

    A total or a remark gets nothing, since one more cell might make a card of it.
    """
    cards = {card.row: card for card in edit.game.printed if grid_id(card) == grid.id}
    count = grid.column_for("count") or ""
    for row in grid.rows:
        name = row.cells.get(grid.column_for("name") or "", "")
        card = cards.get(row.number)
        with suppress(InputError):
            if card or (name and copies_in(row.cells.get(count, "")) == "0"):
                values = card.cells if card else Row({"id": slug(name), "name": name, **row.cells})
                yield row, fill_template(template, values)


def _has_picture(edit: PendingEdit, card: Card, template: str) -> bool:
    try:
        edit.view.resources.pictures.get(fill_template(template, card.cells))
    except InputError:
        return False
    return True


def _shows(game: Game, card: Card, nodes: Collection[ElementNode], ever: bool = False) -> bool:
    """Tell whether a card has one of the elements at any size, on itself or in a chart.

    With `ever`, what its row holds at present does not count.
    """

    def reaches(among: Iterable[ElementNode]) -> bool:
        forms = (form for node in among for form in node.forms)
        met = (node for node in forms if ever or _may_show(node, card.cells))
        return any(n in nodes or reaches(c for c in n.children if not c.is_chart) for n in met)

    sides = [
        each[n] for each in game.layouts.values() for n in (card.layout, card.back) if n in each
    ]
    own = (node for side in sides for node in side.nodes if not node.is_chart)
    return reaches(own) or (not card.reference and reaches(n for n in game.nodes if n.is_chart))


def _may_show(node: ElementNode, row: Row) -> bool:
    """Tell whether a row meets an element's conditions. A theme or a parameter may yet show it."""
    with suppress(InputError):
        for condition, wanted in ((node.spec.when, True), (node.spec.unless, False)):
            if not isinstance(condition, bool) and condition_holds(row, condition) != wanted:
                return False
    return True
