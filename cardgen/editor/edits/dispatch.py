"""Run an edit by the name that the page gives it, with its arguments checked."""

from collections.abc import Callable, Mapping
from typing import Any

from pydantic import ConfigDict, ValidationError, validate_call

from cardgen.core.diagnostics import UsageError
from cardgen.editor.edits import card_edits, game_edits, rule_edits, setting_edits
from cardgen.editor.edits.elements import (
    element_deletion,
    element_edits,
    element_grouping,
    element_pasting,
    element_renaming,
    picture_setting,
    several_elements,
)
from cardgen.editor.edits.layouts import face_edits, layout_edits
from cardgen.editor.edits.pending_edit import EditResult, PendingEdit
from cardgen.editor.edits.pictures import (
    back_edits,
    framing,
    picture_batches,
    picture_edits,
    shared_picture_edits,
)
from cardgen.editor.edits.tables import table_edits
from cardgen.editor.loaded.loaded_game import LoadedGameView
from cardgen.host.interface import HostPath

# An edit takes a PendingEdit, and then the page's arguments by name. The bin stores the name and
# the arguments of each `restore_` edit, so later releases must still take them.
_EDITS: dict[str, Callable[..., EditResult]] = {
    edit.__name__: edit
    for edit in (
        element_deletion.restore_element,
        back_edits.replace_back,
        back_edits.restore_common_back,
        back_edits.restore_own_back,
        card_edits.set_card_color,
        card_edits.set_card_picture,
        element_edits.add,
        element_edits.move,
        element_edits.reorder,
        element_edits.set_box_form,
        element_edits.set_settings,
        element_grouping.group_layers,
        element_grouping.place_layers,
        element_grouping.ungroup_layer,
        element_pasting.paste_layers,
        element_renaming.rename_layer,
        several_elements.delete,
        several_elements.duplicate,
        several_elements.move_layers,
        picture_setting.set_uploaded_picture,
        framing.frame,
        framing.unframe,
        game_edits.add_theme,
        game_edits.match_box_to_backs,
        game_edits.set_color,
        game_edits.set_font,
        game_edits.set_size,
        game_edits.set_title,
        face_edits.add_face_layout,
        face_edits.design_face,
        face_edits.set_face_layout,
        face_edits.set_masthead_height,
        layout_edits.add_layout,
        layout_edits.assign_layouts,
        layout_edits.delete_layout,
        layout_edits.drop_included,
        layout_edits.include_file,
        layout_edits.link_layout,
        layout_edits.rename_layout,
        layout_edits.restore_included,
        picture_batches.place_pictures,
        picture_batches.replace_listed_pictures,
        picture_edits.place_picture,
        picture_edits.restore_picture,
        shared_picture_edits.replace_named_art,
        shared_picture_edits.replace_picture,
        shared_picture_edits.restore_art,
        shared_picture_edits.restore_file,
        rule_edits.move_hand,
        rule_edits.step_hand,
        rule_edits.write_rules,
        setting_edits.restore_setting,
        setting_edits.set_setting,
        table_edits.add_column,
        table_edits.copy_row,
        table_edits.paste,
        table_edits.remove_row,
        table_edits.restore_row,
        table_edits.set_card_cell,
        table_edits.set_cell,
        table_edits.use_csv_copy,
    )
}
_VALIDATION = ConfigDict(arbitrary_types_allowed=True, allow_inf_nan=False)


def plan_edit(
    view: LoadedGameView, name: str, arguments: Mapping[str, Any], upload: HostPath | None
) -> tuple[EditResult, PendingEdit]:
    """Return an edit's result and its changes. Nothing is written."""
    if name not in _EDITS:
        raise UsageError("edit-unknown", name=name)
    edit = PendingEdit(view, upload)
    try:
        result = validate_call(config=_VALIDATION)(_EDITS[name])(edit, **arguments)
    except ValidationError as error:
        first = error.errors()[0]
        raise UsageError("edit-bad-argument", name=first["loc"][0], reason=first["msg"]) from None
    return result, edit
