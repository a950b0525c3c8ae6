"""Add, rename and delete layouts, link them to one another, and give them to cards."""

from collections.abc import Iterable, Sequence
from posixpath import normpath
from typing import Literal

from cardgen.core import limits
from cardgen.core.diagnostics import InputError
from cardgen.core.file_names import folded_name, slug
from cardgen.core.messages import Message
from cardgen.core.origins import Origin
from cardgen.core.shapes import VARIANTS
from cardgen.core.shapes.rectangle import RECTANGLE
from cardgen.editor.edits.layouts.layout_references import (
    SIDE_KEYS,
    Reference,
    follow_in_themes,
    references_to,
)
from cardgen.editor.edits.pending_edit import EditResult, PendingEdit
from cardgen.editor.edits.setting_edits import remove_to_bin
from cardgen.editor.edits.tables import cells
from cardgen.editor.loaded.loaded_game import SideName
from cardgen.game.decks import DeckDefinition
from cardgen.game.element_tree import Layout, inherits
from cardgen.game.model import Card
from cardgen.source.toml_file import read_toml
from cardgen.source.writing.toml_edits import Rename

Start = Literal["blank", "copy", "based"]


def find_layout(edit: PendingEdit, name: str) -> Layout:
    if not (layout := edit.game.layouts[RECTANGLE].get(name)):
        raise InputError("edit-layout-gone", name=name)
    return layout


def _free_name(edit: PendingEdit, typed: str) -> str:
    if not (name := slug(typed)) or name in edit.game.layouts[RECTANGLE]:
        raise InputError("edit-layout-name-unusable", name=name or typed, is_taken=bool(name))
    return name


def add_layout(edit: PendingEdit, name: str, start: Start, source: str = "") -> EditResult:
    """Add a layout: an empty one, a copy of `source`, or one that extends it."""
    name, table = _free_name(edit, name), {}
    if start == "copy":
        table = dict(find_layout(edit, source).table)
        follow_in_themes(edit, source, [source, name])
    elif start == "based":
        find_layout(edit, source)
        # Its changes would name elements that a shape's stand-in lacks.
        table = {"extends": source} | dict.fromkeys(_shapes_with_stand_in(edit, source), source)
    edit.set(edit.game.origin / "layouts" / name, table)
    return EditResult(Message("edited-layout-added", name=name), name)


def _shapes_with_stand_in(edit: PendingEdit, name: str) -> list[str]:
    layouts = edit.game.layouts[RECTANGLE]
    tables = [each.table for other, each in layouts.items() if inherits(name, other, None, layouts)]
    return [key for key in VARIANTS if any(isinstance(table.get(key), str) for table in tables)]


def rename_layout(edit: PendingEdit, layout: str, name: str) -> EditResult:
    origin = find_layout(edit, layout).origin
    if layout in (name, slug(name)):
        return EditResult(Message("edited-layout-renamed", old=layout, name=layout), layout)
    name = _free_name(edit, name)
    for key in SIDE_KEYS.values():
        is_drawn = any(getattr(card, key) == layout for card in edit.game.printed)
        if is_drawn and edit.view.column_uses.kinds(key) - {"presence"}:
            raise InputError("edit-layout-name-is-read", column=key)
    for reference in references_to(edit, layout):
        reference.follow(name)
    follow_in_themes(edit, layout, [name])
    if edit.written(origin) is None:  # A game has a blank back without saying so.
        edit.set(origin.sibling(name), {})
    else:
        edit.change_toml(origin.file, Rename(origin.keys, name))
    return EditResult(Message("edited-layout-renamed", old=layout, name=name), name)


def delete_layout(edit: PendingEdit, layout: str) -> EditResult:
    origin = find_layout(edit, layout).origin
    _require_unused(layout, (each for each in references_to(edit, layout) if each.layout != layout))
    follow_in_themes(edit, layout, [])
    remove_to_bin(edit, origin, Message("bin-layout", name=layout))
    return EditResult(Message("edited-layout-deleted", name=layout))


def _require_unused(layout: str, references: Iterable[Reference]) -> None:
    if users := list(dict.fromkeys(reference.user for reference in references)):
        raise InputError("edit-layout-in-use", name=layout, users=users)


def link_layout(edit: PendingEdit, layout: str, links: dict[str, str]) -> EditResult:
    """Say what a layout extends, and which stands in for it in a shape. A blank names none."""
    found = find_layout(edit, layout)
    for key in (key for key in ("extends", *VARIANTS) if key in links):
        origin, old, new = found.origin / key, found.table.get(key), links[key]
        if new and isinstance(old, dict):
            remove_to_bin(edit, origin, Message("bin-layout-shape", name=layout, shape=key))
        if new:
            find_layout(edit, new)
            edit.set(origin, new)
        elif key == "extends" and old:
            _refuse_losing_elements(edit, layout)
        if not new and isinstance(old, str):
            edit.remove(origin)
    return EditResult(Message("edited-layout-links", name=layout))


