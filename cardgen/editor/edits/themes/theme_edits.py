"""Add, rename and delete themes, make one the default, and say what each leaves out."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, Literal

from cardgen.core.colors import css_color
from cardgen.core.diagnostics import InputError
from cardgen.core.file_names import composed, slug
from cardgen.core.messages import Message
from cardgen.core.origins import Origin
from cardgen.editor.edits.game_edits import theme_setting, theme_table
from cardgen.editor.edits.pending_edit import EditResult, PendingEdit
from cardgen.editor.edits.setting_edits import remove_to_bin
from cardgen.game.element_tree import ElementNode
from cardgen.game.schema.game_file import Theme
from cardgen.game.themes import is_switched_on, read_themes, resolve_theme
from cardgen.source.writing.toml_edits import Rename

_Kind = Literal["colors", "fonts"]
_KINDS: tuple[_Kind, ...] = ("colors", "fonts")
_LONGEST_NAME = 48


def add_theme(edit: PendingEdit, name: str) -> EditResult:
    """Add a copy of the theme in view, to the file that has the others."""
    key, shown = _free_name(edit, name), edit.game.edition.theme
    edit.set(theme_table(edit, key), edit.written(theme_table(edit, shown)) if shown else {})
    return EditResult(Message("edited-theme-added", theme=key), key)


def rename_theme(edit: PendingEdit, theme: str, name: str) -> EditResult:
    table = _table_of_other(edit, theme)
    key = _free_name(edit, name, renamed=theme)
    edit.change_toml(table.file, Rename(table.keys, key))
    return EditResult(Message("edited-theme-renamed", theme=theme, name=key), key)


def delete_theme(edit: PendingEdit, theme: str) -> EditResult:
    remove_to_bin(edit, _table_of_other(edit, theme), Message("bin-theme", theme=theme))
    return EditResult(Message("edited-theme-deleted", theme=theme))


def set_theme_grey(edit: PendingEdit, is_grey: bool) -> EditResult:
    shown = edit.game.edition.theme or "default"
    edit.set(theme_table(edit, shown) / "grey_pictures", is_grey)
    return EditResult(Message("edited-theme-grey", theme=shown, is_grey=is_grey))


def set_theme_layer(
    edit: PendingEdit, name: str, listed: Literal["hide", "show"] | None
) -> EditResult:
    """Put a layer's name in one of the lists of the theme in view, or in neither."""
    shown = edit.game.edition.theme or "default"
    theme = _themes(edit)[shown]
    lists = {
        key: [each for each in getattr(theme, key) if each != name] for key in ("hide", "show")
    }
    if listed:
        lists[listed].append(name)
    _set_lists(edit, theme_table(edit, shown), lists)
    return EditResult(Message("edited-theme", name=name, theme=shown))


def make_default_theme(edit: PendingEdit, theme: str, old_name: str) -> EditResult:
    """Move a theme's settings into the default. The old default goes on as `old_name`.

    That and every other theme is given whatever it can no longer take from the default.
    """
    table, old_name = _table_of_other(edit, theme), _free_name(edit, old_name)
    themes = _themes(edit)
    chosen, before = themes.pop(theme), resolve_theme(themes, "default")
    old_default = themes["default"]
    others = {name: each for name, each in themes.items() if name != "default"}
    others[old_name] = Theme.model_construct()
    edit.set(theme_table(edit, old_name), {})

    for kind in _KINDS:
        for key in getattr(chosen, kind):
            old = _default_value(edit, before, kind, key)
            edit.set(theme_setting(edit, "default", kind, key), edit.written(table / kind / key))
            for name, other in others.items():
                has_own = key.casefold() in map(str.casefold, getattr(other, kind))
                if old is not None and not has_own:
                    edit.set(theme_table(edit, name) / kind / key, old)

    if chosen.grey_pictures not in (None, bool(before.grey_pictures)):
        edit.set(theme_table(edit, "default") / "grey_pictures", chosen.grey_pictures)
        for name in (name for name, other in others.items() if other.grey_pictures is None):
            edit.set(theme_table(edit, name) / "grey_pictures", not chosen.grey_pictures)

    if chosen.hide or chosen.show:
        nodes = edit.game.nodes
        default = _listing_like(nodes, [old_default, chosen], below=[])
        for name, other in {"default": chosen, **others}.items():
            own = (
                default
                if other is chosen
                else _listing_like(nodes, [old_default, other], [default])
            )
            _set_lists(edit, theme_table(edit, name), {"hide": own.hide, "show": own.show})

    edit.remove(table)
    return EditResult(Message("edited-default-theme", theme=theme, name=old_name))


def _default_value(edit: PendingEdit, default: Theme, kind: _Kind, key: str) -> Any:
    """Return a value that keeps a name as the default has it, or None if it means nothing."""
    name = key.casefold() if kind == "colors" else key
    if name in getattr(default, kind):
        written = edit.written(theme_setting(edit, "default", kind, key))
        return written or getattr(default, kind)[name]
    if kind == "fonts":
        return key
    if name == "box" or edit.view.resources.pictures.is_named(name):
        # These mean something by being absent, which a theme cannot say.
        raise InputError("edit-default-lacks-color", name=key)
    with suppress(InputError):
        css_color(key)
        return key
    return None


def _listing_like(
    nodes: Sequence[ElementNode], model: Sequence[Theme], below: Sequence[Theme]
) -> Theme:
    """Return the `hide` and `show` that, over the themes `below`, do just what `model` does."""
    wanted = {node: is_switched_on(node, model) for node in nodes}
    familiar = {name for theme in model for name in (*theme.hide, *theme.show)}
    theme = Theme.model_construct()

    def wrong_ones() -> Iterator[ElementNode]:
        return (node for node in nodes if is_switched_on(node, [*below, theme]) != wanted[node])

    def best_name(node: ElementNode) -> str:
        def cost(name: str) -> tuple[int, bool, int, str]:
            caught = sum(name in n.theme_names and wanted[n] != wanted[node] for n in nodes)
            return caught, name not in familiar, name.count("."), name

        return min(node.theme_names, key=cost)

    # `show` comes last, since it wins over a name in `hide` that has caught too much.
    for key, is_on in (("hide", False), ("show", True)):
        for node in (node for node in wrong_ones() if wanted[node] == is_on):
            theme = theme.model_copy(update={key: (*getattr(theme, key), best_name(node))})
    if wrong := next(wrong_ones(), None):
        raise InputError("edit-default-layers-clash", layer=wrong.name)
    return theme


def _set_lists(edit: PendingEdit, table: Origin, lists: Mapping[str, Sequence[str]]) -> None:
    for key, names in lists.items():
        if names:
            edit.set(table / key, list(names))
        else:
            edit.remove(table / key)


def _themes(edit: PendingEdit) -> dict[str, Theme]:
    return read_themes(edit.view.definition.files)[0]


def _table_of_other(edit: PendingEdit, theme: str) -> Origin:
    if theme == "default":
        raise InputError("edit-default-theme-needed")
    if theme not in edit.game.themes:
        raise InputError("theme-unknown", name=theme, known=edit.game.themes)
    return theme_table(edit, theme)


def _free_name(edit: PendingEdit, typed: str, renamed: str = "") -> str:
    """Return a name as it was typed. Themes must differ in their slugs, which name their output."""
    name = composed(" ".join(typed.split()))[:_LONGEST_NAME].rstrip()
    taken = {slug(theme) for theme in edit.game.themes if theme != renamed}
    if not slug(name) or slug(name) in taken:
        raise InputError("edit-theme-name-unusable", name=name)
    return name
