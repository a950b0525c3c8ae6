"""Copy a design for a game's decks: its layouts, themes, settings and art."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from cardgen.core.file_kinds import without_fragment
from cardgen.core.origins import KeyPath
from cardgen.game.layout_tables import Table, key_paths, reached, relinked
from cardgen.host import bundled
from cardgen.scaffold.designs.catalogue import Design
from cardgen.scaffold.designs.filled_layouts import LINKS, FilledLayouts, is_child
from cardgen.scaffold.designs.places import DeckPlaces
from cardgen.source.writing.toml_writing import blocks_text

_SETTINGS = ("design", "drawn_for", "box", "rulesheet", "styles")
_SIDES = {"layout": "face", "back": "back"}
_RULESHEET_LAYOUTS = ("masthead", "background", "cover", "symbol")
_THEMES_COMMENT = """\
# Colours and fonts, by the names that the layouts use. Another theme lists only what it changes.
"""
_LAYOUTS_COMMENT = """\
# A layout is a list of named elements, drawn in order on a white card. A {placeholder} is a column.
# box = [x, y, width, height], from the top left corner of the cut card.
"""


class BoundDesign(NamedTuple):
    """A design's part of a game. `sides` has the `layout` and the `back` of each deck."""

    settings: Table
    art: Table
    files: dict[str, bytes]
    layouts: dict[str, Table]
    themes: dict[str, Table]
    sides: list[dict[str, str]]

    @property
    def text(self) -> str:
        """The themes and the layouts, as TOML."""
        return tables_text(self.themes, self.layouts)


def tables_text(themes: Mapping[str, Table], layouts: Mapping[str, Table]) -> str:
    of_themes = (theme_text(*each) for each in themes.items())
    of_layouts = (layout_text(*each) for each in layouts.items())
    return "\n".join((_THEMES_COMMENT, *of_themes, _LAYOUTS_COMMENT, *of_layouts))


def theme_text(name: str, theme: Table) -> str:
    return "\n".join(_theme_blocks(name, theme))


def layout_text(name: str, table: Table) -> str:
    return "\n".join(_element_blocks(("layouts", name), table))


def bind_design(design: Design, decks: Sequence[DeckPlaces]) -> BoundDesign:
    """Put each deck's columns in a design's places. Decks share the layouts that come out alike."""
    written, game = design.game["layouts"], design.game
    filled = [reached(_SIDES.values(), FilledLayouts(written, deck)) for deck in decks]
    shared = _shared(filled)
    layouts, sides = dict[str, Table](), list[dict[str, str]]()
    for deck, own in zip(decks, filled, strict=True):
        names = {name: name if name in shared else f"{deck.name}-{name}" for name in own}
        layouts |= {names[name]: relinked(table, names) for name, table in own.items()}
        sides.append({key: names[name] for key, name in _SIDES.items()})
    # The box and the rulesheet have placeholders of their own, and no places.
    sheet = (game["rulesheet"].get(key) for key in _RULESHEET_LAYOUTS)
    others = [*game["box"].values(), *(name for name in sheet if name in written)]
    layouts |= reached(others, written)
    art = {name: each for name, each in game.get("art", {}).items() if is_own(name, design.name)}
    paths = (without_fragment(a if isinstance(a, str) else a["src"]) for a in art.values())
    elements = {path[-1] for path in key_paths(layouts)}
    return BoundDesign(
        {key: game[key] for key in _SETTINGS if key in game},
        art,
        {path: bundled.read_bytes(design.folder / path) for path in paths},
        layouts,
        {name: _for_elements(theme, elements) for name, theme in game["themes"].items()},
        sides,
    )


def is_own(art_name: str, design: str) -> bool:
    """Tell a design's own art from that of its sample cards, and from the user's."""
    return art_name.startswith(f"{design}-")


def _shared(decks: Sequence[Table]) -> set[str]:
    """Return the layouts that are alike in every deck, and lead only to others that are."""

    def is_shared(name: str) -> bool:
        first, *others = (reached([name], own) for own in decks if name in own)
        return all(other == first for other in others)

    return set(filter(is_shared, set[str]().union(*decks)))


def _for_elements(theme: Table, elements: Collection[str]) -> Table:
    """Take the elements that were dropped out of a theme's lists."""
    lists = {key: [n for n in theme.get(key, ()) if n in elements] for key in ("hide", "show")}
    return {key: value for key, value in (theme | lists).items() if value != []}


def _theme_blocks(name: str, theme: Table) -> Iterator[str]:
    yield blocks_text(("themes", name), {k: v for k, v in theme.items() if k != "colors"})
    if colors := theme.get("colors"):
        yield blocks_text(("themes", name, "colors"), colors)


def _element_blocks(path: KeyPath, table: Table, is_element: bool = False) -> Iterator[str]:
    """Write a [table] for each element, then those of its children, and then the variants."""
    # A variant's changes do not say what kind of element they are for, so those stay inline.
    kind = table.get("type", "") if is_element else None
    children = {key: value for key, value in table.items() if is_child(key, value, kind)}
    variants = {} if is_element else {k: table[k] for k in LINKS if isinstance(table.get(k), dict)}
    own = {key: value for key, value in table.items() if key not in (*children, *variants)}
    if own or not (children or variants):
        yield blocks_text(path, own)
    for name, child in (children | variants).items():
        yield from _element_blocks((*path, name), child, name in children)
