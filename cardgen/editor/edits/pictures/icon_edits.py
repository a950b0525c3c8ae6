"""Copy an icon from the user's library into the game: for cards, for a layer, or for texts."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import PurePosixPath
from typing import Annotated, NamedTuple

from pydantic import Field

from cardgen.core.diagnostics import Diagnostic, InputError
from cardgen.core.geometry import Box
from cardgen.core.messages import Message
from cardgen.editor.edits.elements.box_geometry import millimetres
from cardgen.editor.edits.elements.element_edits import add_element, room_for_element
from cardgen.editor.edits.markup.auto_markup import show_new_icons
from cardgen.editor.edits.pending_edit import EditResult, PendingEdit
from cardgen.editor.edits.pictures.framing import image_spec
from cardgen.editor.edits.pictures.icon_color import icon_color
from cardgen.editor.edits.pictures.picture_edits import (
    CardPictures,
    free_art_name,
    set_art,
    target_for,
)
from cardgen.editor.edits.pictures.shared_picture_edits import replace_everywhere
from cardgen.editor.edits.tables.cells import has_own_row, set_card_cell
from cardgen.editor.edits.target import EditTarget, Selection
from cardgen.editor.loaded.icon_library import icon_library
from cardgen.editor.loaded.illustration import Illustration, design_place, illustration_of
from cardgen.editor.loaded.picture_names import file_name
from cardgen.game.art import art_name
from cardgen.game.model import Card
from cardgen.game.rows import as_tuple, fill_template, template_columns

# Shares of the shorter side: of a box that a photo would fill, and of the room for a new layer.
_IN_PHOTO_BOX, _NEW_LAYER = "70%", 0.25


class _Copy(NamedTuple):
    file: str
    credit: str


def _copy(edit: PendingEdit, icon: str) -> _Copy:
    """Add an icon's file to the game, unless it is there already."""
    path, data, entry = icon_library(edit.game.root.host).for_game(icon)
    return _Copy(edit.add_upload("art", data, path), entry.get("credit", ""))


def _named_copy(edit: PendingEdit, icon: str) -> str:
    """Return the icon's name in [art]. That of a card's own picture will not do: it may change."""
    (file, credit), named = _copy(edit, icon), edit.game.art.named
    own = tuple(f"{id}-" for id in edit.view.cards)
    stem = PurePosixPath(file).stem
    for name in (str(name) for name, art in named.items() if art.src == file):
        if name == stem or not name.startswith(own):
            return name
    name = free_art_name(stem, map(art_name, named))
    set_art(edit, name, file, credit)
    return name


def add_icon(edit: PendingEdit, icon: str) -> EditResult:
    """Make an icon one of the game's named pictures, which any text can show."""
    if (name := _named_copy(edit, icon)) in edit.game.art.named:
        return EditResult(Message("edited-icon-there", name=name), name)
    return EditResult(Message("edited-icon-added", name=name), name, show_new_icons(edit, [name]))


def replace_with_icon(edit: PendingEdit, name: str, icon: str) -> EditResult:
    """Let a name from [art] stand for another icon, wherever it shows."""
    if name not in edit.game.art.named:
        raise InputError("edit-name-gone", name=name)
    replace_everywhere(edit, name, *_copy(edit, icon))
    return EditResult(Message("edited-art", name=file_name(name)))


def add_icon_layer(edit: PendingEdit, at: Selection, icon: str) -> EditResult:
    """Add an icon in the middle of the side or the selected group, in a colour that shows there."""
    target, name = EditTarget(edit, at), _named_copy(edit, icon)
    room = room_for_element(target)
    side = max(round(_NEW_LAYER * room.shorter_side), min(5, int(room.shorter_side)), 1)
    color = icon_color(target, Box.centred(room.centre, side, side))
    table = {"type": "image", "src": name, "color": color, "box": {"size": millimetres(side)}}
    return add_element(target, "icon", table)


