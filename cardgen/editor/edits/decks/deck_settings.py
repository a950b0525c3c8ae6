"""Change a deck's sizes, its layouts, its paper, and how its table is read."""

from typing import Annotated, Literal

from pydantic import Field

from cardgen.core.diagnostics import InputError
from cardgen.core.messages import Message
from cardgen.core.shapes.card_shape import typed_size
from cardgen.core.units import length
from cardgen.editor.edits.decks.definitions import find, write_setting
from cardgen.editor.edits.decks.new_layouts import blank_layout, layouts_of
from cardgen.editor.edits.pending_edit import EditResult, PendingEdit
from cardgen.game.sizes import card_size, paper_size

_Sizes = Annotated[list[str], Field(max_length=16)]


def set_deck_sizes(
    edit: PendingEdit, deck: str, sizes: Annotated[_Sizes, Field(min_length=1)]
) -> EditResult:
    """Give a deck its sizes. Its layouts are scaled to them, from those that it has had."""
    definition, found = find(edit, deck)
    by_name = {card_size(size).name: size for size in sizes}
    write_setting(edit, definition, "sizes", list(by_name.values()))
    if not found.drawn_for or edit.written(definition.origin / "drawn_for") is None:
        firsts = {size.shape: size for size in reversed(found.drawn_for or found.sizes)}
        bases = [typed_size(size.name) for size in reversed(firsts.values())]
        write_setting(edit, definition, "drawn_for", bases)
    return EditResult(Message("edited-deck", deck=definition.title, key="sizes"))


def set_deck_scaling(edit: PendingEdit, deck: str, sizes: _Sizes) -> EditResult:
    """Say at which size of each shape a deck's layouts are drawn. With none, they never scale."""
    definition, _ = find(edit, deck)
    by_shape = {card_size(size).shape: size for size in sizes}
    write_setting(edit, definition, "drawn_for", list(by_shape.values()))
    return EditResult(Message("edited-deck", deck=definition.title, key="drawn_for"))


def set_deck_setting(
    edit: PendingEdit,
    deck: str,
    key: Literal["layout", "back", "safe_margin", "paper", "sheet", "encoding"],
    value: str,
) -> EditResult:
    """Change one setting. A blank means a white side, or else the usual value."""
    definition, found = find(edit, deck)
    if key in ("layout", "back"):
        if value and value not in layouts_of(edit):
            raise InputError("edit-layout-unknown", name=value)
        value = value or blank_layout(edit)
    elif key == "safe_margin":
        value = value or "3mm"
        most = min(size.trim.shorter_side for size in found.sizes) / 2
        if not 0 <= length(value) < most:
            raise InputError("edit-safe-margin-unusable", value=value, most=most)
    elif key == "paper" and value:
        paper_size(value)
    write_setting(edit, definition, key, value or None)
    return EditResult(Message("edited-deck", deck=definition.title, key=key))
