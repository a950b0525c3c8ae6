"""Where else an element is named, besides the table that defines it."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from cardgen.core.origins import KeyPath, Origin
from cardgen.core.shapes import VARIANTS
from cardgen.editor.edits.pending_edit import PendingEdit
from cardgen.game.nodes import Layouts, Node
from cardgen.game.themes import names_for


def theme_lists_with(
    draft: PendingEdit, node: Node
) -> Iterator[tuple[Origin, Sequence[str], Sequence[str]]]:
    """Each `hide` or `show` that names it: where it is, its names, and those for this one."""
    _, layout, *path = map(str, node.set_by["type"].keys)
    names = names_for([layout], path)
    for file in draft.live.written.files:
        for name, theme in file.settings.themes.items():
            for key, listed in (("hide", theme.hide), ("show", theme.show)):
                if own := [each for each in listed if each in names]:
                    yield file.origin / "themes" / name / key, listed, own


def overrides_of(table: Origin, layouts: Layouts) -> Iterator[tuple[Origin, Mapping[str, Any]]]:
    """Tables that only change the element, and would be elements of no type without it."""
    home, names = str(table.keys[1]), table.keys[2:]
    only = names[0] if names[0] in VARIANTS and len(names) > 1 else None
    names = names[1:] if only else names
    for name, layout in layouts.items():
        for variant in (only,) if only else (None, *VARIANTS):
            path: KeyPath = (variant, *names) if variant else names
            found = _within(layout.table, path)
            if (
                found is not None
                and "type" not in found
                and _inherits(name, home, variant, layouts)
            ):
                yield layout.origin._replace(keys=(*layout.origin.keys, *path)), found


def _within(table: Any, path: KeyPath) -> Mapping[str, Any] | None:
    for step in path:
        table = table.get(step) if isinstance(table, Mapping) else None
    return table if isinstance(table, Mapping) else None


def _inherits(name: str, ancestor: str, variant: str | None, layouts: Layouts) -> bool:
    seen: set[str] = set()
    while name != ancestor and name in layouts and name not in seen:
        seen.add(name)
        table = layouts[name].table
        stand_in = table.get(variant or "")
        name = (
            stand_in
            if isinstance(stand_in, str) and stand_in not in seen
            else str(table.get("extends"))
        )
    return name == ancestor
