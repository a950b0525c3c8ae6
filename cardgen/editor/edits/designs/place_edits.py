"""Say what a deck's columns are for and which colours its cards have, and dress a new deck."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Literal

from cardgen.core.diagnostics import Diagnostic, InputError
from cardgen.core.messages import Message
from cardgen.editor.edits.decks.definitions import write_setting
from cardgen.editor.edits.designs import deck_colors
from cardgen.editor.edits.designs.deck_places import FoundArt, with_guessed_places, write_places
from cardgen.editor.edits.designs.design_draft import DesignDraft
from cardgen.editor.edits.designs.refitting import add_layouts, refit
from cardgen.editor.edits.designs.replaced_parts import ReplacedParts
from cardgen.editor.edits.designs.switching import put_design_in_bin
from cardgen.editor.edits.pending_edit import EditResult, PendingEdit
from cardgen.editor.loaded.placed_decks import PlacedDeck, bound_to, design_of, placed_decks
from cardgen.game.layout_tables import Tables, columns_read, reached, tests_in, texts_in
from cardgen.game.schema.places import Place, capacity
from cardgen.game.used_columns import rule_columns
from cardgen.scaffold.from_table.columns import TableColumn, table_columns
from cardgen.scaffold.from_table.fillings import deck_fillings
from cardgen.source.tables.cells import column_name

_Use = Place | Literal["copies", ""]


def set_places(
    edit: PendingEdit, deck: str, uses: Mapping[str, _Use] = {}, color: str | None = None
) -> EditResult:
    """Give columns other uses, by their headings, or let the colour follow another or none."""
    old = _find(edit, deck)
    new = replace(old, places=_with_uses(old, {h: _column(old, h) for h in uses}, uses))
    if color is not None:
        new = deck_colors.following(new, _column(old, color) if color else None)
    _set_copies(edit, old, uses)
    found = FoundArt(edit)
    if any(use in ("picture", "symbol") for use in uses.values()):
        found.for_cards([new])
    if any(uses.values()):
        found.for_columns(new)
    notes = follow_changes(edit, [(old, new)], found.names)
    message = (
        Message("edited-places", columns=list(uses)) if uses else Message("edited-color-column")
    )
    return EditResult(message, diagnostics=notes)


def set_kind_color(edit: PendingEdit, deck: str, kind: str, color: str) -> EditResult:
    """Colour the cards that have a value in the colour's column. A blank one means all others."""
    old = _find(edit, deck)
    edit.view.resources.palette.color(color)
    if kind and not old.color_key:
        raise InputError("edit-column-gone", file=old.deck.cards[0].table, column=kind)
    colored = deck_colors.with_kind_colors, deck_colors.with_usual_color
    new = colored[0](old, {kind: color}) if kind else colored[1](old, color)
    notes = follow_changes(edit, [(old, new)], edit.game.art.named)
    return EditResult(Message("edited-kind-color", kind=kind), diagnostics=notes)


def catch_up(edit: PendingEdit) -> EditResult:
    """Follow the tables, after they were changed by hand or saved over."""
    decks, found = [deck for deck in placed_decks(edit.view) if deck.places], FoundArt(edit)
    found.for_cards(decks)
    draft, pairs = DesignDraft(edit), []
    for deck in decks:
        old = _as_fitted(deck, reached(draft.sides[deck.name].values(), draft.layouts))
        pairs.append((old, deck_colors.with_new_kinds_colored(deck)))
    return EditResult(
        Message("edited-caught-up"), diagnostics=follow_changes(edit, pairs, found.names)
    )


def _as_fitted(deck: PlacedDeck, layouts: Tables) -> PlacedDeck:
    """Return the deck that its layouts were made for, by the columns and blanks that they know."""
    read = columns_read(layouts)
    known = {(name, cell) for name, wanted in tests_in(dict(layouts)) for cell in texts_in(wanted)}
    fillings = deck_fillings(deck.places, deck.sheet.columns, (), deck.color).values()
    blanks = {(each.column, cell) for own in fillings for each in own for cell in each.blanks}
    new = blanks - known
    columns = [
        replace(column, cells=tuple("" if (column.name, c) in new else c for c in column.cells))
        for column in deck.sheet.columns
    ]
    lost = [heading for heading in _lost_headings(deck) if column_name(heading) in read]
    columns += table_columns(lost, [{}] * len(deck.cards))
    return replace(deck, sheet=deck.sheet._replace(columns=tuple(columns)))


def _lost_headings(deck: PlacedDeck) -> list[str]:
    """List the headings in a deck's places that its table lacks, and no default stands in for."""
    placed = dict.fromkeys(heading for each in deck.places.values() for heading in each)
    return [heading for heading in placed if column_name(heading) not in deck.deck.cards[0].cells]


