"""Every edit that the page can ask for, by name."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

from pydantic import ConfigDict, ValidationError, validate_call

from cardgen.core.diagnostics import worded_usage_error
from cardgen.editor.edits import (
    element_edits,
    framing,
    game_edits,
    layer_order,
    new_elements,
    picture_edits,
    removal,
    table_edits,
)
from cardgen.editor.edits.pending_edit import EditResult, PendingEdit
from cardgen.editor.views.game_view import GameView
from cardgen.host.interface import HostPath

_EDITS: dict[str, Callable[..., EditResult]] = {
    edit.__name__: edit
    for edit in (
        element_edits.move,
        element_edits.set_settings,
        framing.frame,
        game_edits.add_theme,
        game_edits.move_hand,
        game_edits.set_color,
        game_edits.set_font,
        game_edits.set_size,
        game_edits.set_title,
        game_edits.write_rules,
        layer_order.reorder,
        new_elements.add,
        new_elements.duplicate,
        picture_edits.replace_back,
        picture_edits.replace_named_art,
        picture_edits.replace_picture,
        removal.delete,
        table_edits.add_column,
        table_edits.copy_row,
        table_edits.paste,
        table_edits.remove_row,
        table_edits.set_card_cell,
        table_edits.set_cell,
        table_edits.use_csv_copy,
    )
}


def plan_edit(
    live: GameView, name: str, arguments: Mapping[str, Any], upload: HostPath | None
) -> tuple[EditResult, dict[HostPath, bytes]]:
    """What the edit does, and what the files would hold. Nothing is written."""
    if name not in _EDITS:
        raise worded_usage_error(f'There is no edit "{name}". Reload the page.')
    draft = PendingEdit(live, upload)
    try:
        done = _checking_arguments(name)(draft, **arguments)
    except ValidationError as error:
        first = error.errors()[0]
        raise worded_usage_error(
            f"That edit will not do. {first['loc'][0]}: {first['msg']}."
        ) from None
    return done, draft.contents()


@cache
def _checking_arguments(name: str) -> Callable[..., EditResult]:
    config = ConfigDict(arbitrary_types_allowed=True, allow_inf_nan=False)
    return validate_call(config=config)(_EDITS[name])
