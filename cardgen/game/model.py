"""A loaded game, its decks and their cards."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from operator import attrgetter
from types import MappingProxyType
from typing import NamedTuple

from cardgen.core.diagnostics import Diagnostic, InputError, located
from cardgen.core.file_names import slug
from cardgen.core.geometry import Paper
from cardgen.core.origins import Origin
from cardgen.core.shapes.card_shape import CardShape, CardSize
from cardgen.game.element_tree import ElementNode, Layouts, all_nodes, variants_named
from cardgen.game.rows import Row
from cardgen.game.schema.game_file import ArtSpec, BoxPanels, RulesheetSpec, RunStyle, Theme
from cardgen.game.schema.rules import Ranking, ShowdownRules, TrickRules
from cardgen.host.confined_files import ConfinedFile
from cardgen.host.interface import Host, HostPath
from cardgen.source.tables.card_rows import TableFile

# The widest round or square piece that is taken for a token, in millimetres.
_LARGEST_TOKEN = 40


@dataclass(frozen=True, slots=True, eq=False)
class Card:
    """One kind of card, from one `row` of a `table`.

    `cells` has every column, the reserved ones included. Where each copy prints its own number,
    `numbered` has a Card for each, with the same id.
    """

    id: str
    deck: str
    name: str
    count: int
    layout: str
    back: str
    cells: Row
    table: str
    row: int
    origin: Origin
    reference: bool = False
    numbered: tuple["Card", ...] = ()
    untranslated_name: str = ""
    # The columns whose blank cells were filled from the deck's `defaults`.
    defaulted: tuple[str, ...] = ()

    def locate_diagnostic(self, diagnostic: Diagnostic, size: str | None = None) -> Diagnostic:
        """Return the diagnostic as met on this card, and at its row if it has no other place."""
        diagnostic = located(diagnostic, self.origin)
        return replace(
            diagnostic,
            card=self.name,
            card_id=self.id,
            card_file=self.table,
            row=self.row,
            size=size,
        )


@dataclass(frozen=True, eq=False)
class Deck:
    """Cards that share their sizes. `reference` cards are printed with them, but not played.

    The deck at the top level of the game file is not `named` in files and labels. `table` is None
    if the cards stand in the game file, and `paper` unless the deck names its own. A mat's
    `borrowed_back` is the layout that was made for the cards, and that it has only by default.
    """

    name: str
    named: bool
    cards: tuple[Card, ...]
    reference: tuple[Card, ...]
    sizes: tuple[CardSize, ...]
    drawn_for: tuple[CardSize, ...]
    safe_margin: float
    paper: Paper | None
    diagnostics: tuple[Diagnostic, ...]
    table: TableFile | None
    borrowed_back: str | None = None

    @property
    def printed(self) -> tuple[Card, ...]:
        return self.cards + self.reference

    @property
    def noun(self) -> str:
        """What one of its pieces is called: as the deck's name says, or else by its first size."""
        size, named = self.sizes[0], self.name.rpartition("-")[2].removesuffix("s")
        if named in ("card", "tile", "token"):
            return named
        if size.is_oversized:
            return "piece"
        return "token" if size.width == size.height <= _LARGEST_TOKEN else size.shape.noun

    def label(self, size: CardSize, between: str = "-") -> str:
        return f"{self.name}{between}{size.name}" if self.named else size.name


class ArtLocations(NamedTuple):
    """Where pictures are found: the folder, the names in [art], and the files from --art.

    With `is_grey`, the theme prints them all in grey.
    """

    root: HostPath
    named: Mapping[str, ArtSpec]
    replaced: Mapping[str, ConfinedFile]
    is_grey: bool = False


class Language(NamedTuple):
    """An edition's language. `words` replace cardgen's own, and `texts` the game's fixed ones."""

    code: str = ""
    is_translation: bool = False
    words: Mapping[str, str | tuple[str, str]] = MappingProxyType({})
    texts: Mapping[str, str] = MappingProxyType({})


class Edition(NamedTuple):
    """The theme, art folder and language that a game is read with."""

    theme: str | None = None
    art: HostPath | None = None
    language: str | None = None