def follow_changes(
    edit: PendingEdit, decks: Sequence[tuple[PlacedDeck, PlacedDeck]], art: Collection[str]
) -> tuple[Diagnostic, ...]:
    """Write each deck as it is to be, and fit its layouts. `art` has the names in [art] by then."""
    design, draft, has_overruled = design_of(edit.view), DesignDraft(edit), False
    for old, new in decks:
        if design and old.places:
            bound = bound_to(design, [old], edit.game.art.named), bound_to(design, [new], art)
            has_overruled |= refit(draft, new, *bound)
        write_places(edit, _with_blanks(draft, old, new))
    draft.write()
    if not has_overruled:
        return ()
    before = [deck for deck in placed_decks(edit.view) if deck.places]
    put_design_in_bin(edit, ReplacedParts(DesignDraft(edit), before), before)
    return (Diagnostic.note("design-changes-replaced"),)


def fit_to_table(edit: PendingEdit, name: str) -> tuple[Diagnostic, ...]:
    """Fit a deck's layouts to the other table that this edit gives it."""
    old, view = _find(edit, name), edit.trial_view()
    new = next(deck for deck in placed_decks(view) if deck.name == name)
    new = replace(new, own_color=old.own_color, back_color=old.back_color)
    found = FoundArt(edit)
    if not new.places:
        new = with_guessed_places(view, new)
        found.for_cards([new], new.deck.cards)
        found.for_columns(new)
    return follow_changes(edit, [(old, new)], found.names)


def give_design(edit: PendingEdit, name: str) -> None:
    """Give the game's design to a deck that this edit adds."""
    view, design = edit.trial_view(), design_of(edit.view)
    assert design
    deck = with_guessed_places(view, next(d for d in placed_decks(view) if d.name == name))
    found, draft = FoundArt(edit), DesignDraft(edit)
    found.for_cards([deck], deck.deck.cards)
    found.for_columns(deck)
    add_layouts(draft, deck, bound := bound_to(design, [deck], found.names))
    if list(deck.definition.settings.drawn_for) != bound.settings["drawn_for"]:
        edit.set(deck.definition.origin / "drawn_for", bound.settings["drawn_for"])
    write_places(edit, deck)
    draft.write()


def _with_blanks(draft: DesignDraft, old: PlacedDeck, new: PlacedDeck) -> PlacedDeck:
    """Let a blank stand in for each column that is gone, if anything still reads it."""
    roots = *draft.sides[new.name].values(), *draft.named_by_cards(new.name)
    read = columns_read(reached(roots, draft.layouts)) | set(map(column_name, new.defaults_by))
    read |= rule_columns(draft.edit.game.rules)
    headings = (*(column.heading for column in old.sheet.columns), *new.defaults_by)
    known = {*new.deck.cards[0].cells, *map(column_name, new.defaults)}
    lost = [heading for heading in headings if column_name(heading) in read - known]
    return replace(new, defaults={**new.defaults, **dict.fromkeys(lost, "")})


def _find(edit: PendingEdit, name: str) -> PlacedDeck:
    found = next((deck for deck in placed_decks(edit.view) if deck.name == name), None)
    if not (found and found.places and design_of(edit.view)):
        raise InputError("design-not-in-deck")
    return found


def _column(deck: PlacedDeck, heading: str) -> TableColumn:
    if not (column := deck.sheet.column(heading)):
        raise InputError("edit-column-gone", file=deck.deck.cards[0].table, column=heading)
    return column


def _with_uses(
    deck: PlacedDeck, columns: Mapping[str, TableColumn], uses: Mapping[str, _Use]
) -> dict[Place, Sequence[str]]:
    """Move columns between places. A place that gains one forgets those that are gone."""
    moved, placed = {column.name for column in columns.values()}, deck.placed
    places: dict[Place, Sequence[str]] = {
        place: [h for h in headings if place == "color" or column_name(h) not in moved]
        for place, headings in deck.places.items()
    }
    for place in (use for use in uses.values() if use and use not in ("copies", "color")):
        own = [column for column in placed.get(place, ()) if column.name not in moved]
        own += [columns[heading] for heading, use in uses.items() if use == place]
        if len(own) > capacity(place):
            raise InputError("design-place-full", most=capacity(place))
        if unusable := [column.heading for column in own if not column.can_be_named]:
            raise InputError("design-heading-unusable", heading=unusable[0])
        places[place] = [column.heading for column in deck.sheet.columns if column in own]
    if not any(each for place, each in places.items() if place != "color"):
        raise InputError("design-nothing-printed")
    return {place: headings for place, headings in places.items() if headings}


def _set_copies(edit: PendingEdit, deck: PlacedDeck, uses: Mapping[str, _Use]) -> None:
    """Follow a change of the column that counts the copies."""
    grid = edit.view.grids[f"{deck.name}/cards"]
    chosen = next((heading for heading, use in uses.items() if use == "copies"), None)
    if chosen or grid.column_for("count") in set(map(column_name, uses)):
        columns = {**deck.definition.columns, "count": chosen or False}
        write_setting(edit, deck.definition, "columns", columns)
