"""Add, rename and delete a colour in all the themes at once, and make one a gradient."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from cardgen.core.colors import css_color
from cardgen.core.diagnostics import InputError
from cardgen.core.file_names import slug
from cardgen.core.messages import Message
from cardgen.core.origins import Origin
from cardgen.editor.edits.game_edits import check_color, theme_setting
from cardgen.editor.edits.pending_edit import EditResult, PendingEdit
from cardgen.editor.edits.setting_edits import remove_all_to_bin
from cardgen.editor.edits.themes.color_mentions import ColorMentions, Mention
from cardgen.game.rows import Row
from cardgen.game.schema.element_values import GradientSpec
from cardgen.game.themes import BUILT_IN_COLORS
from cardgen.source.writing.toml_edits import Rename


def add_color(edit: PendingEdit, name: str, value: str) -> EditResult:
    key = _free_name(edit, name)
    # A new "gold" would repaint all that has the CSS colour of that name.
    if _is_css_name(key):
        _require_unmentioned(edit, key)
    check_color(edit, value)
    edit.set(theme_setting(edit, "default", "colors", key), value)
    return EditResult(Message("edited-color-added", name=key), key)


def set_gradient(edit: PendingEdit, name: str, changes: dict[str, Any]) -> EditResult:
    """Make a colour a gradient in the theme in view, or change some settings of its gradient."""
    _require_own(edit, name)
    old = edit.game.theme.colors[name]
    kept = {} if isinstance(old, str) else old.model_dump(mode="json", exclude_unset=True)
    gradient = kept | changes
    trim, shown = edit.game.sizes[0].trim, edit.game.edition.theme or "default"
    edit.view.resources.palette.paint(GradientSpec.model_validate(gradient), trim, Row({}))
    edit.set(theme_setting(edit, shown, "colors", name), gradient)
    return EditResult(Message("edited-theme", name=name, theme=shown))


def rename_color(edit: PendingEdit, name: str, to: str) -> EditResult:
    _require_own(edit, name)
    if slug(to) == name:
        return EditResult(Message("edited-color-renamed", name=name, to=name), name)
    key = _free_name(edit, to)
    if key in BUILT_IN_COLORS:
        raise InputError("edit-color-built-in", name=key)
    _require_unmentioned(edit, key)
    mentions = list(ColorMentions(edit, name, key))
    if places := _places(each for each in mentions if not each.follow):
        raise InputError("edit-color-name-tied", name=name, places=places)
    for mention in mentions:
        assert mention.follow
        mention.follow()
    for origin in _definitions(edit, name):
        edit.change_toml(origin.file, Rename(origin.keys, key))
    return EditResult(Message("edited-color-renamed", name=name, to=key), key)


def delete_color(edit: PendingEdit, name: str) -> EditResult:
    _require_own(edit, name)
    if places := _places(ColorMentions(edit, name)):
        raise InputError("edit-theme-value-in-use", name=name, places=places)
    remove_all_to_bin(edit, _definitions(edit, name), Message("bin-color", name=name))
    return EditResult(Message("edited-color-deleted", name=name))


def _definitions(edit: PendingEdit, name: str) -> list[Origin]:
    return [
        file.origin / "themes" / theme / "colors" / key
        for file in edit.view.definition.files
        for theme, settings in file.settings.themes.items()
        for key in settings.colors
        if key.casefold() == name.casefold()
    ]


def _require_own(edit: PendingEdit, name: str) -> None:
    if name in BUILT_IN_COLORS:
        raise InputError("edit-color-built-in", name=name)
    if name not in edit.game.theme.colors:
        raise InputError("edit-color-gone", name=name)


def _free_name(edit: PendingEdit, name: str) -> str:
    key = slug(name)
    is_taken = key in (*edit.game.theme.colors, "none", "transparent") or _definitions(edit, key)
    if is_taken or not key[:1].isalpha():
        raise InputError("edit-color-name-unusable", name=name)
    return key


def _is_css_name(name: str) -> bool:
    with suppress(InputError):
        return bool(css_color(name))
    return False


def _require_unmentioned(edit: PendingEdit, name: str) -> None:
    if places := _places(ColorMentions(edit, name)):
        raise InputError("edit-color-name-in-use", name=name, places=places)


def _places(mentions: Iterable[Mention]) -> list[Message]:
    return list(dict.fromkeys(mention.place for mention in mentions))