def set_layer_icon(edit: PendingEdit, at: Selection, icon: str) -> EditResult:
    """Make an icon the selected element's picture, on all cards of the scope."""
    target = EditTarget(edit, at)
    spec = image_spec(target)
    target.set("src", _named_copy(edit, icon))
    if spec.fit == "card" or (spec.fit != "contain" and not spec.icon_size):
        target.set("fit", "contain")
    for key in sorted({"zoom", "pan", "focus"} & spec.model_fields_set):
        target.unset(key)
    if not (spec.is_symbol() or (spec.icon_size and spec.icon_color)):
        target.set("color", icon_color(target))
    name = target.layer.node.name
    return EditResult(Message("edited-setting", key="picture", name=name, reach=target.reach))


def set_cell_icon(edit: PendingEdit, card: str, column: str, icon: str) -> EditResult:
    """Name an icon in a card's cell. If the cell gives its illustration, the icon is its own."""
    own = edit.view.card(card)
    found = illustration_of(edit.view, own, "front")
    if found and column in _columns_choosing(found, own):
        return place_icons(edit, {card: icon})
    set_card_cell(edit, own, column, _named_copy(edit, icon))
    return EditResult(Message("edited-card-cell", column=column, card=own.name))


def _columns_choosing(found: Illustration, card: Card) -> Iterator[str]:
    """Yield the columns of `src`, and of a first fallback that the card's own picture hides."""
    yield from template_columns(found.spec.src)
    for hidden in as_tuple(found.spec.fallback)[:1] if found.own_source(card) else ():
        yield from template_columns(hidden)


def place_icons(
    edit: PendingEdit, icons: Annotated[dict[str, str], Field(min_length=1)]
) -> EditResult:
    """Give cards icons as their own pictures. `icons` has an icon's id for each card's key."""
    pictures, places = CardPictures(edit), _IconPlaces(edit)
    placed, refusals = list[Card](), list[tuple[Card, InputError]]()
    for key, icon in icons.items():
        card = edit.view.card(key)
        try:
            pictures.check(card)
        except InputError as error:
            refusals.append((card, error))
            continue
        file, credit = _copy(edit, icon)
        if found := illustration_of(edit.view, card, "front"):
            pictures.place(card, file, credit=credit)
            places.prepare(target_for(edit, card, found.layer.id))
        elif design_place(edit.view, card):
            pictures.place(card, file, credit=credit)
        else:
            target = target_for(edit, card).with_scope("card")
            settings = {"icon_size": _IN_PHOTO_BOX, "icon_color": icon_color(target)}
            pictures.add(target, file, credit=credit, settings=settings)
        placed.append(card)
    if not placed:
        raise refusals[0][1]
    edit.drop_repeated_sets()
    notes = (
        Diagnostic.warning("edited-icon-not-placed", card=card.name, cause=error.message)
        for card, error in refusals
    )
    message = Message("edited-card-icons", cards=[card.name for card in placed])
    return EditResult(message, diagnostics=tuple(notes))


class _IconPlaces:
    """Sets up the elements that were made for photos, so that an icon shows whole and in colour."""

    def __init__(self, edit: PendingEdit) -> None:
        self._edit = edit
        self._prepared: set[tuple[str, str]] = set()

    def prepare(self, target: EditTarget) -> None:
        """Change the element for all cards, unless that would change how another one looks."""
        spec, place = image_spec(target), (target.overrides.layout, target.layer.id)
        if spec.icon_size or place in self._prepared:
            return
        color, others = icon_color(target), (c for c in self._edit.game.printed if c != target.card)
        if has_own_row(self._edit, target.card) and self._shows_icon(spec.src, others):
            target = target.with_scope("card")
        else:
            self._prepared.add(place)
        target.set("icon_size", _IN_PHOTO_BOX)
        target.set("icon_color", color)
        if spec.fit == "card":
            target.with_scope("card").set("fit", "contain")

    def _shows_icon(self, src: str, cards: Iterable[Card]) -> bool:
        for card in cards:
            with suppress(InputError):
                if self._edit.view.resources.pictures.is_icon(fill_template(src, card.cells)):
                    return True
        return False
