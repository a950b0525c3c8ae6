"""Replace a table by a newer save of it, for all the decks that read it, and follow its changes."""

from base64 import b64decode, b64encode
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import PurePath
from typing import NamedTuple

from cardgen.core import limits
from cardgen.core.diagnostics import Diagnostic, InputError
from cardgen.core.file_names import portable_name, slug
from cardgen.core.messages import Message
from cardgen.editor.edits.decks.definitions import write_setting
from cardgen.editor.edits.decks.same_cards import move_own_pictures, same_rows, with_moved_cards
from cardgen.editor.edits.designs import deck_colors
from cardgen.editor.edits.designs.deck_places import FoundArt
from cardgen.editor.edits.designs.place_edits import follow_changes
from cardgen.editor.edits.pending_edit import EditResult, PendingEdit
from cardgen.editor.loaded.loaded_game import LoadedGameView
from cardgen.editor.loaded.placed_decks import OWN_PICTURE, PlacedDeck, placed_decks
from cardgen.game.art import art_name
from cardgen.game.layout_tables import texts_in
from cardgen.game.model import Card
from cardgen.game.rows import fill_template, template_columns
from cardgen.host.confined_files import ConfinedFile
from cardgen.host.preview_host import PreviewHost
from cardgen.scaffold.from_table.columns import TableColumn
from cardgen.scaffold.from_table.sheet_reader import TableSheet, read_sheets
from cardgen.source.tables.cells import column_name

# A column with a new heading is an old one if this share of its cells is as it was.
_SAME_CELLS = 0.75


class _Saved(NamedTuple):
    """A deck, its sheet in the newer save, and the new headings of its columns by the old names."""

    deck: PlacedDeck
    sheet: TableSheet
    renamed: Mapping[str, str]


def use_newer_save(edit: PendingEdit, deck: str, file: ConfinedFile) -> EditResult | None:
    """Use a file in place of a deck's table. Return None if it is another table altogether."""
    old_name, data = edit.grid(f"{deck}/cards").file, file.read(limits.TABLE_BYTES)
    readers = _readers(edit, old_name)
    sheets = read_sheets(file, data)
    if not (saved := list(_with_sheets(readers, sheets))):
        return None
    name = _store(edit, saved[0].deck.name, old_name, file, data)
    left = [each for each in readers if all(each is not one.deck for one in saved)]
    notes = [*_leave_behind(edit, left, old_name, name)]
    for each in saved:
        _point_at(edit, each, name)
    notes += _follow(edit, saved, edit.trial_view())
    known = {sheet for d in readers if d.deck.table for sheet in d.deck.table.sheets}
    known |= {each.sheet.name for each in saved}
    if new := [sheet.name for sheet in sheets if sheet.columns and sheet.name not in known]:
        notes.append(Diagnostic.note("save-new-sheets", sheets=new))
    titles = [each.deck.definition.title for each in saved if each.deck.definition.named]
    return EditResult(Message("edited-newer-save", file=file.name, decks=titles), None, (*notes,))


def follow_saves(edit: PendingEdit, files: list[str]) -> EditResult:
    """Follow tables that were saved over. The edit's view is of the game before that."""
    saved: list[_Saved] = []
    for name in files:
        file = edit.file(name)
        sheets = read_sheets(file, file.read(limits.TABLE_BYTES))
        for each in _with_sheets(_readers(edit, name), sheets):
            _point_at(edit, each, name)
            saved.append(each)
    notes = tuple(_follow(edit, saved, edit.trial_view()))
    return EditResult(Message("edited-caught-up"), diagnostics=notes)


def _readers(edit: PendingEdit, file: str) -> list[PlacedDeck]:
    return [d for d in placed_decks(edit.view) if d.deck.table and d.deck.table.name == file]


def restore_save(edit: PendingEdit, deck: str, file: str, data: str) -> EditResult:
    """Bring back an earlier save, whose changes are followed as those of a newer one are."""
    name = PurePath(file).name
    folder = PreviewHost(edit.game.root.host, {name: b64decode(data)}).folder
    if not (result := use_newer_save(edit, deck, ConfinedFile(folder / name, folder, name))):
        raise InputError("save-fits-no-deck", file=name)
    return result._replace(message=Message("edited-table-restored"))


def _with_sheets(decks: Sequence[PlacedDeck], sheets: Sequence[TableSheet]) -> Iterator[_Saved]:
    """Find each deck's sheet: by its name, or else by its headings and cells among the new ones."""
    known = {name for deck in decks if deck.deck.table for name in deck.deck.table.sheets}
    free = [sheet for sheet in sheets if sheet.columns and sheet.name not in known]
    for deck in decks:
        name = deck.deck.table.sheet if deck.deck.table else ""
        own = next((s for s in sheets if s.columns and s.name == name and s not in free), None)
        if not own and free:
            best = max(free, key=lambda sheet: _likeness(deck.sheet, sheet))
            # Among several decks, the same headings are not enough: a new sheet may have them too.
            if _likeness(deck.sheet, best) > (1 if decks[1:] else 0.4):
                free.remove(own := best)
        if own and (renamed := _renamed_columns(deck.sheet, own)) is not None:
            yield _Saved(deck, own, renamed)


