"""Find all that names a layout, so that a new name is followed and none is deleted while in use."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from cardgen.core.diagnostics import InputError
from cardgen.core.messages import Message
from cardgen.core.origins import Origin
from cardgen.core.shapes import VARIANTS
from cardgen.core.shapes.rectangle import RECTANGLE
from cardgen.editor.edits.pending_edit import PendingEdit
from cardgen.editor.edits.tables import cells
from cardgen.editor.edits.tables.mentions import rulesheet_texts
from cardgen.editor.loaded.faces import BOX_FACES, FACES, face_layout
from cardgen.editor.loaded.layout_directives import directives_drawing
from cardgen.editor.loaded.table_grids import TableGrid, TableGridRow, grid_id
from cardgen.game.element_tree import ElementNode
from cardgen.source.tables.cells import column_name

# The settings of a deck, and the reserved columns, that name the layouts of a card's sides.
SIDE_KEYS = {"front": "layout", "back": "back"}
# An element's settings whose keys are columns or parameters, of which one may be called "use".
_KEYED_BY_COLUMN = ("parameters", "when", "unless", "repeat")


class Reference(NamedTuple):
    """What names a layout, and how to give it a new name. `layout` is set if that is another."""

    user: Message
    follow: Callable[[str], None]
    layout: str | None = None


def references_to(edit: PendingEdit, name: str) -> Iterator[Reference]:
    yield from _in_decks(edit, name)
    yield from _in_cells(edit, name)
    yield from _in_faces(edit, name)
    yield from _in_rules(edit, name)
    for other, layout in edit.game.layouts[RECTANGLE].items():
        links = [layout.origin / k for k in ("extends", *VARIANTS) if layout.table.get(k) == name]
        for origin in (*links, *_groups_using(layout.table, layout.origin, name)):
            yield Reference(Message("user-layout", name=other), partial(edit.set, origin), other)


def _groups_using(table: Mapping[str, Any], origin: Origin, name: str) -> Iterator[Origin]:
    for key, value in table.items():
        if key == "use" and value == name:
            yield origin / key
        elif isinstance(value, dict) and (key not in _KEYED_BY_COLUMN or "type" in value):
            yield from _groups_using(value, origin / key, name)


def _in_decks(edit: PendingEdit, name: str) -> Iterator[Reference]:
    """Yield the decks' usual layouts. One that a deck has only by default is set at the top."""
    definition = edit.view.definition
    for deck in definition.decks:
        user = Message("user-deck", name=deck.name if deck.named else "")
        for key in SIDE_KEYS.values():
            if getattr(deck.settings, key) == name:
                table = deck.origin if edit.written(deck.origin / key) else definition.origin
                yield Reference(user, partial(edit.set, table / key))
        for heading, cell in deck.settings.defaults.items():
            columns = (deck.columns.get(key) or key for key in SIDE_KEYS.values())
            if cell == name and column_name(heading) in map(column_name, columns):
                yield Reference(user, partial(edit.set, deck.origin / "defaults" / heading))
    for key in SIDE_KEYS.values():
        if edit.written(definition.origin / key) == name:
            user = Message("user-deck", name="")
            yield Reference(user, partial(edit.set, definition.origin / key))


def _in_cells(edit: PendingEdit, name: str) -> Iterator[Reference]:
    for grid in edit.view.grids.values():
        cards = [card for card in edit.view.cards.values() if grid_id(card) == grid.id]
        names = {card.row: card.name for card in reversed(cards)}
        for key in SIDE_KEYS.values():
            column = grid.column_for(key) or key
            drawn = {card.row for card in cards if getattr(card, key) == name}
            for row in grid.rows if grid.column_for(key) else ():
                user = Message("place-card", card=names.get(row.number), row=row.number)
                if row.cells.get(column, "").strip() == name:
                    yield Reference(user, partial(_set_cell, edit, grid, row, column))
                elif row.number in drawn and _is_combined(row, column):
                    yield Reference(user, partial(_refuse_combined, user))


def _is_combined(row: TableGridRow, column: str) -> bool:
    """Tell whether a row that makes many cards gives them a column from its lists."""
    items = (item for each in row.each.values() if isinstance(each, list) for item in each)
    keys = (*row.each, *(key for item in items if isinstance(item, dict) for key in item))
    return "{" in row.cells.get(column, "") or column in map(column_name, keys)


def _refuse_combined(user: Message, name: str) -> None:
    raise InputError("edit-layout-name-combined", user=user)


def _set_cell(edit: PendingEdit, grid: TableGrid, row: TableGridRow, column: str, to: str) -> None:
    if edit.view.column_uses.kinds(column) - {"presence"}:
        raise InputError("edit-layout-name-is-read", column=column)
    cells.set_cell(edit, grid, row, column, to)


def _in_faces(edit: PendingEdit, name: str) -> Iterator[Reference]:
    for face in (face for face in FACES if face_layout(edit.game, face) == name):
        part = "box" if face in BOX_FACES else "rulesheet"
        origin = edit.game.origin / part / face
        yield Reference(Message("user-part", part=part), partial(edit.set, origin))


def _in_rules(edit: PendingEdit, name: str) -> Iterator[Reference]:
    def follow(file: str, text: str, places: Sequence[slice], new: str) -> None:
        for place in reversed(places):
            text = text[: place.start] + new + text[place.stop :]
        edit.write_rules(file, text)

    for file, text in rulesheet_texts(edit).items():
        if places := [place for place, _ in directives_drawing(text, name)]:
            user = Message("user-part", part="rulesheet")
            yield Reference(user, partial(follow, file, text, places))


def follow_in_themes(edit: PendingEdit, old: str, names: Sequence[str]) -> None:
    """Make each theme that hides or shows "old.title" do so in the layouts with these names.

    The old mention stays if it means the child of a group called "old" as well.
    """
    layouts = [layout for each in edit.game.layouts.values() for layout in each.values()]
    paths = {path for layout in layouts for path in _paths(layout.nodes, "")}

    def followed(mention: str) -> list[str]:
        if not (mention.startswith(f"{old}.") and (path := mention.removeprefix(old)) in paths):
            return [mention]
        is_in_group = any(each.endswith(f".{mention}") for each in paths)
        return [mention] * is_in_group + [name + path for name in names]

    for file in edit.view.definition.files:
        for theme_name, theme in file.settings.themes.items():
            for key, listed in (("hide", theme.hide), ("show", theme.show)):
                new = list(dict.fromkeys(each for name in listed for each in followed(name)))
                if new != list(dict.fromkeys(listed)):
                    edit.set(file.origin / "themes" / theme_name / key, new)


def _paths(nodes: Sequence[ElementNode], parent: str) -> Iterator[str]:
    for node in nodes:
        yield (path := f"{parent}.{node.name}")
        yield from _paths(node.children, path)
