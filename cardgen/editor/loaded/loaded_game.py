"""Load a game at one size, theme and language, and draw its cards' sides one at a time."""

from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property
from itertools import chain
from typing import Literal, NamedTuple

from cardgen.api.load import decks_named, load_decks
from cardgen.api.requests import GameRequest
from cardgen.core.colors import BLACK
from cardgen.core.diagnostics import Diagnostic, GameError, InputError, UsageError, errors
from cardgen.core.geometry import Box
from cardgen.core.memo import Memo
from cardgen.core.shapes.card_shape import BLEED, CardSize, typed_size
from cardgen.core.units import INCH
from cardgen.editor.loaded.column_uses import ColumnUses
from cardgen.editor.loaded.faces import Face, is_face_key, open_face, sample_drawings
from cardgen.editor.loaded.reuse import Drawing, start_drawing
from cardgen.editor.loaded.row_keys import Revision, card_keys, with_keys
from cardgen.editor.loaded.table_grids import TableGrid, read_grids
from cardgen.game.game_files import find_game_file
from cardgen.game.load import GameDefinition, make_game, read_definition
from cardgen.game.model import Card, Deck, Edition, Game, distinct_faces
from cardgen.game.sizes import card_size
from cardgen.host import bundled
from cardgen.host.folder_watch import file_stamps
from cardgen.host.interface import HostPath
from cardgen.host.workers import new_lock
from cardgen.layout.cards.sides import PlacedSide, SideLayoutEngine
from cardgen.layout.elements.registry import ELEMENTS
from cardgen.layout.resources import Resources
from cardgen.proof.drawn_deck import art_with_error_mark, side_scene
from cardgen.proof.game_proof import Proof, RenderOptions, make_proof, make_side_layout
from cardgen.proof.repeat_tables import LazyRepeatTables
from cardgen.proof.rule_results import RuleResults
from cardgen.render.pixels import png_bytes, rasterize
from cardgen.source.tables.reserved_columns import COUNT_HEADINGS

SideName = Literal["front", "back"]
# The page chooses this to see the game's own language, when the command named a translation.
_ORIGINAL_LANGUAGE = "original"


class ViewOptions(NamedTuple):
    """What the page has chosen. A blank option, or one that no longer exists, means the default."""

    size: str = ""
    theme: str = ""
    language: str = ""


class GameLoadRequest(NamedTuple):
    """A game file, and the theme, art, decks and language that the command named for it."""

    file: HostPath
    request: GameRequest

    @classmethod
    def of(cls, request: GameRequest) -> "GameLoadRequest":
        name = request.game if isinstance(request.game, str | HostPath) else None
        file = find_game_file(request.host, name)
        return cls(file, request._replace(game=file))

    @property
    def is_bundled(self) -> bool:
        return bundled.is_bundled_game(self.file)

    @property
    def folders(self) -> list[HostPath]:
        return [folder.resolve() for folder in (self.file.parent, self.request.art) if folder]

    def check_request(self) -> None:
        """Raise a UsageError for a wrong option. Errors in the game are left for the page."""
        with suppress(GameError):
            load_decks(self.request)


