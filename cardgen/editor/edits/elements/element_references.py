"""Find the places that name an element: themes that hide it, and layouts that change it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from typing import Any

from cardgen.core.origins import KeyPath, Origin
from cardgen.core.shapes import VARIANTS
from cardgen.editor.edits.pending_edit import PendingEdit
from cardgen.editor.loaded.loaded_game import LoadedGameView
from cardgen.game.element_tree import ElementNode, Layouts, inherits
from cardgen.game.model import Game
from cardgen.game.themes import qualified_names

# The settings by which an element names its neighbour.
ANCHORS = ("before", "after")


def theme_mentions(
    edit: PendingEdit, node: ElementNode
) -> Iterator[tuple[Origin, Sequence[str], Sequence[str]]]:
    """Yield each `hide` or `show` with an element in it: its origin, its list, and the mentions."""
    _, layout, *path = map(str, node.set_by["type"].keys)
    names = qualified_names([layout], path)
    for origin, listed in theme_lists(edit.view):
        if mentions := [each for each in listed if each in names]:
            yield origin, listed, mentions


def theme_lists(view: LoadedGameView) -> Iterator[tuple[Origin, Sequence[str]]]:
    """Yield every `hide` and `show`."""
    for file in view.definition.files:
        for name, theme in file.settings.themes.items():
            yield file.origin / "themes" / name / "hide", theme.hide
            yield file.origin / "themes" / name / "show", theme.show


def sibling_lists(game: Game) -> list[Sequence[ElementNode]]:
    """Return the elements of each layout and of each group, in every shape."""
    layouts = (layout for each in game.layouts.values() for layout in each.values())
    return [*(layout.nodes for layout in layouts), *(node.children for node in game.nodes)]


def anchors_for(order: Sequence[str], positions: Iterable[int]) -> Iterator[dict[str, str]]:
    """Yield the `before` or `after` that puts each name in its turn, given where it is written.

    Those that keep their written order need none, and a run in written order shares one.
    """
    written = list(positions)
    matcher = SequenceMatcher(None, written, sorted(written), autojunk=False)
    staying = {run.a + step for run in matcher.get_matching_blocks() for step in range(run.size)}
    anchor: dict[str, str] = {}
    for index in range(len(order)):
        if index in staying:
            anchor = {}
        elif index == 0:
            anchor = {"before": order[min(staying)]}
        elif not anchor or written[index] < written[index - 1]:
            anchor = {"after": order[index - 1]}
        yield anchor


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
