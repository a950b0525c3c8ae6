"""Replace a picture with the user's own, pan and zoom it, or put it on the whole of a back."""

import re
from collections.abc import Iterator, Sequence
from typing import Annotated

from pydantic import Field

from cardgen.core import limits
from cardgen.core.colors import BLACK
from cardgen.core.diagnostics import InputError
from cardgen.core.file_kinds import PICTURE_ENDINGS, PICTURE_KINDS
from cardgen.core.geometry import Box
from cardgen.core.messages import Message
from cardgen.editor.edits import cells
from cardgen.editor.edits.pending_edit import EditResult, PendingEdit, unused_name
from cardgen.editor.edits.target import EditTarget, Selection
from cardgen.editor.uploads import size_limit
from cardgen.editor.views.layers import blank_picture_column
from cardgen.editor.views.table_grids import TableGrid, grid_id
from cardgen.game.art import art_name
from cardgen.game.element_tree import ElementNode, Layout, all_nodes, own_columns
from cardgen.game.languages import translation_headings
from cardgen.game.model import Card
from cardgen.game.rows import template_columns
from cardgen.game.used_columns import rule_columns
from cardgen.host.confined_files import ASSETS_PREFIX
from cardgen.layout.cards.sides import ElementTrace
from cardgen.layout.elements.image import ImageElement, picture_area, picture_of, zoom_of
from cardgen.pictures.library import open_picture
from cardgen.pictures.picture import Picture
from cardgen.pictures.picture_bleed import SAME_SHAPE, area_for, proportion_error
from cardgen.pictures.svg.strip_metadata import picture_without_metadata
from cardgen.source.tables.cells import column_name
from cardgen.source.writing.toml_edits import Set

# The three values that frame a picture: the ending of each one's column, and its default.
_FRAMING_DEFAULTS = {"across": "50%", "down": "50%", "zoom": "1"}


def add_uploaded_picture(edit: PendingEdit) -> tuple[str, Picture]:
    """Check the upload and copy it into the game, less its metadata. Return its name there too."""
    name = edit.upload.name
    if not name.lower().endswith(PICTURE_ENDINGS):
        raise InputError("edit-upload-not-a-picture", name=name, kinds=PICTURE_KINDS)
    picture = open_picture(edit.upload)
    # Some damage shows only when the pixels are read.
    picture.pixels(Box(0, 0, 64, 64), 1, BLACK)
    data = picture_without_metadata(edit.upload.read(size_limit(name)), name)
    return edit.add_upload("art", data), picture


def replace_picture(edit: PendingEdit, at: Selection) -> EditResult:
    """Replace an image's picture. One that varies is replaced for this card, whatever the scope."""
    target = EditTarget(edit, at)
    if not target.layer.copies and (blank := blank_picture_column(target.layer.node, target.card)):
        cells.set_card_cell(edit, target.card, blank, add_uploaded_picture(edit)[0])
        return EditResult(Message("edited-picture-added", card=target.card.name))
    spec, trace, card = _selected_image(target)
    source, old_source = add_uploaded_picture(edit)[0], trace.reader.with_values(spec.src)
    column, varies = _bound_column(edit, card, spec.src), "{" in spec.src
    is_art_name = bool(old_source) and not {*"./"} & {*old_source}
    if column and _only_names_pictures(edit, column):
        others = (other.cells.get(column) for other in edit.game.printed if other is not card)
        if not is_art_name or (old_source in others and cells.has_own_row(edit, card)):
            cells.set_card_cell(edit, card, _column_in_view(edit, card, column), source)
            return EditResult(Message("edited-picture", reach=_reach_of_row(target, card)))
    if is_art_name and (varies or at.scope == "layout"):
        return _set_art(edit, old_source, source)
    target = target.with_scope("card") if varies else target
    target.set("src", source)
    return EditResult(Message("edited-picture", reach=target.reach))


