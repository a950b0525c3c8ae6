"""Describe the theme in view in full, for the panels that edit its colours, fonts and layers."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from cardgen.editor.loaded.loaded_game import LoadedGameView
from cardgen.game.element_tree import ElementNode
from cardgen.game.schema.game_file import Theme
from cardgen.game.themes import BUILT_IN_COLORS, BUILT_IN_FONTS, is_switched_on, read_themes


def describe_theme(view: LoadedGameView) -> dict[str, Any]:
    """Describe the theme over the default, without any language's fonts. Its lists are its own."""
    themes = read_themes(view.definition.files)[0]
    own = themes[view.game.edition.theme or "default"]
    return view.definition.theme.model_dump(mode="json", exclude_unset=True) | {
        "hide": own.hide,
        "show": own.show,
        "layers": sorted(_layer_choices(view.game.nodes, [themes["default"], own])),
        "builtInColors": BUILT_IN_COLORS,
        "builtInFonts": BUILT_IN_FONTS,
    }


def _layer_choices(nodes: Sequence[ElementNode], themes: Sequence[Theme]) -> set[tuple[str, str]]:
    """Return each name that would change something, with the list that it would do so in.

    Where several layers have one name, each is offered by its whole path too.
    """
    namesakes: dict[str, list[ElementNode]] = defaultdict(list)
    for node in nodes:
        namesakes[node.name].append(node)

    def choices(alike: Sequence[ElementNode]) -> Iterator[tuple[str, str]]:
        has_several = len(set(map(_whole_path, alike))) > 1
        for node in alike:
            listed = "hide" if is_switched_on(node, themes) else "show"
            yield node.name, listed
            if has_several:
                yield _whole_path(node), listed

    return {choice for alike in namesakes.values() for choice in choices(alike)}


def _whole_path(node: ElementNode) -> str:
    """Name an element by the layout that last changed it, and by its groups."""
    own = (name for name in node.theme_names if name.startswith(f"{node.origin.keys[1]}."))
    return max(own, key=len, default=node.name)