def _likeness(old: TableSheet, new: TableSheet) -> float:
    """Add the share of the headings that both have to that of the rows."""
    names = {column.name for column in old.columns} & {column.name for column in new.columns}
    return len(names) / len(old.columns) + len(_like_rows(old, new)) / len(old.rows)


def _like_rows(old: TableSheet, new: TableSheet) -> dict[int, int]:
    """Pair the rows by the most telling column that both sheets have, whatever it is for."""
    names = {column.name for column in new.columns}
    shared = [column for column in old.columns if column.name in names]
    key = max(shared, key=lambda column: sum(map(len, column.kinds)), default=None)
    return same_rows(_rows(old), _rows(new), key.name) if key and new.rows else {}


def _rows(sheet: TableSheet, renamed: Mapping[str, str] = {}) -> list[dict[str, str]]:
    names = [column_name(renamed.get(column.name, column.heading)) for column in sheet.columns]
    cells = zip(*(column.cells for column in sheet.columns), strict=True)
    return [dict(zip(names, row, strict=True)) for row in cells]


def _renamed_columns(old: TableSheet, new: TableSheet) -> dict[str, str] | None:
    """Pair the columns that only their headings set apart. Return None if the two share none."""
    gone = [c for c in old.columns if all(c.name != other.name for other in new.columns)]
    added = [c for c in new.columns if all(c.name != other.name for other in old.columns)]
    rows = _like_rows(old, new)
    if len(old.rows) == len(new.rows) and 2 * len(rows) < len(old.rows):
        rows = {at: at for at in range(len(new.rows))}

    def is_same(before: TableColumn, after: TableColumn) -> bool:
        pairs = [(before.cells[was], after.cells[now]) for now, was in rows.items()]
        filled = [one == other for one, other in pairs if one or other]
        return bool(filled) and sum(filled) >= _SAME_CELLS * len(filled)

    pairs = [(before, after) for before in gone for after in added if is_same(before, after)]
    renamed = {
        before.name: after.heading
        for before, after in pairs
        if sum(before is one or after is other for one, other in pairs) == 1
    }
    return renamed if renamed or len(gone) < len(old.columns) else None


def _store(edit: PendingEdit, deck: str, old_name: str, file: ConfinedFile, data: bytes) -> str:
    """Put the save in the place of the old file, and that in the bin. Return its name."""
    path, earlier = PurePath(file.name), edit.file(old_name).read(limits.TABLE_BYTES)
    if earlier != data:
        label, stored = Message("bin-save", file=old_name), b64encode(earlier).decode()
        edit.put_in_bin(label, "restore_save", deck=deck, file=old_name, data=stored)
    if PurePath(old_name).suffix.lower() == (ending := path.suffix.lower()):
        edit.replace_file(old_name, data)
        return old_name
    return edit.add_separate_file(portable_name(slug(path.stem) or "cards"), ending, data)


def _leave_behind(
    edit: PendingEdit, decks: Sequence[PlacedDeck], old_name: str, new_name: str
) -> Iterator[Diagnostic]:
    """Let the decks whose sheets are gone go on reading the earlier save."""
    name = old_name
    if decks and old_name == new_name:
        path, data = PurePath(old_name), edit.file(old_name).read(limits.TABLE_BYTES)
        name = edit.add_separate_file(
            f"{path.with_suffix('').as_posix()}-earlier", path.suffix, data
        )
    for deck in decks:
        edit.set(deck.definition.origin / "cards", name)
        yield Diagnostic.warning("save-sheet-gone", deck=deck.definition.title, file=name)


def _point_at(edit: PendingEdit, saved: _Saved, file: str) -> None:
    """Write how a deck reads the save, so that each reserved meaning stays with its column."""
    definition, (_, sheet, renamed) = saved.deck.definition, saved
    grid, names = edit.view.grids[f"{definition.name}/cards"], {c.name for c in sheet.columns}
    chosen = {m: h for m, h in definition.columns.items() if not h or column_name(h) in names}
    for meaning in ("name", "count", "layout", "back"):
        if (column := grid.column_for(meaning)) in renamed:
            chosen[meaning] = renamed[column or ""]
        elif meaning in ("layout", "back") and column in names - grid.headings.keys():
            chosen[meaning] = False
    if "name" not in (*chosen, *names):
        chosen["name"] = sheet.columns[0].heading
    values = {"cards": file, "sheet": sheet.name or None}
    values |= {"encoding": None} if edit.written(definition.origin / "encoding") else {}
    for key, value in values.items():
        if value != getattr(definition.settings, key):
            write_setting(edit, definition, key, value)
    if chosen != definition.columns:
        write_setting(edit, definition, "columns", chosen)