def _refuse_losing_elements(edit: PendingEdit, name: str) -> None:
    """Refuse to part a layout from its base while it only changes an element of that."""
    layout = find_layout(edit, name)
    for node in layout.nodes:
        if node.name in layout.table and node.set_by["type"].keys[1] != name:
            raise InputError("edit-layout-needs-base", name=name, element=node.name)


def assign_layouts(edit: PendingEdit, side: SideName, layouts: dict[str, str]) -> EditResult:
    """Give cards, by their keys, the layouts of one side. A blank means the deck's usual one."""
    wanted, key = {edit.view.card(card): name for card, name in layouts.items()}, SIDE_KEYS[side]
    for name in filter(None, dict.fromkeys(layouts.values())):
        find_layout(edit, name)
    for deck in edit.view.definition.decks:
        cards = [card for card in edit.view.cards.values() if card.deck == deck.name]
        usual = getattr(deck.settings, key)
        new = {card: wanted[card] or usual for card in cards if card in wanted}
        if _suits_whole_deck(edit, deck, [card for card in cards if card not in new], new, key):
            usual = next(iter(new.values()))
            edit.set(deck.origin / key, usual)
        _set_rows(edit, cards, side, new, usual)
    return EditResult(Message("edited-card-layouts", cards=len(wanted), side=side))


def _suits_whole_deck(
    edit: PendingEdit, deck: DeckDefinition, others: Sequence[Card], new: dict[Card, str], key: str
) -> bool:
    """Tell whether all of a deck's cards get one layout, which can then be its usual one."""
    names = {*new.values(), *(getattr(card, key) for card in others if not card.reference)}
    is_inherited = not deck.named and len(edit.view.definition.decks) > 1
    keeps_old = any(getattr(card, key) == getattr(deck.settings, key) for card in others)
    is_played = any(not card.reference for card in new)
    return is_played and len(names) == 1 and not (is_inherited or keeps_old)


def _set_rows(
    edit: PendingEdit, cards: Sequence[Card], side: SideName, new: dict[Card, str], usual: str
) -> None:
    """Name the layouts in the cards' rows. A cell stays blank for the `usual` one."""
    key, rows = SIDE_KEYS[side], dict[tuple[bool, int], list[Card]]()
    for card in cards:
        rows.setdefault((card.reference, card.row), []).append(card)
    for first, *others in (made for made in rows.values() if not new.keys().isdisjoint(made)):
        name = new.get(first, getattr(first, key))
        if any(new.get(card, getattr(card, key)) != name for card in others):
            raise InputError("edit-card-shares-row", card=first.name)
        grid, row = edit.grid_of(first), cells.row_of(edit, first)
        column, cell = grid.column_for(key), "" if name == usual else name
        if column and row.cells.get(column, "") != cell:
            cells.set_cell(edit, grid, row, column, cell)
        elif cell and not column:
            cells.set_card_layout(edit, first, side, cell)


def include_file(edit: PendingEdit) -> EditResult:
    """Add the uploaded file of layouts and themes to the game."""
    upload = edit.upload
    data = read_toml(upload).data if upload.name.lower().endswith(".toml") else {}
    if not data or data.keys() - {"layouts", "themes"}:
        raise InputError("edit-upload-not-layouts", name=upload.name)
    for key, known in (("layouts", _written_layouts(edit)), ("themes", _written_themes(edit))):
        if isinstance(data.get(key), dict) and (both := [n for n in data[key] if n in known]):
            raise InputError("edit-included-names-taken", name=upload.name, kind=key, names=both)
    stem = slug(upload.path.stem) or "layouts"
    return restore_included(edit, edit.add_file(stem, ".toml", upload.read(limits.TEXT_FILE_BYTES)))


def _written_layouts(edit: PendingEdit) -> set[str]:
    return {name for file in edit.view.definition.files for name in file.settings.layouts}


def _written_themes(edit: PendingEdit) -> set[str]:
    return {name for file in edit.view.definition.files for name in file.settings.themes}


def restore_included(edit: PendingEdit, file: str) -> EditResult:
    names = list(dict.fromkeys((*edit.view.definition.spec.include, file)))
    edit.set(edit.game.origin / "include", names)
    return EditResult(Message("edited-file-included", name=file))


def drop_included(edit: PendingEdit, file: str) -> EditResult:
    """Stop reading a file, unless the rest of the game needs it. It stays in the folder."""
    definition = edit.view.definition
    if file not in definition.spec.include:
        raise InputError("edit-included-gone", name=file)
    for found in (each for each in definition.files if _is_file(each.origin, file)):
        if "default" in found.settings.themes:
            raise InputError("edit-included-has-colors", name=file)
        inside = found.settings.layouts
        for name in inside:
            _require_unused(name, (r for r in references_to(edit, name) if r.layout not in inside))
    edit.set(edit.game.origin / "include", [n for n in definition.spec.include if n != file])
    edit.put_in_bin(Message("bin-included", name=file), "restore_included", file=file)
    return EditResult(Message("edited-file-dropped", name=file))


def _is_file(origin: Origin, written: str) -> bool:
    return folded_name(origin.file) == folded_name(normpath(written.replace("\\", "/")))
