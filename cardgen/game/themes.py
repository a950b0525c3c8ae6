"""Gather a game's themes, and lay the chosen one over the default."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from cardgen.core.diagnostics import Diagnostic, worded_at, worded_usage_error
from cardgen.core.origins import Origin, origin_of
from cardgen.core.phrases import suggest
from cardgen.game.game_files import SettingsFile, first_definitions
from cardgen.game.schema.base_model import with_origins
from cardgen.game.schema.elements import GradientSpec
from cardgen.game.schema.game_file import Theme

_BASE_COLORS = {"ink": "#1c1c1c", "accent": "#7a2e1d", "tint": "#f3efe6"}
_BASE_FONTS = {"body": "Source Sans 3", "display": "Alegreya", "label": "Source Sans 3"}


def themes_in(files: list[SettingsFile]) -> tuple[dict[str, Theme], list[Diagnostic]]:
    found, diagnostics = first_definitions("themes", ((f.origin, f.settings.themes) for f in files))
    themes = {"default": Theme()} | {name: _located(*found[name]) for name in found}
    default = chosen_theme(themes, "default")
    diagnostics += (
        p for origin, theme in found.values() for p in _stray_names(origin, theme, default)
    )
    return themes, diagnostics


def _located(origin: Origin, theme: Theme) -> Theme:
    return Theme.model_construct(
        colors={key: with_origins(v, origin / "colors" / key) for key, v in theme.colors.items()},
        fonts={key: with_origins(v, origin / "fonts" / key) for key, v in theme.fonts.items()},
        hide=with_origins(theme.hide, origin / "hide"),
        show=with_origins(theme.show, origin / "show"),
    )


def _stray_names(origin: Origin, theme: Theme, default: Theme) -> Iterator[Diagnostic]:
    """A misspelt name would change nothing, in silence."""
    for kind in ("colors", "fonts"):
        known = [key.casefold() for key in getattr(default, kind)]
        for key in (key for key in getattr(theme, kind) if key.casefold() not in known):
            cause = f'the default theme has no "{key}"'
            yield worded_at(origin / kind / key, "warning", cause, suggest(key, known))


def chosen_theme(themes: Mapping[str, Theme], name: str) -> Theme:
    if name not in themes:
        raise worded_usage_error(f'The game has no theme "{name}". {suggest(name, themes)}')
    default, chosen = themes["default"], themes[name]
    colors: tuple[Mapping[str, str | GradientSpec], ...] = (
        _BASE_COLORS,
        default.colors,
        chosen.colors,
    )
    return Theme.model_construct(
        colors={name.casefold(): color for layer in colors for name, color in layer.items()},
        fonts={**_BASE_FONTS, **default.fonts, **chosen.fonts},
    )


# MERGED: A theme's `hide` and `show`: which elements they name.


class ThemeVisibility(NamedTuple):
    hide: tuple[str, ...]
    show: tuple[str, ...]


def names_for(layouts: Iterable[str], path: Sequence[str]) -> set[str]:
    """An element's own name, and that name after its groups' and then a layout's."""
    return {
        ".".join((layout, *path)[start:]) for layout in layouts for start in range(len(path) + 1)
    }


def is_shown_by(themes: Sequence[ThemeVisibility], names: set[str]) -> bool | None:
    """The last theme that names the element decides. None if none does."""
    for theme in reversed(themes):
        for shown, listed in ((True, theme.show), (False, theme.hide)):
            if not names.isdisjoint(listed):
                return shown
    return None


def unknown_switches(themes: Iterable[Theme], names: set[str]) -> Iterator[Diagnostic]:
    for name in (name for theme in themes for name in (*theme.hide, *theme.show)):
        if name not in names and (origin := origin_of(name)):
            cause = f'no element is called "{name}"'
            yield worded_at(origin, "warning", cause, suggest(name, sorted(names)))