def replace_named_art(edit: PendingEdit, name: str) -> EditResult:
    return _set_art(edit, name, add_uploaded_picture(edit)[0])


def _set_art(edit: PendingEdit, name: str, source: str) -> EditResult:
    art = edit.view.definition.spec.art
    key = next((str(key) for key in art if art_name(key) == art_name(name)), name)
    is_table = key in art and not isinstance(art[key], str)
    edit.change_game_file(Set(("art", key, "src") if is_table else ("art", key), source))
    return EditResult(Message("edited-art", name=key))


def _selected_image(target: EditTarget) -> tuple[ImageElement, ElementTrace, Card]:
    """Return the image, and the card whose row it reads. On a chart of the deck that is another."""
    spec, (trace, _, owner) = target.layer.node.spec, target.instance
    if not isinstance(spec, ImageElement):
        raise InputError("edit-not-a-picture")
    return spec, trace, target.edit.view.cards.get(owner or "", target.card)


def _reach_of_row(target: EditTarget, card: Card) -> Message:
    return Message(
        "reach-charted-card" if target.instance.owner else "reach-one-card", card=card.name
    )


def _bound_column(edit: PendingEdit, card: Card, setting: object) -> str | None:
    """Return the column of the card's table that a setting consists of, if it does."""
    placeholder = re.fullmatch(r"\{([^{}]+)\}", str(setting))
    column = column_name(placeholder[1]) if placeholder else None
    return column if column and column in edit.grid_of(card).headings else None


def _only_names_pictures(edit: PendingEdit, column: str) -> bool:
    """Tell whether a column may take a file's name. One such as `suit` means more than that."""

    def reads_it_otherwise(node: ElementNode) -> bool:
        keys, placeholder = ("src", "when", "unless"), f"{{{column}}}"
        blanks = {key: "" for key in keys if str(node.written.get(key)).casefold() == placeholder}
        return column in own_columns(node.spec.model_copy(update=blanks))

    if column in rule_columns(edit.game.rules):
        return False
    return not any(reads_it_otherwise(n) for n in edit.game.nodes if column in n.own_columns)


def _column_in_view(edit: PendingEdit, card: Card, column: str) -> str:
    """Return the column that the picture comes from, which in a translation may be art_de."""
    if column not in card.cells.translated:
        return column
    headings = translation_headings([column], edit.game.language.code)
    return next((heading for heading in headings if card.cells.get(heading)), column)


def frame(
    edit: PendingEdit,
    at: Selection,
    zoom: Annotated[float, Field(ge=limits.LEAST_ZOOM, le=limits.MOST_ZOOM)],
    by: tuple[float, float],
) -> EditResult:
    """Zoom a picture about the middle of its box, and pan it `by` so many millimetres.

    Where each card has its own picture, it gets its own framing too, in columns of its table.
    """
    target = EditTarget(edit, at)
    spec, trace, card = _selected_image(target)
    if spec.fit == "card":
        raise InputError("edit-frame-whole-card")
    old, new = [*spec.focus, spec.zoom], [*_focus(spec, trace, zoom, by), f"{round(zoom, 2):g}"]
    if template_columns(spec.src):
        if _can_frame_in_cells(target, card, old):
            _frame_in_cells(target, card, old, new)
            return EditResult(Message("edited-framing", reach=_reach_of_row(target, card)))
        target = target.with_scope("card")
    if new[:2] != old[:2]:
        target.set("focus", new[:2])
    if new[2] != old[2]:
        target.set("zoom", new[2])
    return EditResult(Message("edited-framing", reach=target.reach))


def _focus(
    spec: ImageElement, trace: ElementTrace, zoom: float, by: Sequence[float]
) -> Iterator[str]:
    """Yield the new focus, across and down. This is the inverse of `picture_area`."""
    reader, box = trace.reader, trace.box
    area = picture_area(spec, picture_of(spec, reader), box, reader)
    pan = reader.point([reader.or_default(way, "0") for way in spec.pan], Box(0, 0, *box.size))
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


