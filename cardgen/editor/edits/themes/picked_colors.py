"""Name a picked colour in the themes, so that a theme which saves ink goes on saving it."""

from contextlib import suppress

from cardgen.core.colors import Color, css_color
from cardgen.core.diagnostics import InputError
from cardgen.core.file_names import slug
from cardgen.core.origins import Origin
from cardgen.editor.edits.game_edits import theme_setting, theme_table
from cardgen.editor.edits.pending_edit import PendingEdit, unused_name
from cardgen.editor.edits.target import EditTarget
from cardgen.editor.edits.themes.color_mentions import ColorMentions
from cardgen.game.schema.game_file import Theme
from cardgen.game.themes import BUILT_IN_COLORS, read_themes, resolve_theme
from cardgen.host.confined_files import ASSETS_PREFIX
from cardgen.layout.resources import Palette

# Words and icons are black unless they are given a colour.
_INKS = ("color", "tint")


def themes_that_change(edit: PendingEdit, color: str) -> list[str]:
    """List the themes in which a colour is not what it is in the default theme."""
    shades = _shades(_themes(edit), color)
    return [theme for theme in shades if shades[theme] != shades["default"]]


def set_layer_color(target: EditTarget, key: str, value: str) -> list[str]:
    """Set a layer's colour, and return the themes that print another in its place.

    Those are the themes that differed on the old colour, which keep theirs, and the grey ones.
    """
    edit, themes = target.edit, _themes(target.edit)
    old = target.node_in_scope().written.get(key, "black" if key in _INKS else "")
    setting = target.table_for(key) / key
    colors = _in_each_theme(edit, themes, old if isinstance(old, str) else "", value, key in _INKS)
    is_writable = not any(theme_table(edit, t).file.startswith(ASSETS_PREFIX) for t in colors)
    if len(set(colors.values())) < 2 or not is_writable:
        edit.set(setting, value)
        return []
    name = old if _is_only_at(edit, old, setting) else _new_name(target, key, themes)
    edit.set(setting, name)
    for theme, color in colors.items():
        if color != name and (theme == "default" or color != colors["default"]):
            edit.set(theme_setting(edit, theme, "colors", name), color)
    return [theme for theme, color in colors.items() if color != value]


def _in_each_theme(
    edit: PendingEdit, themes: dict[str, Theme], old: str, value: str, is_ink: bool
) -> dict[str, str]:
    """Say what each theme is to print, unless the new colour is one that follows the theme."""
    if value.strip().casefold() in edit.game.theme.colors or not (picked := _plain_color(value)):
        return {}
    shades, shown = _shades(themes, old), edit.game.edition.theme or "default"
    usual = shades.get("default")
    if shades.get(shown) != usual:
        return dict.fromkeys(themes, old) | {shown: value}

    def printed_in(theme: str) -> str:
        shade = shades.get(theme)
        if theme == shown or not themes[theme].grey_pictures or themes["default"].grey_pictures:
            return value if shade == usual else old
        if shade and usual:
            is_own_shade = shade.hex not in (usual.hex, _grey(usual).hex)
            if is_own_shade or (is_ink and shade.hex == _grey(shade).hex):
                return old
        return value if picked.hex == _grey(picked).hex else _grey(picked).hex

    return {theme: printed_in(theme) for theme in themes}


def _themes(edit: PendingEdit) -> dict[str, Theme]:
    themes = read_themes(edit.view.definition.files)[0]
    return {name: resolve_theme(themes, name) for name in themes}


def _shades(themes: dict[str, Theme], color: str) -> dict[str, Color]:
    """Return a colour in each theme. A gradient, a blank or a column's colour has no shades."""
    with suppress(InputError):
        return {name: Palette(theme.colors).color(color) for name, theme in themes.items()}
    return {}


def _plain_color(value: str) -> Color | None:
    with suppress(InputError):
        return color if (color := css_color(value)).alpha else None
    return None


def _grey(color: Color) -> Color:
    red, green, blue = color.rgb
    level = 0.299 * red + 0.587 * green + 0.114 * blue
    return Color(level, level, level, color.alpha)


def _is_only_at(edit: PendingEdit, name: object, setting: Origin) -> bool:
    """Tell whether a colour of the theme paints just one setting, so that it may change with it."""
    if not isinstance(name, str) or name in BUILT_IN_COLORS or name not in edit.game.theme.colors:
        return False
    places = (at and (at.file, at.keys) for *_, at in ColorMentions(edit, name))
    is_written = edit.written(setting) == name
    return is_written and all(place == (setting.file, setting.keys) for place in places)


def _new_name(target: EditTarget, key: str, themes: dict[str, Theme]) -> str:
    layer, kind = slug(target.layer.node.name), slug(target.kind.value) if target.kind else ""
    stem = "-".join(filter(None, (layer if layer[:1].isalpha() else "layer", kind, key)))
    return unused_name(stem, (name for theme in themes.values() for name in theme.colors))