class GameplayRules(NamedTuple):
    """A game's tables for the rules engine. `origin` is the file that has them."""

    origin: Origin
    ranking: Ranking | None
    showdown: ShowdownRules | None
    tricks: TrickRules | None


class RulesheetSource(NamedTuple):
    """A rulesheet's Markdown. If it is unreadable, it has no `file`, and `diagnostics` say why."""

    file: ConfinedFile | None
    text: str
    diagnostics: tuple[Diagnostic, ...]


@dataclass(frozen=True, eq=False)
class Game:
    """A game folder, read as one `edition`. `origin` is its game file.

    The rules are about `dealt_deck`. Each deck keeps the diagnostics of its own table.
    """

    name: str
    title: str
    subtitle: str
    note: str
    root: HostPath
    origin: Origin
    edition: Edition
    language: Language
    languages: tuple[str, ...]
    decks: tuple[Deck, ...]
    dealt_deck: Deck
    layouts: Mapping[CardShape, Layouts]
    themes: tuple[str, ...]
    theme: Theme
    art: ArtLocations
    styles: Mapping[str, RunStyle]
    keywords: Mapping[str, str]
    rules: GameplayRules
    markdown: RulesheetSource | None
    has_translated_rules: bool
    rulesheet: RulesheetSpec
    box: BoxPanels
    diagnostics: tuple[Diagnostic, ...]
    # The game file, those that it includes, and the card tables.
    sources: tuple[HostPath, ...]

    @property
    def host(self) -> Host:
        return self.root.host

    @property
    def cards(self) -> tuple[Card, ...]:
        return tuple(card for deck in self.decks for card in deck.cards)

    @property
    def printed(self) -> tuple[Card, ...]:
        return tuple(card for deck in self.decks for card in deck.printed)

    @property
    def sizes(self) -> tuple[CardSize, ...]:
        return tuple(dict.fromkeys(size for deck in self.decks for size in deck.sizes))

    @property
    def has_rulesheet(self) -> bool:
        return bool(self.markdown or self.rules.ranking or self.rules.tricks)

    @property
    def nodes(self) -> list[ElementNode]:
        return all_nodes(self.layouts.values())

    def layout_shape(self, size: CardSize) -> CardShape:
        """Return the shape whose layouts a size has. Landscape counts only if it has its own."""
        shape = size.layout_shape
        return shape if shape.variant in variants_named(self.layouts[shape]) else size.shape


def count_copies(cards: Iterable[Card]) -> int:
    return sum(card.count for card in cards)


def distinct_faces(cards: Iterable[Card]) -> list[Card]:
    """Return each card once, or each of its copies where those are numbered."""
    return [face for card in cards for face in card.numbered or (card,)]


def all_copies(cards: Iterable[Card]) -> list[Card]:
    """Return an entry for each copy that is printed."""
    return [face for face in distinct_faces(cards) for _ in range(face.count)]


def tally_copies(copies: Sequence[Card]) -> list[tuple[Card, int]]:
    """Return the first copy of each card, with the number of its copies."""
    first = {card.id: card for card in reversed(copies)}
    return [(first[id], count) for id, count in Counter(card.id for card in copies).items()]


def find_card(cards: Sequence[Card], typed: str) -> Card:
    """Find a card by its id, its original name or its translated name, in any case."""
    wanted = normalised_name(typed)
    for key in map(attrgetter, ("id", "untranslated_name", "name")):
        if found := next(
            (card for card in cards if normalised_name(key(card)) == wanted != ""), None
        ):
            return found
    known = [card.id for card in cards]
    raise InputError("card-unknown", name=typed.strip(), known=known).about(typed)


def find_deck(decks: Sequence[Deck], typed: str) -> Deck:
    if found := next((deck for deck in decks if deck.name == slug(typed)), None):
        return found
    raise InputError("deck-unknown", name=typed, known=[deck.name for deck in decks]).about(typed)


def normalised_name(name: str) -> str:
    return " ".join(name.casefold().split())