def _can_frame_in_cells(target: EditTarget, card: Card, old: Sequence[str]) -> bool:
    """Tell whether each old value is a column or a constant, and the tables can be written."""
    return (
        all("{" not in value or _bound_column(target.edit, card, value) for value in old)
        and cells.has_own_row(target.edit, card)
        and not any(grid.is_read_only for grid in _grids_that_show(target))
    )


def _frame_in_cells(target: EditTarget, card: Card, old: Sequence[str], new: Sequence[str]) -> None:
    """Put the framing in the card's row. In a new column, other cards keep the old value."""
    edit, grids = target.edit, _grids_that_show(target)
    taken = [name for grid in edit.view.grids.values() for name in grid.headings]
    stem = min(template_columns(target.layer.node.written["src"]) - {"id"}, default="picture")
    bound, placeholders = [_bound_column(edit, card, value) for value in old], []
    for index, (ending, default) in enumerate(_FRAMING_DEFAULTS.items()):
        column = bound[index] or unused_name(f"{stem}_{ending}", taken)
        for grid in () if bound[index] else grids:
            cells.add_column(edit, grid, column, "" if old[index] == default else old[index])
        cells.set_card_cell(edit, card, column, new[index])
        placeholders.append(f"{{{column}}}")
    shared = target.with_scope("layout")
    if not all(bound[:2]):
        shared.set("focus", placeholders[:2])
    if not bound[2]:
        shared.set("zoom", placeholders[2])


def _grids_that_show(target: EditTarget) -> list[TableGrid]:
    """Return the tables with a card that shows the selected element, and so needs its columns."""
    game, definition = target.edit.game, target.layer.node.set_by["type"]

    def shows_it(sides: tuple[str, str]) -> bool:
        layouts = ({n: each[n] for n in sides if n in each} for each in game.layouts.values())
        return any(node.set_by.get("type") == definition for node in all_nodes(layouts))

    kinds = {(grid_id(card), (card.layout, card.back)) for card in game.printed}
    ids = {id for id, sides in kinds if shows_it(sides)}
    return [grid for id, grid in target.edit.view.grids.items() if id in ids]


def replace_back(edit: PendingEdit, at: Selection) -> EditResult:
    """Make a picture the deck's back; or this card's, if that is the scope or its row names one."""
    card, (source, picture) = edit.view.card(at.card), add_uploaded_picture(edit)
    sizes = edit.view.deck_of(card).sizes
    fits = all(proportion_error(picture, area_for(picture, size)) <= SAME_SHAPE for size in sizes)
    framing = {"fit": "card"} if fits else {"fit": "cover", "box": "bleed"}
    element = {"type": "image", "src": source, **framing}
    layouts = edit.game.layouts[sizes[0].shape]
    is_for_card = at.scope == "card" or card.back != edit.grid_of(card).deck.settings.back
    others = (
        c for c in edit.game.printed if c is not card and (is_for_card or c.deck != card.deck)
    )
    is_shared = any(card.back in (other.layout, other.back) for other in others)
    old = layouts.get(card.back)
    if old and _is_picture_back(old) and not is_shared and card.back != card.layout:
        edit.set(old.origin / "picture", element)
    else:
        name = unused_name("picture-back", layouts)
        edit.change_game_file(Set(("layouts", name), {"picture": element}))
        if is_for_card:
            cells.set_card_layout(edit, card, "back", name)
        else:
            _set_deck_back(edit, card, name)
    return EditResult(Message("edited-back", card=card.name, is_for_card=is_for_card), "/picture")


def _is_picture_back(layout: Layout) -> bool:
    """Tell whether a layout has one fixed picture over the whole side, as `replace_back` makes."""
    element = layout.table.get("picture")
    return (
        isinstance(element, dict)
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
