"""Give a deck layouts of its own: simple new ones, or copies of another deck's."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from cardgen.core.shapes.card_shape import CardSize
from cardgen.editor.edits.pending_edit import PendingEdit, unused_name
from cardgen.game.element_tree import Layouts
from cardgen.game.layout_tables import links, relinked
from cardgen.host.bundled import LAYOUTS, read_toml
from cardgen.host.confined_files import ASSETS_PREFIX
from cardgen.source.writing.toml_edits import Set

# The shorter side of the piece that the designs' lengths suit, in millimetres.
_DESIGNED_FOR = 63.5
# No text is made smaller than preflight allows, in points.
_SMALLEST_TEXT = 5
_LENGTH = re.compile(r"([0-9.]+)(mm|pt)")


def layouts_of(edit: PendingEdit) -> Layouts:
    return next(iter(edit.game.layouts.values()))


def blank_layout(edit: PendingEdit) -> str:
    """Return the name of a layout that draws nothing, and add one if the game has none."""
    layouts = layouts_of(edit)
    if "blank" in layouts and not layouts["blank"].table:
        return "blank"
    edit.change_game_file(Set(("layouts", name := unused_name("blank", layouts)), {}))
    return name


def add_design(
    edit: PendingEdit, design: str, stem: str, size: CardSize, texts: Mapping[str, str] = {}
) -> str:
    """Add one of the simple designs, scaled to a size, and return the layout's name.

    `texts` replace the design's stand-ins for them.
    """
    scale = size.trim.shorter_side / _DESIGNED_FOR

    def scaled(length: re.Match[str]) -> str:
        least = _SMALLEST_TEXT if length[2] == "pt" else 0.1
        return f"{max(round(float(length[1]) * scale, 1), least):g}{length[2]}"

    def fitted(value: Any) -> Any:
        if isinstance(value, dict):
            return {texts.get(key, key): fitted(inner) for key, inner in value.items()}
        if isinstance(value, list):
            return list(map(fitted, value))
        return texts.get(value, _LENGTH.sub(scaled, value)) if isinstance(value, str) else value

    name = unused_name(stem, layouts_of(edit))
    table = fitted(read_toml(LAYOUTS / "new-decks.toml")[design])
    edit.change_game_file(Set(("layouts", name), table))
    return name


def copy_layouts(edit: PendingEdit, names: Iterable[str], prefix: str) -> dict[str, str]:
    """Copy layouts with all that they extend and use, and return the name of each one's copy.

    Those that come with cardgen cannot be changed, so they stay shared.
    """
    layouts, copies = layouts_of(edit), dict[str, str]()

    def copy(name: str) -> str:
        if name not in layouts or layouts[name].origin.file.startswith(ASSETS_PREFIX):
            return name
        if name not in copies:
            copies[name] = unused_name(f"{prefix}-{name}", [*layouts, *copies.values()])
            table = dict(layouts[name].table)
            linked = {link: copy(link) for _, link in links(table)}
            edit.set(layouts[name].origin.sibling(copies[name]), relinked(table, linked))
        return copies[name]

    for name in names:
        copy(name)
    _follow_in_themes(edit, copies)
    return copies


def _follow_in_themes(edit: PendingEdit, copies: Mapping[str, str]) -> None:
    """Make a theme that hides or shows "face.scene" do the same on the copy of that layout."""
    for file in edit.view.definition.files:
        for name, theme in file.settings.themes.items():
            for key, listed in (("hide", theme.hide), ("show", theme.show)):
                parts = (each.partition(".") for each in listed)
                more = [
                    f"{copies[first]}.{rest}"
                    for first, _, rest in parts
                    if rest and first in copies
                ]
                if more and not file.origin.file.startswith(ASSETS_PREFIX):
                    edit.set(file.origin / "themes" / name / key, [*listed, *more])
