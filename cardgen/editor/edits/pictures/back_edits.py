"""Make a picture the common back of a deck or one card's own, and bring back the old one."""

from collections.abc import Callable, Collection, Iterable
from typing import Any

from cardgen.core.diagnostics import InputError
from cardgen.core.messages import Message
from cardgen.editor.edits.pending_edit import EditResult, PendingEdit, unused_name
from cardgen.editor.edits.pictures.former_owner import FormerOwner
from cardgen.editor.edits.pictures.framing import as_settings, framing_of
from cardgen.editor.edits.pictures.picture_edits import (
    CardPictures,
    add_uploaded_picture,
    target_for,
)
from cardgen.editor.edits.tables import cells
from cardgen.editor.edits.target import Selection
from cardgen.editor.loaded.backs import CommonBack, PictureColumn, common_back, picture_column
from cardgen.editor.loaded.layers import layouts_for
from cardgen.editor.loaded.picture_names import file_name
from cardgen.editor.loaded.table_grids import TableGrid, grid_id
from cardgen.game.element_tree import Layout
from cardgen.game.model import Card, Deck, find_deck
from cardgen.host.confined_files import ASSETS_PREFIX, ConfinedFile
from cardgen.pictures.picture_bleed import SAME_SHAPE, area_for, proportion_error
from cardgen.source.writing.toml_edits import Set

# The name of a layout, or the settings of an image that covers the whole side.
Back = str | dict[str, Any]


def replace_back(edit: PendingEdit, at: Selection) -> EditResult:
    """Make the upload this card's own back if that is the scope, and else its deck's common one."""
    card, is_for_card = edit.view.card(at.card), at.scope == "card"
    if is_for_card:
        give_own_back(edit, card, edit.upload)
        return EditResult(Message("edited-own-back", card=card.name))
    cards = give_common_back(edit, edit.view.deck_of(card), edit.upload)
    return EditResult(Message("edited-back", cards=cards))


def restore_own_back(edit: PendingEdit, card: FormerOwner, back: Back) -> EditResult:
    own = card.find(edit.view, "back")
    _check_back(edit, own, back)
    _set_own_back(edit, own, back)
    return EditResult(Message("edited-back-restored", card=own.name))


def restore_common_back(edit: PendingEdit, deck: str, back: Back) -> EditResult:
    found = find_deck(list(edit.view.decks.sizes), deck)
    _check_back(edit, found.cards[0], back)
    _set_common_back(edit, found, back)
    return EditResult(Message("edited-back-restored", card=None))


def _check_back(edit: PendingEdit, card: Card, back: Back) -> None:
    if isinstance(back, str) and back not in layouts_for(edit.view, card):
        raise InputError("edit-back-gone", name=back)


def give_common_back(edit: PendingEdit, deck: Deck, upload: ConfinedFile) -> int:
    """Replace a deck's common back, and return the number of cards that have it."""
    _require_common_back(edit, deck)
    return _set_common_back(edit, deck, _whole_side(edit, deck, upload))


def give_own_back(edit: PendingEdit, card: Card, upload: ConfinedFile) -> None:
    cells.require_own_row(edit, card)
    if column := picture_column(edit.view, card):
        # By its own name, a file such as back.png would be taken for the common back.
        source = add_uploaded_picture(edit, upload, f"{card.id}-own-back")[0]
        target = target_for(edit, card, f"/{column.element.name}", "back").with_scope("card")
        CardPictures(edit).replace(target, source)
    else:
        _set_own_back(edit, card, _whole_side(edit, edit.view.deck_of(card), upload))


def _whole_side(edit: PendingEdit, deck: Deck, upload: ConfinedFile) -> dict[str, Any]:
    """Return an image that shows an upload whole if it has the cards' shape, and else cropped."""
    source, picture = add_uploaded_picture(edit, upload)
    errors = (proportion_error(picture, area_for(picture, size)) for size in deck.sizes)
    framing = {"fit": "card"} if max(errors) <= SAME_SHAPE else {"fit": "cover", "box": "bleed"}
    return {"type": "image", "src": source, **framing}


def _set_own_back(edit: PendingEdit, card: Card, back: Back) -> None:
    is_common = card in common_back(edit.view, edit.view.deck_of(card)).cards
    users = [] if is_common else [card]
    if name := _layout_for(edit, card, back, users, f"picture-back-for-{card.id}"):
        cells.set_card_layout(edit, card, "back", name)
    if not is_common and (old := _back_of(edit, card)):
        label = Message("bin-back", card=card.name, name=file_name(_source_of(old)))
        owner = FormerOwner.of(edit, card, _source_of(back))
        edit.put_in_bin(label, "restore_own_back", card=owner, back=old)


