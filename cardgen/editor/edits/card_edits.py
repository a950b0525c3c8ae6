"""Give one card or suit a colour or a picture of its own, and leave the others as they are."""

from collections.abc import Sequence

from cardgen.core.colors import css_color
from cardgen.core.diagnostics import InputError
from cardgen.core.file_names import slug
from cardgen.core.messages import Message
from cardgen.editor.edits.decks.combinations import ListItem
from cardgen.editor.edits.game_edits import theme_setting
from cardgen.editor.edits.pending_edit import EditResult, PendingEdit, unused_name
from cardgen.editor.edits.pictures.picture_edits import add_uploaded_picture
from cardgen.editor.edits.tables import cells
from cardgen.editor.edits.themes.picked_colors import themes_that_change
from cardgen.editor.loaded.color_uses import color_uses
from cardgen.editor.loaded.column_uses import ColumnUse
from cardgen.game.model import Card

_WHOLE_CELL = ColumnUse("color")


def set_card_picture(edit: PendingEdit, card: str, column: str) -> EditResult:
    """Put the picture that came with the edit in a card's cell."""
    found = edit.view.card(card)
    cells.set_card_cell(edit, found, column, add_uploaded_picture(edit)[0])
    return EditResult(Message("edited-card-cell", column=column, card=found.name))


def set_card_color(edit: PendingEdit, card: str, column: str, value: str) -> EditResult:
    """Put a colour in a card's cell, or in the item of a list that fills it, such as its suit.

    Where themes differ on the old colour, or the cell names further colours too, the new one gets a
    name in the theme. So the card still prints black in a theme that saves ink.
    """
    found, uses = edit.view.card(card), edit.view.column_uses
    if not uses.holding("color", {column} & found.cells.keys()):
        raise InputError("edit-not-a-color-column", column=column)
    css_color(value)
    grid = edit.grid_of(found)
    if grid.is_read_only and grid.deck.settings.places and column not in grid.headings:
        raise InputError("edit-color-by-kind", file=grid.file)
    old, further = found.cells[column].casefold(), {*uses.color_names(column)} - {_WHOLE_CELL}
    themes, shown = themes_that_change(edit, old), edit.game.edition.theme or "default"
    item = ListItem.giving(edit, found, column)
    cards, stem = (item.cards(edit), slug(item.value)) if item else ([found], found.id)
    name = _own_name(edit, cards, stem, column) if themes or further else value
    if name not in (value, old):
        for theme in ("default", *themes):
            edit.set(theme_setting(edit, theme, "colors", name), old or value)
        for _, before, after in sorted(further):
            earlier = f"{before}{old}{after}"
            setting = theme_setting(edit, "default", "colors", f"{before}{name}{after}")
            edit.set(setting, earlier if earlier in edit.game.theme.colors else name)
    if name != value:
        edit.set(theme_setting(edit, shown, "colors", name), value)
    if name != old and item:
        item.set_cell(edit, column, name)
    elif name != old:
        cells.set_card_cell(edit, found, column, name)
    return EditResult(Message("edited-card-color", card=item.value if item else found.name))


def _own_name(edit: PendingEdit, cards: Sequence[Card], stem: str, column: str) -> str:
    """Return the name of a colour that only these cards have, or else one for a new colour.

    The colour of their own name, `stem`, serves if it just repeats the cell's, so an icon follows.
    """
    card, ids = cards[0], {card.id for card in cards}
    colors, old = edit.game.theme.colors, card.cells[column].casefold()
    others = (other for other in edit.game.printed if other.id not in ids)
    taken = {other.cells.get(column, "").casefold() for other in others}
    taken |= {cell.casefold() for cell in edit.grid_of(card).deck.defaults.values()}
    uses = color_uses(edit.view).by_color
    for name in (stem, old):
        if name in colors.keys() - taken and old in (name, colors[name]):
            painted = (at for at in uses.get(name, {}).values() if at.roles != {"icons"})
            if all(at.cards == ids for at in painted):
                return name
    return unused_name(f"{stem}-{slug(column)}", {*colors, *taken})
