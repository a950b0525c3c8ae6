"""Gather a game's themes, and lay the chosen one over the default."""

from collections.abc import Iterator, Mapping

from cardgen.game.schema.game_file import Included, Theme
from cardgen.game.schema.validation import defined_twice
from cardgen.problems import Problem, UsageError, suggest

_BASE_COLORS = {"ink": "#1c1c1c", "accent": "#7a2e1d", "tint": "#f3efe6"}
_BASE_FONTS = {"body": "Source Sans 3", "display": "Alegreya", "label": "Source Sans 3"}


def themes_of(files: Mapping[str, Included], problems: list[Problem]) -> dict[str, Theme]:
    themes, homes = {"default": Theme()}, dict[str, str]()
    for file, content in files.items():
        for name, theme in content.themes.items():
            if homes.setdefault(name, file) == file:
                themes[name] = theme
            else:
                problems.append(defined_twice(file, f"themes.{name}", homes[name]))
    problems += _stray_names(themes, homes)
    return themes


def _stray_names(themes: Mapping[str, Theme], homes: Mapping[str, str]) -> Iterator[Problem]:
    """A misspelt name would change nothing, in silence."""
    default = chosen_theme(themes, "default")
    for name, theme in themes.items():
        for kind in ("colors", "fonts"):
            known = [key.casefold() for key in getattr(default, kind)]
            for key in (key for key in getattr(theme, kind) if key.casefold() not in known):
                cause, place = f'the default theme has no "{key}"', f"themes.{name}.{kind}.{key}"
                yield Problem("warning", cause, suggest(key, known), homes[name], key=place)


def chosen_theme(themes: Mapping[str, Theme], name: str) -> Theme:
    if name not in themes:
        raise UsageError(f'The game has no theme "{name}". {suggest(name, themes)}')
    default, chosen = themes["default"], themes[name]
    return Theme(
        colors={**_BASE_COLORS, **default.colors, **chosen.colors},
        fonts={**_BASE_FONTS, **default.fonts, **chosen.fonts},
    )
