"""Rename a column, with all that refers to it, so that no card prints differently.

A layout that two decks share has one placeholder for both. So a rename spreads from a table to its
references, from those to the other tables and parameters that they read, and so on.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from cardgen.core.diagnostics import InputError
from cardgen.core.messages import Message
from cardgen.core.origins import Origin
from cardgen.editor.edits.columns import references
from cardgen.editor.edits.columns.labels import own_texts, reworded_labels
from cardgen.editor.edits.columns.references import CARDGEN, NO_CARD, Reference, Source
from cardgen.editor.edits.columns.table_columns import (
    all_grids,
    columns_of,
    set_default,
    set_meanings,
    translations_of,
    write_headings,
)
from cardgen.editor.edits.pending_edit import EditResult, PendingEdit
from cardgen.editor.edits.tables import cells
from cardgen.editor.loaded.table_grids import TableGrid, TableGridRow
from cardgen.editor.loaded.translations import rulesheet_texts
from cardgen.game.cards import NUMBER_COLUMNS
from cardgen.game.decks import DeckDefinition
from cardgen.game.languages import default_heading, fixed_texts
from cardgen.game.rows import rename_placeholders
from cardgen.source.tables.cells import column_name
from cardgen.source.tables.reserved_columns import COUNT_HEADINGS, reserved_headings
from cardgen.source.writing.toml_edits import Rename

# The placeholders that cardgen fills in where a table has no such column.
_BUILT_IN = {"id", "index", "game_title", "game_subtitle", *NUMBER_COLUMNS}
_BY_MEANING = {
    "name": "name",
    "layout": "layout",
    "back": "back",
    **dict.fromkeys(COUNT_HEADINGS, "count"),
}
# The new heading of each column that changes, by its old name.
_Headings = Mapping[str, str]
# The old and the new form of each text that changes, by its place.
_Texts = Mapping[Origin, tuple[str, str]]


class _Reach(NamedTuple):
    """The tables that must be changed together, and the references that follow them."""

    grids: list[TableGrid]
    followed: list[Reference]


def rename_column(
    edit: PendingEdit, table: str, column: str, heading: str, with_labels: bool = False
) -> EditResult:
    """Rename a column. `with_labels` also changes the old heading where its cards print that."""
    grid, heading = edit.grid(table), " ".join(heading.split())
    cells.check_column(grid, column)
    if not column_name(heading) or {*'{}="'} & {*heading}:
        raise InputError("column-heading-invalid")
    found = references.find_references(edit.game, rulesheet_texts(edit.view))
    grids = all_grids(edit)
    reach = _reach(grids, found, [grid], column)
    headings, reaches = {column: heading}, {column: reach}
    for each in reach.grids:
        for name in translations_of(edit, each, column):
            headings[name] = heading + name.removeprefix(column)
    for name in headings.keys() - {column}:
        having = [each for each in reach.grids if name in columns_of(each)]
        reaches[name] = _reach(grids, found, having, name)
    for name in reaches:
        _check_free(grids, found, reaches[name], name, headings[name])
    _rename_in_tables(edit, reaches, headings)
    followed = [
        each for n in reaches for each in reaches[n].followed if n != column_name(headings[n])
    ]
    labels = reworded_labels(edit.game, reach.grids, column, heading) if with_labels else {}
    texts = _new_texts(followed, headings, labels)
    _follow(edit, followed, headings, texts)
    _follow_in_translations(edit, found, followed, headings, texts)
    decks = list(dict.fromkeys(each.deck.name for each in reach.grids if each.deck != grid.deck))
    old = grid.headings[column]
    return EditResult(
        Message("edited-column-renamed", old=old, new=heading, decks=decks, labels=len(labels))
    )


def _reach(
    grids: Mapping[str, TableGrid], found: Sequence[Reference], start: list[TableGrid], column: str
) -> _Reach:
    having = {id: grid for id, grid in grids.items() if column in columns_of(grid)}
    named = [each for each in found if each.column == column]
    # cardgen goes on filling in {name} and {count}, whatever their columns are called.
    stays_readable = _BY_MEANING.get(column) == start[0].meaning_of(column)
    if stays_readable:
        named = [each for each in named if each.form not in ("word", "bundled")]
    kin = [{id for id, other in having.items() if _are_kin(one, other)} for one in having.values()]
    lacking = grids.keys() - having.keys()
    links = [*kin, *(each.sources - lacking for each in named)]
    reached = _joined({grid.id for grid in start}, links)
    if having.keys() <= reached:
        reached = _joined(reached | {NO_CARD}, links)
    followed = [each for each in named if each.sources & reached]
    fixed = {CARDGEN, *(lacking if column in _BUILT_IN or column in _BY_MEANING else ())}
    if stuck := next((each for each in followed if each.sources & fixed), None):
        if not stays_readable:
            raise InputError("column-name-shared", column=column, user=stuck.user)
        reached, followed = _joined({grid.id for grid in start}, kin), []
    return _Reach([grid for id, grid in having.items() if id in reached], followed)


def _are_kin(one: TableGrid, other: TableGrid) -> bool:
    """Tell whether two tables share their deck's settings, or are the same file."""
    return one.deck.name == other.deck.name or (one.kind == "text" and one.file == other.file)


