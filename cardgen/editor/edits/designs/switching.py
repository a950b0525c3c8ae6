"""Give a game another design, and bring back the one that it had."""

from base64 import b64decode, b64encode
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any

from pydantic import BaseModel

from cardgen.core.diagnostics import Diagnostic, InputError
from cardgen.core.file_kinds import without_fragment
from cardgen.core.messages import Message
from cardgen.core.shapes.card_shape import CardSize
from cardgen.core.shapes.rectangle import RECTANGLE
from cardgen.editor.edits.decks.definitions import write_setting
from cardgen.editor.edits.designs.deck_places import FoundArt, with_guessed_places, write_places
from cardgen.editor.edits.designs.design_draft import SIDES, DesignDraft, plain
from cardgen.editor.edits.designs.refitting import pin_reference_cards, set_sides
from cardgen.editor.edits.designs.replaced_parts import ReplacedParts, source_of
from cardgen.editor.edits.pending_edit import EditResult, PendingEdit, unused_name
from cardgen.editor.edits.pictures.picture_edits import credit_argument, set_art
from cardgen.editor.loaded.illustration import can_name_picture, illustration_of
from cardgen.editor.loaded.picture_names import file_behind
from cardgen.editor.loaded.placed_decks import PlacedDeck, bound_to, placed_decks
from cardgen.game.art import art_name
from cardgen.game.layout_tables import Table, columns_read, reached, relinked
from cardgen.game.rows import template_columns
from cardgen.game.schema.places import Place
from cardgen.pictures.library import is_file
from cardgen.scaffold.designs.catalogue import read_design
from cardgen.source.tables.cells import column_name

# In millimetres. Smaller pieces are tokens and tiles, and larger ones are mats.
_LEAST_CARD, _LEAST_ROUND_CARD, _LARGEST_CARD = 38, 56, 160


class DeckDesign(BaseModel, frozen=True):
    """A deck's part of a design. `columns` are the headings that it had then."""

    name: str
    layout: str
    back: str
    drawn_for: list[str]
    places: dict[Place, list[str]] = {}
    columns: list[str] = []


class WholeDesign(BaseModel, frozen=True):
    """All that comes and goes with a design. The bin stores it, with its `files` in base 64.

    `of_cards` are those of the `layouts` that rows name.
    """

    name: str | None
    decks: list[DeckDesign]
    layouts: dict[str, Table]
    themes: dict[str, Table]
    art: dict[str, str | Table]
    files: dict[str, str]
    box: Table
    rulesheet: Table
    styles: Table
    of_cards: list[str] = []


def set_design(edit: PendingEdit, design: str, decks: list[str] | None = None) -> EditResult:
    """Copy a design in, for the `decks` that are named or else for the usual ones."""
    chosen, found, all_decks = read_design(design), FoundArt(edit), placed_decks(edit.view)
    names = usual_decks(all_decks) if decks is None else decks
    if not (before := [deck for deck in all_decks if deck.name in names]):
        raise InputError("design-no-deck")
    after = [
        d if d.placed.keys() - {"color"} else with_guessed_places(edit.view, d) for d in before
    ]
    for old, deck in zip(before, after, strict=True):
        if deck is not old:
            found.for_cards([deck])
            found.for_columns(deck)
    after = [_with_own_pictures(edit, deck) for deck in after]
    bound = bound_to(chosen, after, found.names)
    drawn_for = bound.settings["drawn_for"]
    new = WholeDesign(
        name=chosen.name,
        decks=[
            DeckDesign(
                name=deck.name, layout=sides["layout"], back=sides["back"], drawn_for=drawn_for
            )
            for deck, sides in zip(after, bound.sides, strict=True)
        ],
        layouts=bound.layouts,
        themes=bound.themes,
        art=bound.art,
        files={path: b64encode(data).decode() for path, data in bound.files.items()},
        **{key: bound.settings.get(key, {}) for key in ("box", "rulesheet", "styles")},
    )
    _swap(edit, before, after, new)
    return EditResult(Message("edited-design", design=chosen.title))


def usual_decks(decks: Sequence[PlacedDeck]) -> list[str]:
    """Name the decks that have places. In a game with none, name those of cards."""
    cards = [deck for deck in decks if _is_card(deck.deck.sizes[0])]
    return [deck.name for deck in [each for each in decks if each.places] or cards or decks[:1]]


