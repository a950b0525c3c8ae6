"""Find the places that name an element: themes that hide it, and layouts that change it."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from cardgen.core.origins import KeyPath, Origin
from cardgen.core.shapes import VARIANTS
from cardgen.editor.edits.pending_edit import PendingEdit
from cardgen.game.element_tree import ElementNode, Layouts, inherits
from cardgen.game.themes import qualified_names

# The settings by which an element names its neighbour.
ANCHORS = ("before", "after")


def theme_mentions(
    edit: PendingEdit, node: ElementNode
) -> Iterator[tuple[Origin, Sequence[str], Sequence[str]]]:
    """Yield each `hide` or `show` with an element in it: its origin, its list, and the mentions."""
    _, layout, *path = map(str, node.set_by["type"].keys)
    names = qualified_names([layout], path)
    for file in edit.view.definition.files:
        for theme_name, theme in file.settings.themes.items():
            for key, listed in (("hide", theme.hide), ("show", theme.show)):
                if mentions := [each for each in listed if each in names]:
                    yield file.origin / "themes" / theme_name / key, listed, mentions


def overrides_of(table: Origin, layouts: Layouts) -> Iterator[tuple[Origin, Mapping[str, Any]]]:
    """Yield the tables that only change an element, and would have no type without it."""
    home, names = str(table.keys[1]), table.keys[2:]
    variants: Sequence[str | None] = (None, *VARIANTS)
    if names[0] in VARIANTS and len(names) > 1:
        variants, names = [str(names[0])], names[1:]
    for name, layout in layouts.items():
        for variant in variants:
            path = (variant, *names) if variant else names
            found = table_at(layout.table, path)
            if found is None or "type" in found:
                continue
            if inherits(name, home, variant, layouts):
                yield layout.origin.joined(*path), found


def table_at(table: Any, path: KeyPath) -> Mapping[str, Any] | None:
    for step in path:
        table = table.get(step) if isinstance(table, Mapping) else None
    return table if isinstance(table, Mapping) else None
