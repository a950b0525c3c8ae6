"""Find the fixed texts that label a column on its cards, and reword them for a new heading."""

import re
from collections.abc import Iterable, Iterator, Sequence

from cardgen.core.origins import Origin
from cardgen.editor.loaded.column_uses import ColumnUse, uses_within
from cardgen.editor.loaded.table_grids import TableGrid, grid_id
from cardgen.game.element_tree import ElementNode, nodes_in
from cardgen.game.model import Game
from cardgen.host.confined_files import ASSETS_PREFIX
from cardgen.source.tables.cells import column_name

# What may stand round a label: tags, icons, spaces and punctuation.
_TRIM = r"(?:</?[\w-]+>|:[\w-]+:|[^\w{}])*+"


def reworded_labels(
    game: Game, grids: Sequence[TableGrid], column: str, heading: str
) -> dict[Origin, tuple[str, str]]:
    """Return the old and the new text of each label, in the layouts that show the column."""
    old_headings = {grid.id: grid.headings[column] for grid in grids if column in grid.headings}
    sides = dict.fromkeys(
        (layout, old_headings[grid_id(card)])
        for card in game.printed
        if grid_id(card) in old_headings
        for layout in (card.layout, card.back)
    )
    labels = {}
    for layout, old in sides:
        nodes = nodes_in(game.layouts.values(), [layout])
        if old != heading and any(column in node.own_columns for node in nodes):
            for place, text in own_texts(nodes):
                if (new := _reworded(text, column, old, heading)) != text:
                    labels[place] = text, new
    return labels


def own_texts(nodes: Iterable[ElementNode]) -> Iterator[tuple[Origin, str]]:
    """Yield the texts that the game's own files give some elements to print, with their places."""
    for node in nodes:
        keys = (key for key in node.spec.text_settings if key in node.set_by)
        texts = [(node.set_by[key] / key, node.written[key]) for key in keys]
        if parameters := node.written.get("parameters"):
            uses = uses_within(node.children)
            texts += (
                (node.set_by["parameters"] / "parameters" / name, text)
                for name, text in parameters.items()
                # One that also names a picture or a colour is more than words.
                if uses[column_name(name)] - {ColumnUse("presence")} == {ColumnUse("other")}
            )
        yield from ((at, str(text)) for at, text in texts if not at.file.startswith(ASSETS_PREFIX))


def _reworded(text: str, column: str, old: str, new: str) -> str:
    """Change a heading that is a whole text, or is the only word before the column's placeholder.

    So "Attack: {attack}" changes, but neither "Attack HP" nor "Attack twice" does.
    """
    words = re.escape(old)

    def in_same_case(found: re.Match[str]) -> str:
        lead, label = found[1], found[2]
        if label == old:
            return lead + new
        return lead + (new.upper() if label.isupper() else new[:1].upper() + new[1:])

    def if_own(found: re.Match[str]) -> str:
        return in_same_case(found) if column_name(found[3]) == column else found[0]

    text = re.sub(rf"(?i)\A({_TRIM})({words})(?={_TRIM}\Z)", in_same_case, text)
    return re.sub(rf"(?im)((?:^|\}}){_TRIM})({words})(?={_TRIM}\{{([^{{}}]+)\}})", if_own, text)