class LoadedGameView:
    """A loaded game, ready to be drawn.

    From the `previous` view it takes the rows' keys, and whatever was made from unchanged inputs.
    `request` makes the api build just what is in view. `cards` and `keys` go by the cards' ids.
    """

    def __init__(
        self,
        source: GameLoadRequest,
        options: ViewOptions,
        previous: "LoadedGameView | None",
        revision: Revision,
    ) -> None:
        self.source = source
        stamps = file_stamps(source.folders)
        self.memo: Memo = Memo(previous.memo if previous else None)
        self.definition, self.game = _load(source, options, self.memo)
        named = decks_named(self.game, source.request.decks)
        self.size = options.size if _is_size(options.size) else named[0].sizes[0].name
        edition = self.game.edition
        self.request = source.request._replace(
            theme=edition.theme, language=edition.language, sizes=[typed_size(self.size)]
        )
        self.decks = load_decks(self.request._replace(game=self.game))
        self.cards = {card.id: card for card in self.decks.printed}
        self.grids: dict[str, TableGrid] = self._grids(previous.grids if previous else {}, revision)
        self.keys = card_keys(self.decks.printed, self.grids)
        self._ids = {key: id for id, key in self.keys.items()}
        earlier = previous.drawing if previous else None
        self.drawing: Drawing = start_drawing(
            self.definition, self.game, stamps, self.memo, earlier
        )
        self.resources: Resources = self.drawing.cache.resources
        translator = self.resources.translator
        self._rule_results = RuleResults(
            self.game, self.game.dealt_deck.cards, translator=translator, memo=self.memo
        )
        self._layouts = {d: self.side_layout(d, self.size_of(d)) for d in self.decks.sizes}
        self._faces: dict[str, Face] = {}
        self._layout_lock = new_lock()

    @property
    def setting_errors(self) -> list[Diagnostic]:
        """The errors of settings and elements that had to be left out."""
        layouts = (layout for each in self.game.layouts.values() for layout in each.values())
        return errors(chain(self.definition.diagnostics, *(each.diagnostics for each in layouts)))

    @cached_property
    def column_uses(self) -> ColumnUses:
        return ColumnUses(self.game, self.memo)

    @cached_property
    def proof(self) -> Proof:
        """Every deck, drawn for the box and the rules to show. The check reuses these sides."""
        options = {deck: RenderOptions(deck.sizes[:1]) for deck in self.game.decks}
        options |= self.decks.render_options(most_sizes=1)
        return make_proof(self.game, options, cache=self.drawing.cache)

    def repeat_tables(self, deck: Deck) -> LazyRepeatTables:
        return LazyRepeatTables(self.game, deck, self._rule_results)

    def card(self, key: str) -> Card:
        """Return the card or the face with a key. An edit must name it so, since ids shift."""
        if is_face_key(key):
            return self._faces.get(key) or self._faces.setdefault(key, open_face(self, key))
        if key not in self._ids:
            raise UsageError("card-no-longer-in-game")
        return self.cards[self._ids[key]]

    def card_or_first(self, key: str) -> Card:
        return self.cards[self._ids.get(key) or next(iter(self.cards))]

    def key_of(self, card: Card) -> str:
        return card.key if isinstance(card, Face) else self.keys[card.id]

    def card_to_show(self, key_or_id: str) -> Card:
        return self.card(self.keys.get(key_or_id, key_or_id))

    def deck_of(self, card: Card) -> Deck:
        if isinstance(card, Face):
            return card.own_deck
        return next(deck for deck in self.game.decks if deck.name == card.deck)

    def headings_of(self, deck: str) -> dict[str, str]:
        """Return the headings of a deck's columns as the user wrote them, by the columns' names."""
        grid = self.grids.get(f"{deck}/cards")
        headings = dict(grid.headings) if grid else {}
        copies = grid and grid.column_for("count")
        if copies in COUNT_HEADINGS and copies in headings:
            headings.setdefault("count", headings[copies])
        return headings

    def heading_of(self, column: str) -> str:
        """Return a column's heading in the first deck that has it."""
        by_deck = (self.headings_of(deck.name) for deck in self.game.decks)
        return next((each[column] for each in by_deck if column in each), column)

    def size_of(self, deck: Deck) -> CardSize:
        return self.decks.sizes.get(deck, deck.sizes)[0]

    def side(self, card: Card, side: SideName) -> PlacedSide:
        if isinstance(card, Face):
            return card.placed
        row, layouts = distinct_faces([card])[0].cells, self._layouts[self.deck_of(card)]
        with self._layout_lock:
            return layouts.side(layout_name(card, side), row, back=side == "back")

    def picture(self, key_or_id: str, side: SideName, pixels: int) -> bytes:
        """Return a PNG of a side with its bleed, `pixels` long on its longer edge."""
        card = self.card_to_show(key_or_id)
        size = self.size_of(self.deck_of(card))
        art = art_with_error_mark(self.side(card, side), self.resources, size)
        scene = side_scene(art, size, BLEED)
        return png_bytes(rasterize([scene], pixels / max(scene.width, scene.height) * INCH)[0])

    def art_picture(self, source: str, pixels: int) -> bytes:
        """Return a PNG of one of the game's pictures. A user's SVG must never reach the page."""
        picture = self.resources.pictures.with_drawings(sample_drawings(self)).get(source)
        image = picture.pixels(picture.fitted(Box(0, 0, pixels, pixels)), 1, BLACK)
        image.thumbnail((pixels, pixels))
        return png_bytes(image)

    def _grids(self, earlier: Mapping[str, TableGrid], revision: Revision) -> dict[str, TableGrid]:
        definitions = {deck.name: deck for deck in self.definition.decks}
        return {
            grid.id: with_keys(grid, earlier.get(grid.id), revision)
            for deck in self.decks.sizes
            for grid in read_grids(definitions[deck.name], deck, self.game, earlier)
        }

    def side_layout(self, deck: Deck, size: CardSize) -> SideLayoutEngine:
        return make_side_layout(
            self.game, deck, size, RenderOptions(), self.resources, self._rule_results, traced=True
        )


def layout_name(card: Card, side: SideName) -> str:
    return card.layout if side == "front" else card.back


def _is_size(name: str) -> bool:
    with suppress(InputError):
        return bool(card_size(typed_size(name)))
    return False


def _load(source: GameLoadRequest, options: ViewOptions, memo: Memo) -> tuple[GameDefinition, Game]:
    """Load the game, leaving out a theme or a language that it no longer has."""
    language = options.language or source.request.language
    theme = options.theme or source.request.theme or "default"
    try:
        definition = read_definition(source.file, ELEMENTS, theme, memo)
    except UsageError:
        theme, definition = "default", read_definition(source.file, ELEMENTS, memo=memo)
    edition = Edition(None if theme == "default" else theme, source.request.art)
    if language and language != _ORIGINAL_LANGUAGE:
        with suppress(UsageError):
            return definition, make_game(definition, edition._replace(language=language), memo)
    return definition, make_game(definition, edition, memo)
