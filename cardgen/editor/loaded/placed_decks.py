"""Read from a game what a design needs to know of a deck, and bind a design to such decks."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from cardgen.core.file_names import slug
from cardgen.editor.loaded.illustration import illustration_of
from cardgen.editor.loaded.loaded_game import LoadedGameView
from cardgen.editor.loaded.picture_names import sole_column
from cardgen.editor.loaded.table_grids import TableGrid
from cardgen.game.art import art_name
from cardgen.game.decks import DeckDefinition
from cardgen.game.element_tree import ElementNode, nodes_in
from cardgen.game.layout_tables import Table, reached, words_in
from cardgen.game.model import Card, Deck
from cardgen.game.rows import fill_template, template_columns
from cardgen.game.schema.places import Place
from cardgen.scaffold.designs.binding import BoundDesign, bind_design
from cardgen.scaffold.designs.catalogue import Design, design_names, read_design
from cardgen.scaffold.designs.places import PALETTE, DeckPlaces, Filling
from cardgen.scaffold.from_table.columns import TableColumn, table_columns
from cardgen.scaffold.from_table.fillings import deck_fillings, placed_columns
from cardgen.scaffold.from_table.game_art import card_ids
from cardgen.scaffold.from_table.plan import ColumnUse, DeckPlan
from cardgen.scaffold.from_table.sheet_reader import TableSheet
from cardgen.source.tables.cells import column_name
from cardgen.source.tables.reserved_columns import copies_in

OWN_PICTURE = "-picture"
_FRAMING = ("focus", "zoom", "pan")
# What an import calls the column that it derives the colour into.
_DERIVED_COLOR = re.compile(r"(card_)?color(_\d+)?")
_Cells = Mapping[str, str]


@dataclass(frozen=True)
class PlacedDeck:
    """A deck's columns and the settings that give them places and colours.

    `cards` has the card of each of the sheet's rows, or None for one with no copies. `picture` has
    the settings by which each card finds and frames its own picture. `places` may name columns that
    are gone, which take their places again if they come back.
    """

    definition: DeckDefinition
    deck: Deck
    sheet: TableSheet
    cards: Sequence[Card | None]
    places: Mapping[Place, Sequence[str]]
    defaults: _Cells
    defaults_by: Mapping[str, Mapping[str, _Cells]]
    picture: Mapping[str, Any]
    title: str = ""
    own_color: str = PALETTE[0]
    back_color: str = "accent"

    @property
    def name(self) -> str:
        return self.deck.name

    @property
    def placed(self) -> dict[Place, list[TableColumn]]:
        return placed_columns(self.places, self.sheet.columns)

    @property
    def plan(self) -> DeckPlan:
        """The places as an import has them."""
        placed = self.placed
        followed = placed.pop("color", [])
        uses: dict[str, ColumnUse] = dict.fromkeys(each.heading for each in self.sheet.columns)
        uses |= {each.heading: place for place, columns in placed.items() for each in columns}
        return DeckPlan(self.sheet.name, True, uses, followed[0].heading if followed else "")

    @property
    def color_key(self) -> str:
        """The key in `defaults_by` of the column that the colour follows, if it is there."""
        followed = map(column_name, self.places.get("color", ()))
        keys = {column_name(key): key for key in self.defaults_by}
        return next((keys[name] for name in followed if name in keys), "")

    @property
    def derived_color(self) -> str:
        """The column that the defaults put each card's colour in, if they do."""
        if self.places.get("color") and not self.color_key:
            return ""
        tables = (*self.defaults_by.get(self.color_key, {}).values(), self.defaults)
        return next((key for t in tables for key in t if _DERIVED_COLOR.fullmatch(key)), "")

    @property
    def kind_colors(self) -> dict[str, str]:
        name, kinds = self.derived_color, self.defaults_by.get(self.color_key, {})
        return {kind: cells[name] for kind, cells in kinds.items() if name in cells}

    @property
    def color(self) -> Filling:
        name = self.derived_color or column_name(next(iter(self.places.get("color", ())), ""))
        return Filling(name, "color", f"{{{name}}}" if name else self.own_color)

    def own_picture(self, card: Card) -> str:
        """Return the name or the file that a card's own picture would have."""
        return fill_template(self.picture["src"], card.cells)

    def with_usual_picture(self) -> "PlacedDeck":
        """Let cards find their own pictures by their ids. A column may have taken that name."""
        has_id = any(column.name == "id" for column in self.sheet.columns)
        id = card_ids([(self.sheet, self.plan)], [self.name])[0].template if has_id else "{id}"
        return replace(self, picture={"src": id + OWN_PICTURE})


def design_of(view: LoadedGameView) -> Design | None:
    name = view.definition.spec.design
    return read_design(name) if name in design_names() else None


def has_places(view: LoadedGameView, deck: DeckDefinition) -> bool:
    return bool(deck.settings.places and design_of(view))


def placed_decks(view: LoadedGameView) -> list[PlacedDeck]:
    """Return the decks that are in view."""
    pairs = enumerate(zip(view.definition.decks, view.game.decks, strict=True))
    return [_read(view, at, *pair) for at, pair in pairs if pair[1] in view.decks.sizes]


