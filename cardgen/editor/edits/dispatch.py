"""Run an edit by the name that the page gives it, with its arguments checked."""

from collections.abc import Callable, Mapping
from typing import Any

from pydantic import ConfigDict, ValidationError, validate_call

from cardgen.core.diagnostics import UsageError
from cardgen.editor.edits import (
    card_edits,
    game_edits,
    language_edits,
    rule_edits,
    rulesheet_edits,
    setting_edits,
)
from cardgen.editor.edits.columns import column_edits, removal, renaming
from cardgen.editor.edits.decks import (
    card_sources,
    combinations,
    deck_names,
    deck_settings,
    new_decks,
    newer_saves,
)
from cardgen.editor.edits.designs import place_edits, switching
from cardgen.editor.edits.elements import (
    element_deletion,
    element_edits,
    element_grouping,
    element_pasting,
    element_renaming,
    picture_setting,
    several_elements,
)
from cardgen.editor.edits.hands import engine_edits, hand_edits
from cardgen.editor.edits.layouts import face_edits, layout_edits
from cardgen.editor.edits.markup import art_edits, keyword_edits, style_edits
from cardgen.editor.edits.markup.auto_markup import show_typed_markup
from cardgen.editor.edits.pending_edit import EditResult, PendingEdit
from cardgen.editor.edits.pictures import (
    back_edits,
    framing,
    icon_edits,
    picture_batches,
    picture_edits,
    shared_picture_edits,
)
from cardgen.editor.edits.tables import range_edits, sheet_edits, table_edits
from cardgen.editor.edits.tables.cell_translations import follow_in_translations
from cardgen.editor.edits.themes import color_edits, font_edits, theme_edits
from cardgen.editor.loaded.loaded_game import LoadedGameView
from cardgen.host.interface import HostPath

# An edit takes a PendingEdit, and then the page's arguments by name. The bin stores the name and
# the arguments of each `restore_` edit, so later releases must still take them.
_EDITS: dict[str, Callable[..., EditResult]] = {
    edit.__name__: edit
    for edit in (
        art_edits.add_art,
        art_edits.name_art,
        art_edits.remove_art,
        art_edits.rename_art,
        art_edits.set_art_options,
        back_edits.replace_back,
        back_edits.restore_common_back,
        back_edits.restore_own_back,
        card_edits.set_card_color,
        card_edits.set_card_picture,
        card_sources.add_reference_card,
        card_sources.replace_deck_table,
        card_sources.restore_deck_table,
        color_edits.add_color,
        color_edits.delete_color,
        color_edits.rename_color,
        color_edits.set_gradient,
        column_edits.move_column,
        column_edits.set_column_meaning,
        combinations.set_combination,
        combinations.split_combination,
        deck_names.delete_deck,
        deck_names.rename_deck,
        deck_names.restore_deck,
        deck_settings.set_deck_scaling,
        deck_settings.set_deck_setting,
        deck_settings.set_deck_sizes,
        element_deletion.restore_element,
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
        engine_edits.remove_rules,
        engine_edits.restore_rules,
        engine_edits.set_dealt_deck,
        engine_edits.set_rule,
        face_edits.add_face_layout,
        face_edits.design_face,
        face_edits.set_face_layout,
        face_edits.set_masthead_height,
        font_edits.add_fallback_font,
        font_edits.add_font_role,
        font_edits.delete_font_role,
        font_edits.remove_fallback_font,
        font_edits.set_font,
        font_edits.set_font_style,
        framing.frame,
        framing.unframe,
        game_edits.match_box_to_backs,
        game_edits.set_color,
        game_edits.set_size,
        game_edits.set_title,
        hand_edits.add_hand,
        hand_edits.change_hand,
        hand_edits.delete_hand,
        hand_edits.duplicate_hand,
        hand_edits.move_hand,
        hand_edits.name_lowest_hand,
        hand_edits.rename_hand,
        hand_edits.restore_hand,
        hand_edits.set_short_name,
        hand_edits.step_hand,
        icon_edits.add_icon,
        icon_edits.add_icon_layer,
        icon_edits.place_icons,
        icon_edits.replace_with_icon,
        icon_edits.set_cell_icon,
        icon_edits.set_layer_icon,
        keyword_edits.add_keyword,
        keyword_edits.remove_keyword,
        keyword_edits.rename_keyword,
        keyword_edits.set_keyword,
        keyword_edits.translate_keyword,
        language_edits.add_language,
        language_edits.remove_language,
        language_edits.set_own_language,
        language_edits.translate_cells,
        language_edits.translate_text,
        language_edits.translate_word,
        layout_edits.add_layout,
        layout_edits.assign_layouts,
        layout_edits.delete_layout,
        layout_edits.drop_included,
        layout_edits.include_file,
        layout_edits.link_layout,
        layout_edits.rename_layout,
        layout_edits.restore_included,
        new_decks.add_deck,
        new_decks.add_sheet_deck,
        new_decks.copy_deck,
        newer_saves.follow_saves,
        newer_saves.restore_save,
        picture_batches.place_pictures,
        picture_batches.replace_listed_pictures,
        picture_edits.place_picture,
        picture_edits.remove_picture,
        picture_edits.restore_picture,
        picture_setting.set_uploaded_picture,
        place_edits.catch_up,
        place_edits.set_kind_color,
        place_edits.set_places,
        range_edits.fill_cells,
        range_edits.sort_rows,
        removal.remove_column,
        removal.restore_column,
        renaming.rename_column,
        rule_edits.write_rules,
        rulesheet_edits.add_rules_picture,
        rulesheet_edits.set_page_setting,
        setting_edits.restore_setting,
        setting_edits.restore_settings,
        setting_edits.set_setting,
        several_elements.delete,
        several_elements.duplicate,
        several_elements.move_layers,
        shared_picture_edits.replace_named_art,
        shared_picture_edits.replace_picture,
        shared_picture_edits.restore_art,
        shared_picture_edits.restore_file,
        sheet_edits.restore_table,
        sheet_edits.use_sheet,
        style_edits.add_style,
        style_edits.remove_style,
        style_edits.rename_style,
        style_edits.set_style,
        switching.restore_design,
        switching.set_design,
        table_edits.add_column,
        table_edits.copy_row,
        table_edits.paste,
        table_edits.remove_row,
        table_edits.restore_row,
        table_edits.set_card_cell,
        table_edits.set_cell,
        table_edits.use_csv_copy,
        theme_edits.add_theme,
        theme_edits.delete_theme,
        theme_edits.make_default_theme,
        theme_edits.rename_theme,
        theme_edits.set_theme_grey,
        theme_edits.set_theme_layer,
    )
}
# These give cells new words. Other edits only respell what a cell says.
_TYPING = ("set_cell", "set_card_cell", "paste", "fill_cells")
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
    notes = follow_in_translations(edit) if name in _TYPING else ()
    # What comes back from the bin prints as it did.
    notes += () if name.startswith("restore_") else show_typed_markup(edit)
    return result._replace(diagnostics=(*result.diagnostics, *notes)), edit
