"""Add, change, rename and delete the styles that texts name in <tags>."""

from typing import Literal

from cardgen.core.diagnostics import InputError
from cardgen.core.file_names import slug
from cardgen.core.messages import Message
from cardgen.core.units import length
from cardgen.editor.edits.markup.rewriting import rewrite
from cardgen.editor.edits.pending_edit import EditResult, PendingEdit
from cardgen.editor.edits.setting_edits import remove_to_bin
from cardgen.editor.loaded.name_mentions import style_rewrites
from cardgen.source.writing.toml_edits import Remove, Rename, Set


def add_style(edit: PendingEdit, name: str) -> EditResult:
    """Add a style that is bold, and in the theme's accent if there is one, so that it shows."""
    name, accent = _free_name(edit, name), "accent" in edit.game.theme.colors
    style = {"color": "accent", "bold": True} if accent else {"bold": True}
    edit.change_game_file(Set(("styles", name), style))
    return EditResult(Message("edited-style-added", name=name), name)


def _free_name(edit: PendingEdit, typed: str, old: str = "") -> str:
    """Return the name for a style. It must not take over a tag that texts have, such as <b>."""
    if not (name := slug(typed)):
        raise InputError("edit-name-blank", name=typed[:60])
    if name != old.casefold():
        if name in map(str.casefold, edit.game.styles):
            raise InputError("edit-style-name-taken", name=name)
        if old and style_rewrites(edit.view, name, None):
            raise InputError("edit-style-name-in-texts", name=name)
    return name


def _require(edit: PendingEdit, name: str) -> None:
    if name not in edit.game.styles:
        raise InputError("edit-name-gone", name=name)


def set_style(
    edit: PendingEdit,
    name: str,
    key: Literal["color", "font", "size", "bold", "italic"],
    value: bool | str,
) -> EditResult:
    """Change one setting of a style. Blank or false leaves it as the words round it have it."""
    _require(edit, name)
    resources, path = edit.view.resources, ("styles", name, key)
    if value and key == "color":
        resources.palette.color(str(value))
    elif value and key == "font":
        resources.typesetter.fonts.chain(str(value))
    elif value and key == "size" and length(str(value), 1) <= 0:
        raise InputError("text-size-invisible", value=value, is_style=True)
    # With its last key, a style that is written in dotted keys would vanish.
    is_last = edit.game.styles[name].model_fields_set == {key}
    cleared = Set(path[:-1], {"bold": False}) if is_last else Remove(path)
    edit.change_game_file(Set(path, value) if value else cleared)
    return EditResult(Message("edited-style", name=name))


def rename_style(edit: PendingEdit, name: str, to: str) -> EditResult:
    _require(edit, name)
    if (new := _free_name(edit, to, name)) != name:
        rewrite(edit, style_rewrites(edit.view, name, new))
        edit.change_game_file(Rename(("styles", name), new))
    return EditResult(Message("edited-name", old=name, new=new), new)


def remove_style(edit: PendingEdit, name: str) -> EditResult:
    """Put a style in the bin, and take its tags out of the texts, where they would print."""
    _require(edit, name)
    rewrite(edit, style_rewrites(edit.view, name, None))
    remove_to_bin(edit, edit.game.origin / "styles" / name, Message("bin-style", name=name))
    return EditResult(Message("edited-name-removed", name=name))