def _is_card(size: CardSize) -> bool:
    least = _LEAST_CARD if size.shape is RECTANGLE else _LEAST_ROUND_CARD
    return least <= size.trim.shorter_side and max(size.width, size.height) <= _LARGEST_CARD


def restore_design(edit: PendingEdit, design: WholeDesign) -> EditResult:
    """Bring a design back. Its decks are known by their names, or else by their columns."""
    decks, stored = placed_decks(edit.view), {deck.name: deck for deck in design.decks}
    unclaimed = [each for name, each in stored.items() if all(d.name != name for d in decks)]
    pairs = []
    for deck in decks:
        headings = [column.heading for column in deck.sheet.columns]
        if own := stored.get(deck.name) or next(
            (d for d in unclaimed if d.columns == headings), None
        ):
            pairs.append((deck, own.model_copy(update={"name": deck.name})))
    if not pairs:
        raise InputError("design-decks-gone")
    after, notes = [], []
    for deck, own in pairs:
        read = columns_read(reached([own.layout, own.back], design.layouts))
        known = deck.deck.cards[0].cells
        lost = [h for h in own.columns if column_name(h) in read and column_name(h) not in known]
        # The colours are not in the layouts, and so they stay as they are.
        places = own.places and {**own.places, "color": list(deck.places.get("color", ()))}
        defaults = {**deck.defaults, **dict.fromkeys(lost, "")}
        after.append(replace(deck, places=places, defaults=defaults))
        notes += [Diagnostic.warning("design-columns-blank", columns=lost)] if lost else []
    design = design.model_copy(update={"decks": [own for _, own in pairs]})
    _swap(edit, [deck for deck, _ in pairs], after, design)
    return EditResult(Message("restored-design"), diagnostics=tuple(notes))


def put_design_in_bin(edit: PendingEdit, parts: ReplacedParts, decks: Sequence[PlacedDeck]) -> None:
    draft, spec = DesignDraft(edit), edit.view.definition.spec
    art = {name: edit.written(edit.game.origin / "art" / name) for name in parts.art}
    design = WholeDesign(
        name=spec.design,
        decks=[
            DeckDesign(
                name=deck.name,
                **draft.sides[deck.name],
                drawn_for=list(deck.definition.settings.drawn_for),
                places={place: list(each) for place, each in deck.places.items()},
                columns=[column.heading for column in deck.sheet.columns],
            )
            for deck in decks
        ],
        layouts={n: t for n, t in parts.layouts.items() if not draft.is_bundled("layouts", n)},
        themes={n: t for n, t in draft.themes.items() if not draft.is_bundled("themes", n)},
        art=art,
        files={path: b64encode(data).decode() for path, data in parts.files.items()},
        box=spec.box.model_dump(exclude_none=True),
        rulesheet=parts.rulesheet,
        styles=parts.styles,
        of_cards=list(parts.of_cards),
    )
    label = Message("bin-design", design=parts.design.title if parts.design else "")
    edit.put_in_bin(label, "restore_design", design=plain(design.model_dump()))


def _swap(
    edit: PendingEdit, before: Sequence[PlacedDeck], after: Sequence[PlacedDeck], new: WholeDesign
) -> None:
    draft = DesignDraft(edit)
    old = ReplacedParts(draft, before, new.rulesheet)
    put_design_in_bin(edit, old, before)
    followers = {name: old.follower(name) for name in old.of_cards}
    for name in old.removed_layouts:
        del draft.layouts[name]
    names = _add_layouts(draft, new, followers)
    for deck, own in zip(after, new.decks, strict=True):
        sides = {key: names.get(name := getattr(own, key), name) for key in SIDES}
        pin_reference_cards(edit, deck, reached([own.back], new.layouts), with_front=True)
        set_sides(draft, deck, sides)
        write_places(edit, deck)
        if list(deck.definition.settings.drawn_for) != own.drawn_for:
            write_setting(edit, deck.definition, "drawn_for", own.drawn_for or None)
    for name, (deck_name, key, elements) in followers.items():
        draft.layouts.setdefault(name, {"extends": draft.sides[deck_name][key], **elements})
    themes = old.themes_with(new.themes)
    draft.themes.clear()
    draft.themes |= themes
    draft.forget_lost_elements()
    _swap_art(edit, old, new)
    _swap_settings(edit, old, new, names)
    layouts = (("layouts", name) for name in (*names.values(), *followers))
    own_themes = (("themes", name) for name in themes if not draft.is_bundled("themes", name))
    draft.write({*layouts, *own_themes})


