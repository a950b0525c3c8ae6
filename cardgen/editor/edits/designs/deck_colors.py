"""Change which column a deck's colour follows, and which colour each of its values has."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

from cardgen.editor.loaded.placed_decks import PlacedDeck
from cardgen.game.cases import CardKind
from cardgen.scaffold.designs.places import PALETTE
from cardgen.scaffold.from_table.columns import TableColumn
from cardgen.scaffold.from_table.deck_colors import deck_colors

_NEUTRAL = "slate"


def following(deck: PlacedDeck, column: TableColumn | None) -> PlacedDeck:
    """Let the colour follow a column, or none. The layouts go on reading the same, if they can."""
    name, had_column = deck.derived_color or free_color_name(deck), bool(deck.color.column)
    places = dict(deck.places)
    places.pop("color", None)
    deck = replace(_without_kind_colors(deck), places=places)
    if column is None:
        return with_usual_color(deck, deck.own_color, name) if had_column else deck
    colors = deck_colors(column, deck.sheet.columns, deck.own_color, {})
    deck = replace(deck, places={**places, "color": [column.heading]})
    if colors.filling.column == column.name:
        return replace(deck, defaults={**colors.settings["defaults"], **deck.defaults})
    deck = with_usual_color(deck, _NEUTRAL, name)
    deck = deck if deck.color_key else _with_kinds(deck, column.heading, {})
    return with_kind_colors(deck, colors.kinds, name)


def free_color_name(deck: PlacedDeck) -> str:
    taken = {column.name for column in deck.sheet.columns}
    names = ("color", "card_color", *(f"card_color_{n}" for n in range(2, len(taken) + 3)))
    return next(name for name in names if name not in taken)


def with_usual_color(deck: PlacedDeck, color: str, name: str = "") -> PlacedDeck:
    """Colour the cards that are of no listed kind."""
    name = name or deck.color.column or free_color_name(deck)
    return replace(deck, defaults={**deck.defaults, name: color})


def with_kind_colors(deck: PlacedDeck, colors: Mapping[str, str], name: str = "") -> PlacedDeck:
    kinds, name = dict(deck.defaults_by[deck.color_key]), name or deck.derived_color
    spellings = {CardKind("", kind).key: kind for kind in kinds}
    for value, color in colors.items():
        kind = spellings.get(CardKind("", value).key, value)
        kinds[kind] = {**kinds.get(kind, {}), name: color}
    return _with_kinds(deck, deck.color_key, kinds)


def with_new_kinds_colored(deck: PlacedDeck) -> PlacedDeck:
    """Give each value that has no colour one that no other has, as long as there is one."""
    if not (columns := deck.placed.get("color")):
        return deck
    if not deck.color_key:  # Its cells were colours, and may not all be so now.
        return following(deck, columns[0])
    known = {CardKind("", kind).key: color for kind, color in deck.kind_colors.items()}
    earlier = {kind.casefold(): color for kind, color in deck.kind_colors.items()}
    suggested = deck_colors(columns[0], deck.sheet.columns, deck.own_color, earlier).kinds
    uses, new = Counter([*known.values(), _NEUTRAL]), dict[str, str]()
    for kind in (kind for kind in columns[0].kinds if CardKind("", kind).key not in known):
        new[kind] = min((suggested.get(kind, kind), *PALETTE), key=uses.__getitem__)
        uses[new[kind]] += 1
    return with_kind_colors(deck, new) if new and deck.derived_color else deck


def with_color_renamed(deck: PlacedDeck, new: str) -> PlacedDeck:
    """Derive the colour into another column."""

    def renamed(cells: Mapping[str, str]) -> dict[str, str]:
        return {new if key == deck.derived_color else key: cell for key, cell in cells.items()}

    by = {h: {k: renamed(c) for k, c in kinds.items()} for h, kinds in deck.defaults_by.items()}
    return replace(deck, defaults=renamed(deck.defaults), defaults_by=by)


def _with_kinds(deck: PlacedDeck, key: str, kinds: Mapping[str, Mapping[str, str]]) -> PlacedDeck:
    return replace(deck, defaults_by={**deck.defaults_by, key: kinds})


def _without_kind_colors(deck: PlacedDeck) -> PlacedDeck:
    """Take the colours out of `defaults_by`, and leave its other cells."""
    name, key, by = deck.derived_color, deck.color_key, dict(deck.defaults_by)
    others = {
        k: {c: v for c, v in cells.items() if c != name} for k, cells in by.pop(key, {}).items()
    }
    if kept := {kind: cells for kind, cells in others.items() if cells}:
        by[key] = kept
    return replace(deck, defaults_by=by)