def _joined(start: Collection[Source], links: Sequence[Collection[Source]]) -> set[Source]:
    """Return `start` with all that a chain of links leads to."""
    reached = set(start)
    while more := set().union(*(each for each in links if not reached.isdisjoint(each))) - reached:
        reached |= more
    return reached


def _check_free(
    grids: Mapping[str, TableGrid],
    found: Sequence[Reference],
    reach: _Reach,
    old: str,
    heading: str,
) -> None:
    """Refuse a heading that would take the place of something else."""
    if (new := column_name(heading)) == old:
        return
    read = (grids[id] for each in reach.followed for id in grids if id in each.sources)
    for grid in (*reach.grids, *read):
        if new in columns_of(grid) and not _is_removed(grid, new):
            raise InputError("column-heading-taken", heading=heading, deck=grid.deck.name)
    ids = {grid.id for grid in reach.grids}
    is_same = _BY_MEANING.get(new) == reach.grids[0].meaning_of(old)
    is_filled_in = (new in _BUILT_IN or new in _BY_MEANING) and not is_same
    users = [each.user for each in reach.followed if new in each.hidden]
    users += (e.user for e in found if is_filled_in and e.column == new and e.sources & ids)
    if users:
        raise InputError("column-heading-means-more", heading=heading, user=users[0])


def _is_removed(grid: TableGrid, column: str) -> bool:
    """Tell whether a column is just the blank that its removal left. Another may take its place."""
    is_combined = any(column in row.each_columns for row in grid.rows)
    return grid.defaults.get(column) == "" and column not in grid.headings and not is_combined


# The tables.


def _rename_in_tables(edit: PendingEdit, reaches: Mapping[str, _Reach], new: _Headings) -> None:
    grids = {grid.id: grid for reach in reaches.values() for grid in reach.grids}
    decks_done = set()
    for grid in grids.values():
        headings = {n: new[n] for n in new if any(g is grid for g in reaches[n].grids)}
        if grid.kind != "inline":
            write_headings(edit, grid, headings)
        for row in grid.rows if grid.kind == "inline" else ():
            _rename_in_row(edit, grid, row, headings)
        if grid.deck.name not in decks_done:
            decks_done.add(grid.deck.name)
            _keep_meanings(edit, grid, headings)
        for name in map(column_name, headings.values()):
            if name not in headings and _is_removed(grid, name):
                set_default(edit, grid, name, None)
        if grid.keys[-1] == "cards":
            _rename_in_deck(edit, grid.deck, headings)


def _rename_in_deck(edit: PendingEdit, deck: DeckDefinition, headings: _Headings) -> None:
    for place, heading in references.leaves(deck.settings.places, deck.origin / "places"):
        if new := headings.get(column_name(heading)):
            edit.set(place, new)
    for table, defaults in deck.default_tables():
        _rename_keys(edit, table, defaults, headings)
    _rename_keys(edit, deck.origin / "defaults_by", deck.settings.defaults_by, headings)


def _rename_in_row(
    edit: PendingEdit, grid: TableGrid, row: TableGridRow, headings: _Headings
) -> None:
    place, written = Origin(grid.file, keys=(*grid.keys, row.number - 1)), row.written or {}
    for key, text in written.items() if row.each else ():
        if isinstance(text, str):
            edit.set(place / key, rename_placeholders(text, headings))
    names = {*map(column_name, written), *row.each_columns}
    if row.each and "name" in headings and "name" not in names:
        # Its cards were named after their values, in a column that is now to have another name.
        values = " ".join(f"{{{name}}}" for name in row.each)
        edit.set(place / headings["name"], values)
    for name, values in row.each.items():
        for index, item in enumerate(values if isinstance(values, list) else ()):
            if isinstance(item, dict):
                _rename_keys(edit, place / "each" / name / index, item, headings)
    _rename_keys(edit, place / "each", row.each, headings)
    _rename_keys(
        edit, place, [key for key in written if not (row.each and key == "each")], headings
    )


