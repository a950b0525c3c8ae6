"""Read a game's themes, lay the chosen one over the default, and apply `hide` and `show`."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from cardgen.core.diagnostics import Diagnostic, UsageError
from cardgen.core.origins import Origin, origin_of
from cardgen.game.element_tree import ElementNode
from cardgen.game.game_files import SettingsFile, first_definitions
from cardgen.game.schema.base_model import with_origins
from cardgen.game.schema.element_values import GradientSpec
from cardgen.game.schema.game_file import Theme

_BASE_COLORS = {"ink": "#1c1c1c", "accent": "#7a2e1d", "tint": "#f3efe6"}
_BASE_FONTS = {"body": "Source Sans 3", "display": "Alegreya", "label": "Source Sans 3"}
# The rulesheet and the box look for these by name.
BUILT_IN_COLORS, BUILT_IN_FONTS = (*_BASE_COLORS, "box"), tuple(_BASE_FONTS)


def read_themes(files: list[SettingsFile]) -> tuple[dict[str, Theme], list[Diagnostic]]:
    found, diagnostics = first_definitions("themes", ((f.origin, f.settings.themes) for f in files))
    themes = {"default": Theme.model_construct()} | {
        name: _with_origins(*found[name]) for name in found
    }
    default = resolve_theme(themes, "default")
    for origin, theme in found.values():
        diagnostics += _check_keys(origin, theme, default)
    return themes, diagnostics


def _with_origins(origin: Origin, theme: Theme) -> Theme:
    return Theme.model_construct(
        colors={key: with_origins(v, origin / "colors" / key) for key, v in theme.colors.items()},
        fonts={key: with_origins(v, origin / "fonts" / key) for key, v in theme.fonts.items()},
        hide=with_origins(theme.hide, origin / "hide"),
        show=with_origins(theme.show, origin / "show"),
        grey_pictures=theme.grey_pictures,
    )


def _check_keys(origin: Origin, theme: Theme, default: Theme) -> Iterator[Diagnostic]:
    """Warn of a colour or font that the default theme lacks, since it would change nothing."""
    for kind in ("colors", "fonts"):
        known = [key.casefold() for key in getattr(default, kind)]
        for key in (key for key in getattr(theme, kind) if key.casefold() not in known):
            yield Diagnostic.warning("theme-key-unknown", origin / kind / key, key=key, known=known)


def resolve_theme(themes: Mapping[str, Theme], name: str) -> Theme:
    """Return a theme's settings over the default theme's, and those over cardgen's."""
    if name not in themes:
        raise UsageError("theme-unknown", name=name, known=themes)
    default, chosen = themes["default"], themes[name]
    colors: tuple[Mapping[str, str | GradientSpec], ...] = (
        _BASE_COLORS,
        default.colors,
        chosen.colors,
    )
    return Theme.model_construct(
        colors={name.casefold(): color for layer in colors for name, color in layer.items()},
        fonts={**_BASE_FONTS, **default.fonts, **chosen.fonts},
        grey_pictures=(default if chosen.grey_pictures is None else chosen).grey_pictures,
    )


def qualified_names(layouts: Iterable[str], path: Sequence[str]) -> set[str]:
    """Return the names by which a theme can mean an element: a, group.a and layout.group.a."""
    return {
        ".".join((layout, *path)[start:]) for layout in layouts for start in range(len(path) + 1)
    }


def visibility(themes: Sequence[Theme], names: frozenset[str]) -> bool | None:
    """Tell whether the last theme that names an element shows it, or None if none names it."""
    for theme in reversed(themes):
        for shown, listed in ((True, theme.show), (False, theme.hide)):
            if not names.isdisjoint(listed):
                return shown
    return None


def is_switched_on(node: ElementNode, themes: Sequence[Theme]) -> bool:
    """Tell whether some card may show an element, under themes that lie one over another."""
    is_shown = visibility(themes, node.theme_names)
    return node.written.get("when") is not False if is_shown is None else is_shown


def check_element_names(themes: Iterable[Theme], names: set[str]) -> Iterator[Diagnostic]:
    """Warn of each name in `hide` or `show` that no element has."""
    for name in (name for theme in themes for name in (*theme.hide, *theme.show)):
        if name not in names and (origin := origin_of(name)):
            yield Diagnostic.warning(
                "theme-element-unknown", origin, name=name, known=sorted(names)
            )
