"""Every edit that the page can ask for, by name."""

from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from pydantic import ConfigDict, ValidationError, validate_call

from cardgen.jobs.editing import (
    element_edits,
    framing,
    game_edits,
    layer_order,
    new_elements,
    picture_edits,
    removal,
    table_edits,
)
from cardgen.jobs.editing.draft import Done, Draft
from cardgen.jobs.live.live_view import LiveView
from cardgen.problems import UsageError

_EDITS: dict[str, Callable[..., Done]] = {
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
    live: LiveView, name: str, arguments: Mapping[str, Any], upload: Path | None
) -> tuple[Done, dict[Path, bytes]]:
    """What the edit does, and what the files would hold. Nothing is written."""
    if name not in _EDITS:
        raise UsageError(f'There is no edit "{name}". Reload the page.')
    draft = Draft(live, upload)
    try:
        done = _checking_arguments(name)(draft, **arguments)
    except ValidationError as error:
        first = error.errors()[0]
        raise UsageError(f"That edit will not do. {first['loc'][0]}: {first['msg']}.") from None
    return done, draft.contents()


@cache
def _checking_arguments(name: str) -> Callable[..., Done]:
    config = ConfigDict(arbitrary_types_allowed=True, allow_inf_nan=False)
    return validate_call(config=config)(_EDITS[name])