def _set_common_back(edit: PendingEdit, deck: Deck, back: Back) -> int:
    common = _require_common_back(edit, deck)
    if common.column and isinstance(back, dict):
        _set_fallback(edit, deck, common, common.column, back)
        return len(common.cards)
    if old := _back_of(edit, common.cards[0]):
        _put_in_bin(edit, deck, old)
    if name := _layout_for(edit, common.cards[0], back, common.cards, "picture-back"):
        _set_deck_back(edit, common.cards[0], name)
        _clear_cells(edit, common.cards, lambda grid: grid.column_for("back"))
    return len(common.cards)


def _require_common_back(edit: PendingEdit, deck: Deck) -> CommonBack:
    if not (common := common_back(edit.view, deck)).cards:
        raise InputError("edit-no-common-back")
    return common


def _set_fallback(
    edit: PendingEdit, deck: Deck, common: CommonBack, column: PictureColumn, image: dict[str, Any]
) -> None:
    """Give a picture to the cards whose cell names none of their own, including future ones."""
    table, placeholder = column.element.set_by["type"], str(column.element.written["src"])
    if column.fallback:
        place = column.fallback.set_by["type"]
        _put_in_bin(edit, deck, {k: v for k, v in column.fallback.written.items() if k != "unless"})
    else:
        names = (node.name for node in layouts_for(edit.view, common.cards[0])[common.layout].nodes)
        place = table.sibling(unused_name("common", names))
    if common.cell:
        shown = next(card for card in common.cards if card.cells[column.name])
        _put_in_bin(edit, deck, _image_in_cell(edit, shown, column))
        _clear_cells(edit, common.cards, lambda _: column.name)
    edit.set(place, image | {"unless": placeholder})
    if "when" not in column.element.written:
        edit.set(table / "when", placeholder)


def _image_in_cell(edit: PendingEdit, card: Card, column: PictureColumn) -> dict[str, Any]:
    """Return an image with the picture and the framing that a card's cells give its back."""
    written = column.element.written
    image = {key: written[key] for key in ("type", "fit", "box", "bleed") if key in written}
    framing = framing_of(target_for(edit, card, f"/{column.element.name}", "back"))
    return image | {"src": card.cells[column.name]} | as_settings(framing)


def _clear_cells(
    edit: PendingEdit, cards: Iterable[Card], column_in: Callable[[TableGrid], str | None]
) -> None:
    """Clear these cards' cells, except where the same drop has just put a card's own back."""
    rows = {(grid.id, row.number): row for grid in edit.view.grids.values() for row in grid.rows}
    changed = {(row.key, column) for row, column in edit.changed_cells}
    for id, number in dict.fromkeys((grid_id(card), card.row) for card in cards):
        grid, row = edit.grid(id), rows[id, number]
        column = column_in(grid)
        if column and row.cells.get(column) and (row.key, column) not in changed:
            cells.set_cell(edit, grid, row, column, "")


def _back_of(edit: PendingEdit, card: Card) -> Back | None:
    """Return a card's back, if it has one, in a form that outlasts its replacement."""
    if not (layout := layouts_for(edit.view, card).get(card.back)):
        return None
    return dict(layout.table["picture"]) if _is_picture_back(layout) else card.back


def _source_of(back: Back) -> str:
    return back["src"] if isinstance(back, dict) else ""


def _put_in_bin(edit: PendingEdit, deck: Deck, back: Back) -> None:
    label = Message("bin-back", card=None, name=file_name(_source_of(back)))
    edit.put_in_bin(label, "restore_common_back", deck=deck.name, back=back)


def _layout_for(
    edit: PendingEdit, card: Card, back: Back, users: Collection[Card], stem: str
) -> str | None:
    """Return a layout to give `users`, or None if theirs was changed in place."""
    if isinstance(back, str):
        return back
    layouts = layouts_for(edit.view, card)
    old, others = layouts.get(card.back), set(edit.game.printed).difference(users)
    is_needed = (
        card.back == card.layout
        or any(card.back in (other.layout, other.back) for other in others)
        or any(each.table.get("extends") == card.back for each in layouts.values())
    )
    if old and _is_picture_back(old) and not is_needed:
        edit.set(old.origin / "picture", back)
        return None
    name = unused_name(stem, layouts)
    edit.change_game_file(Set(("layouts", name), {"picture": back}))
    return name


def _is_picture_back(layout: Layout) -> bool:
    """Tell whether a layout is just one fixed picture over the whole side, as this module makes."""
    element = layout.table.get("picture")
    return (
        layout.table.keys() == {"picture"}
        and isinstance(element, dict)
        and (element.get("fit") == "card" or element.get("box") == "bleed")
        and "{" not in str(element.get("src", "{"))
        and not layout.origin.file.startswith(ASSETS_PREFIX)
    )


def _set_deck_back(edit: PendingEdit, card: Card, layout: str) -> None:
    """Give a deck a back. Decks that take theirs from the top level keep the one that they had."""
    deck = edit.grid_of(card).deck
    for name, spec in () if deck.named else edit.view.definition.spec.decks.items():
        if "back" not in spec.model_fields_set:
            edit.change_game_file(Set(("decks", name, "back"), str(deck.settings.back)))
    edit.change_game_file(Set((*deck.origin.keys, "back"), layout))