def _rename_keys(
    edit: PendingEdit, table: Origin, keys: Collection[str], headings: _Headings
) -> None:
    for key in keys:
        if (new := headings.get(column_name(key), key)) != key:
            edit.change_toml(table.file, Rename((*table.keys, str(key)), new))


def _keep_meanings(edit: PendingEdit, grid: TableGrid, headings: _Headings) -> None:
    """Keep a column the name or the copies, and let no other become so by its new heading."""
    chosen = dict(grid.deck.columns)
    for old, heading in headings.items():
        own, new = grid.meaning_of(old), column_name(heading)
        for meaning, names in reserved_headings(grid.deck.columns).items():
            if meaning != own and new in names:
                held = grid.headings.get(grid.column_for(meaning) or "")
                chosen[meaning] = held or False
        if own and (own in chosen or _BY_MEANING.get(new) != own):
            chosen[own] = heading
            # The deck's file must have a chosen column, even one of only the reference cards.
            table = edit.grid(f"{grid.deck.name}/cards")
            if table.kind != "inline" and old not in table.headings:
                cells.add_column(edit, table, heading)
    set_meanings(edit, grid, chosen)


# The references.


def _new_texts(followed: Sequence[Reference], headings: _Headings, labels: _Texts) -> _Texts:
    """Return the templates and the `labels`, each with its new placeholders."""
    changes: dict[Origin, dict[str, str]] = defaultdict(dict)
    texts = {each.place: (each.text, each.text) for each in followed if each.form == "template"}
    texts |= labels
    for each in followed:
        if each.form == "template":
            changes[each.place][each.column] = headings[each.column]
    return {at: (old, rename_placeholders(new, changes[at])) for at, (old, new) in texts.items()}


def _follow(
    edit: PendingEdit, followed: Sequence[Reference], headings: _Headings, texts: _Texts
) -> None:
    for place, (_, text) in texts.items():
        edit.set(place, text)
    # Keys go last, and the outermost last of all, since other places lie under them.
    for each in sorted(followed, key=lambda each: (each.form == "key", -len(each.place.keys))):
        new = column_name(headings[each.column])
        if each.form == "value":
            edit.set(each.place, new)
        elif each.form == "bundled":
            edit.set(each.place / each.column, f"{{{new}}}")
        elif each.form == "key":
            edit.change_toml(each.place.file, Rename(each.place.keys, new))
    for file, text in rulesheet_texts(edit.view).items():
        words = [each for each in followed if each.form == "word" and each.place.file == file]
        for each in sorted(words, key=lambda each: each.place.keys, reverse=True):
            (start, end), new = map(int, each.place.keys), column_name(headings[each.column])
            text = text[:start] + (new if re.fullmatch(r"[\w-]+", new) else f'"{new}"') + text[end:]
        if words:
            edit.write_rules(file, text)


def _follow_in_translations(
    edit: PendingEdit,
    found: Sequence[Reference],
    followed: Sequence[Reference],
    headings: _Headings,
    texts: _Texts,
) -> None:
    """Move each translation to its text's new form. It is copied if the old form still prints."""
    changed = dict(texts.values())
    for each in followed:
        new = column_name(headings[each.column])
        if each.form == "word":
            changed[default_heading(each.text)] = default_heading(new)
        elif each.place.keys[0] == "showdown":
            changed[each.text] = new
    kept = {each.text for each in found if each.form == "template" and each.place not in texts}
    kept |= {text for place, text in own_texts(edit.game.nodes) if place not in texts}
    kept |= {old for old, _ in texts.values()} & {*fixed_texts((), edit.game.rules, "")}
    for code, language in edit.view.definition.spec.languages.items():
        table = edit.game.origin / "languages" / str(code) / "texts"
        for old, new in changed.items():
            if old in language.texts and new not in language.texts:
                if old not in kept:
                    edit.change_game_file(Rename((*table.keys, old), new))
                edit.set(table / new, rename_placeholders(language.texts[old], headings))