def bound_to(design: Design, decks: Sequence[PlacedDeck], art: Collection[str]) -> BoundDesign:
    """Bind a design. `art` has the names of the game's pictures."""
    names, pictures = set(map(art_name, art)), [deck.picture for deck in decks]
    # Until the layouts are named, a mark stands for the picture: only equal ones may be shared.
    marks = [f"\0{pictures.index(picture)}\0" for picture in pictures]
    places = [
        DeckPlaces(
            deck_fillings(deck.places, deck.sheet.columns, names, deck.color),
            deck.name,
            deck.title,
            deck.back_color,
            mark,
        )
        for deck, mark in zip(decks, marks, strict=True)
    ]
    bound = bind_design(design, places)
    return bound._replace(layouts=_unmarked(bound.layouts, dict(zip(marks, pictures, strict=True))))


def _unmarked(value: Any, pictures: Mapping[str, Mapping[str, Any]]) -> Any:
    if isinstance(value, dict):
        own = next(
            (p for mark, p in pictures.items() if value.get("src") == mark + OWN_PICTURE), {}
        )
        return {key: _unmarked(inner, pictures) for key, inner in value.items()} | dict(own)
    if isinstance(value, list):
        return [_unmarked(inner, pictures) for inner in value]
    for mark, picture in pictures.items() if isinstance(value, str) else ():
        id, suffix, _ = picture["src"].rpartition(OWN_PICTURE)
        value = value.replace(mark, id if suffix else "{id}")
    return value


def layout_tables(view: LoadedGameView) -> dict[str, Table]:
    """Return the layouts of all the game's files, as they are written."""
    files = reversed(view.definition.files)
    return {str(name): table for file in files for name, table in file.settings.layouts.items()}


def _read(view: LoadedGameView, index: int, definition: DeckDefinition, deck: Deck) -> PlacedDeck:
    settings, grid = definition.settings, view.grids[f"{deck.name}/cards"]
    cards, rows = zip(*_rows(grid, deck), strict=True)
    columns = table_columns(grid.shown_headings.values(), rows)
    sheet = deck.table.sheet.strip() if deck.table else ""
    title = sheet if slug(sheet) == deck.name else definition.title
    color = PALETTE[index % len(PALETTE)]
    found = PlacedDeck(
        definition,
        deck,
        TableSheet(deck.name, columns, tuple(range(len(rows)))),
        cards,
        {place: [h] if isinstance(h, str) else list(h) for place, h in settings.places.items()},
        settings.defaults,
        settings.defaults_by,
        _own_picture(view, definition, deck),
        title if definition.named else "",
        color,
        color if definition.named else "accent",
    )
    if not found.picture:
        found = found.with_usual_picture()
    design = design_of(view)
    return _with_written_colors(view, design, found) if design and found.places else found


def _rows(grid: TableGrid, deck: Deck) -> Iterator[tuple[Card | None, _Cells]]:
    """Yield the cells of each card as they are written, and those of the rows with no copies."""
    by_row: dict[int, list[Card]] = {}
    for card in deck.cards:
        by_row.setdefault(card.row, []).append(card)
    for row in grid.rows:
        yield from ((c, c.cells if row.each else row.cells) for c in by_row.get(row.number, ()))
        count = row.cells.get(grid.column_for("count") or "", "")
        if row.number not in by_row and copies_in(count) == "0":
            yield None, row.cells


def _own_picture(view: LoadedGameView, definition: DeckDefinition, deck: Deck) -> dict[str, Any]:
    """Return the `src` of the deck's illustration, and the framing that it reads from columns."""
    nodes = nodes_in(view.game.layouts.values(), [definition.settings.layout])
    of_designs = [node for node in nodes if "icon_size" in node.written and _varies(node, deck)]
    if not (pictures := of_designs or list(_illustrations(view, deck))):
        return {}
    own = pictures[0].written
    framing = {
        key: node.written[key]
        for node in reversed(pictures)
        for key in _FRAMING
        if "{" in str(node.written.get(key)) and _reads_only(node.written[key], deck.cards[0])
    }
    return {"src": str(own["src"]), **framing}


def _illustrations(view: LoadedGameView, deck: Deck) -> Iterator[ElementNode]:
    for card in {card.layout: card for card in deck.cards}.values():
        found = illustration_of(view, card, "front")
        if found and _varies(found.layer.shared, deck):
            yield found.layer.shared


def _varies(node: ElementNode, deck: Deck) -> bool:
    source = str(node.written.get("src", ""))
    return bool(template_columns(source)) and _reads_only(source, deck.cards[0])


def _reads_only(setting: str | Sequence[str], card: Card) -> bool:
    """Tell whether a setting reads the card's cells, rather than a group's parameters."""
    texts = [setting] if isinstance(setting, str) else setting
    return all(template_columns(str(text)) <= card.cells.keys() for text in texts)


def picture_column(deck: PlacedDeck) -> TableColumn | None:
    """Return the column whose cell is the whole of a card's own picture, if one is."""
    name = sole_column(deck.picture["src"])
    return next((column for column in deck.sheet.columns if column.name == name), None)


def _with_written_colors(view: LoadedGameView, design: Design, deck: PlacedDeck) -> PlacedDeck:
    """Find the deck's fixed colours: those that its layouts name more than the design does."""
    plain = bound_to(design, [replace(deck, own_color="accent", back_color="accent")], ())
    tables, settings = layout_tables(view), deck.definition.settings

    def written(key: str, otherwise: str) -> str:
        own = Counter(words_in(reached([getattr(settings, key)], tables)))
        own.subtract(words_in(reached([plain.sides[0][key]], plain.layouts)))
        color = max(PALETTE, key=own.__getitem__)
        return color if own[color] > 0 else otherwise

    front, back = written("layout", deck.own_color), written("back", deck.back_color)
    return replace(deck, own_color=front, back_color=back)