def _follow(
    edit: PendingEdit, saved: Sequence[_Saved], view: LoadedGameView
) -> Iterator[Diagnostic]:
    """Bring the places, colours, pictures and layouts in line with the game's new `view`."""
    decks, pairs = {deck.name: deck for deck in placed_decks(view)}, []
    same_cards: dict[Card, Card] = {}
    for old, _, renamed in saved:
        new = _with_headings(old, decks[old.name], renamed)
        pairs.append((old, deck_colors.with_new_kinds_colored(new)))
        name = view.grids[f"{old.name}/cards"].column_for("name") or ""
        same_cards |= _same_cards(old, new, renamed, name)
        yield from _column_notes(old, new, renamed)
    found, placed = FoundArt(edit), [new for _, new in pairs if new.places]
    # A new card may take the id of one in a deck that reads another file.
    unsaved = (d for d in placed_decks(edit.view) if all(d.name != s.deck.name for s in saved))
    others = [(old, decks[old.name]) for old in unsaved]
    for old, new in others:
        same_cards |= zip(new.deck.cards, old.deck.cards, strict=False)
    same_cards = with_moved_cards(pairs, same_cards)
    found.names = move_own_pictures(edit, [*pairs, *others], same_cards)
    fresh = {card for deck in placed for card in deck.deck.cards} - same_cards.keys()
    if gained := found.for_cards(placed, fresh):
        yield Diagnostic.note("save-pictures-found", cards=[card.name for card in gained])
    for deck in placed:
        found.for_columns(deck)
    yield from follow_changes(edit, pairs, found.names)


def _same_cards(
    old: PlacedDeck, new: PlacedDeck, renamed: Mapping[str, str], name: str
) -> dict[Card, Card]:
    """Return the old card of each new one. Their numbers tell nothing, as they may have shifted."""
    numbers = {column.name for column in new.placed.get("serial", ())} - {name}
    before, after = (
        [{column: row[column] for column in row if column not in numbers} for row in rows]
        for rows in (_rows(old.sheet, renamed), _rows(new.sheet))
    )
    cards = ((new.cards[n], old.cards[o]) for n, o in same_rows(before, after, name).items())
    return {now: was for now, was in cards if now and was}


def _with_headings(old: PlacedDeck, new: PlacedDeck, renamed: Mapping[str, str]) -> PlacedDeck:
    """Carry a deck's settings over to the columns of the newer save."""

    def heading(earlier: str) -> str:
        return renamed.get(column_name(earlier), earlier)

    names = {column.name for column in new.sheet.columns}
    gone = {column.name for column in old.sheet.columns} - names
    back = names - {column.name for column in old.sheet.columns}
    new = replace(
        new,
        places={place: list(map(heading, each)) for place, each in old.places.items()},
        defaults={
            heading(h): c for h, c in old.defaults.items() if c or column_name(h) not in back
        },
        defaults_by={heading(h): kinds for h, kinds in old.defaults_by.items()},
        own_color=old.own_color,
        back_color=old.back_color,
        title=old.title,
    )
    if new.derived_color in back:  # The table has a column of that name now.
        new = deck_colors.with_color_renamed(new, deck_colors.free_color_name(new))

    def is_intact(setting: object) -> bool:
        return not any(template_columns(text) & gone for text in texts_in(setting))

    picture = {key: value for key, value in old.picture.items() if is_intact(value)}
    source = picture.get("src", "")
    if not source or ("id" in back and "id" in template_columns(source)) or _is_shared(source, new):
        picture["src"] = new.with_usual_picture().picture["src"]
    return replace(new, picture=picture) if old.places else replace(new, picture=old.picture)


def _is_shared(source: str, deck: PlacedDeck) -> bool:
    """Tell whether two cards would have one name for their own pictures, as after a copied row."""
    if not source.endswith(OWN_PICTURE):
        return False
    cards = deck.deck.cards
    return len({art_name(fill_template(source, card.cells)) for card in cards}) < len(cards)


def _column_notes(
    old: PlacedDeck, new: PlacedDeck, renamed: Mapping[str, str]
) -> Iterator[Diagnostic]:
    before, after = ({c.name: c.heading for c in deck.sheet.columns} for deck in (old, new))
    deck = old.definition.title if old.definition.named else ""
    for name, heading in renamed.items():
        yield Diagnostic.note("save-column-renamed", deck=deck, old=before[name], new=heading)
    if gone := [h for name, h in before.items() if name not in after and name not in renamed]:
        yield Diagnostic.warning("save-columns-gone", deck=deck, columns=gone)
    known = {*before, *map(column_name, (*renamed.values(), *texts_in(new.places)))}
    if added := [heading for name, heading in after.items() if name not in known]:
        has_places = bool(new.places)
        yield Diagnostic.note("save-new-columns", deck=deck, columns=added, has_places=has_places)