def _add_layouts(
    draft: DesignDraft, new: WholeDesign, followers: Collection[str]
) -> dict[str, str]:
    """Add a design's layouts, and return their names. One that the game has already is shared."""
    names: dict[str, str] = {}
    for name in new.layouts:
        is_there = reached([name], new.layouts) == reached([name], draft.layouts)
        is_reserved = name in followers and name not in new.of_cards
        if name not in draft.layouts and not is_reserved:
            names[name] = name
        elif is_reserved or not is_there:
            names[name] = unused_name(name, (*draft.layouts, *new.layouts, *names.values()))
    draft.layouts |= {to: relinked(new.layouts[name], names) for name, to in names.items()}
    return names


def _with_own_pictures(edit: PendingEdit, deck: PlacedDeck) -> PlacedDeck:
    """Name in [art] each picture that a card has from a layout of its own.

    If one has no cell to make that name of, all the deck's pictures go by the cards' ids.
    """
    usual, view = deck.definition.settings.layout, edit.view
    shown = ((c, illustration_of(view, c, "front")) for c in deck.deck.cards if c.layout != usual)
    sources = {c: at.source for c, at in shown if at and not template_columns(at.spec.src)}
    if not all(can_name_picture(deck.picture["src"], card) for card in sources):
        named = {card: deck.own_picture(card) for card in deck.deck.cards}
        sources = {
            c: name for c, name in named.items() if view.resources.pictures.has(name)
        } | sources
        deck = replace(deck, picture={**deck.picture, **deck.with_usual_picture().picture})
    for card, source in sources.items():
        own, file = deck.own_picture(card), file_behind(edit.game, source)
        if source and own and not is_file(own):
            set_art(edit, art_name(own), file, **credit_argument(edit.game, file))
    return deck


def _swap_art(edit: PendingEdit, old: ReplacedParts, new: WholeDesign) -> None:
    origin, named = edit.game.origin / "art", edit.game.art.named
    for name in old.art:
        edit.remove(origin / name)
    for path in old.files:
        edit.remove_file(path)
    paths = {path: _add_file(edit, old, path, b64decode(data)) for path, data in new.files.items()}
    for name, entry in new.art.items():
        if name in old.art or name not in named:
            file = without_fragment(source := source_of(entry))
            source = source.replace(file, paths.get(file, file), 1)
            edit.set(origin / name, source if isinstance(entry, str) else entry | {"src": source})


def _add_file(edit: PendingEdit, old: ReplacedParts, path: str, data: bytes) -> str:
    if path in old.files:
        edit.replace_file(path, data)
        return path
    stem, dot, ending = path.rpartition(".")
    return edit.add_file(stem, dot + ending, data)


def _swap_settings(
    edit: PendingEdit, old: ReplacedParts, new: WholeDesign, names: Mapping[str, str]
) -> None:
    def with_names(table: Table) -> Table:
        return {key: names.get(v, v) if isinstance(v, str) else v for key, v in table.items()}

    def without(table: Table | None, keys: Collection[str]) -> Table:
        return {key: value for key, value in (table or {}).items() if key not in keys}

    origin = edit.game.origin
    sheet = edit.written(origin / "rulesheet")
    sheet = {"file": sheet} if isinstance(sheet, str) else sheet
    sheet = without(sheet, old.rulesheet) | with_names(new.rulesheet)
    values: dict[str, Any] = {
        "design": new.name,
        "box": with_names(new.box),
        "rulesheet": sheet["file"] if sheet.keys() == {"file"} else sheet,
        "styles": new.styles | without(edit.written(origin / "styles"), old.styles),
    }
    for key, value in values.items():
        if not value:
            edit.remove(origin / key)
        elif value != edit.written(origin / key):
            edit.set(origin / key, value)
