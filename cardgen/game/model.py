"""A loaded game: Game -> Decks -> Cards."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from operator import attrgetter
from types import MappingProxyType
from typing import NamedTuple

from cardgen.core.diagnostics import Diagnostic, located, worded_error
from cardgen.core.file_names import slug
from cardgen.core.origins import Origin
from cardgen.core.phrases import suggest
from cardgen.core.shapes.card_shape import CardShape, CardSize
from cardgen.game.nodes import Layouts, Node, nodes_in
from cardgen.game.rows import Row
from cardgen.game.schema.game_file import ArtSpec, BoxPanels, RulesheetSpec, RunStyle, Theme
from cardgen.game.schema.rules import Ranking, Showdown, Tricks
from cardgen.host.folder import File
from cardgen.host.interface import Host, HostPath


@dataclass(frozen=True, slots=True, eq=False)
class Card:
    """One `row` of a `table`. `cells` has every column, the reserved ones included.

    Where each copy prints its own number, `numbered` has a Card for each, with the same id.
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

    def blamed(self, diagnostic: Diagnostic, size: str | None = None) -> Diagnostic:
        """As met on this card. A problem with no place of its own lies in the card's row."""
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

    The deck at the top level of the game file is not `named` in files and labels.
    """

    name: str
    named: bool
    cards: tuple[Card, ...]
    reference: tuple[Card, ...]
    sizes: tuple[CardSize, ...]
    drawn_for: tuple[CardSize, ...]
    safe_margin: float
    diagnostics: tuple[Diagnostic, ...]

    @property
    def printed(self) -> tuple[Card, ...]:
        return self.cards + self.reference

    def label(self, size: CardSize, between: str = "-") -> str:
        return f"{self.name}{between}{size.name}" if self.named else size.name


class Artwork(NamedTuple):
    """Where pictures are found: the folder, the names in [art], and the files from --art."""

    root: HostPath
    named: Mapping[str, ArtSpec]
    replaced: Mapping[str, File]


class Language(NamedTuple):
    """That of an edition. `words` replace cardgen's own, and `texts` the game's fixed ones."""

    code: str = ""
    is_translation: bool = False
    words: Mapping[str, str | tuple[str, str]] = MappingProxyType({})
    texts: Mapping[str, str] = MappingProxyType({})


class Edition(NamedTuple):
    """What a game was read with."""

    theme: str | None = None
    art: HostPath | None = None
    language: str | None = None


class Rules(NamedTuple):
    """`origin` is the file that has these tables."""

    origin: Origin
    ranking: Ranking | None
    showdown: Showdown | None
    tricks: Tricks | None


class RulesheetSource(NamedTuple):
    """The text of a rulesheet. It has no `file` if that cannot be read, and `problems` say why."""

    file: File | None
    text: str
    diagnostics: tuple[Diagnostic, ...]


@dataclass(frozen=True, eq=False)
class Game:
    """A game folder, read as one `edition`. `origin` is its game file.

    `dealt` is the deck that the rules are about. Each deck keeps the problems of its own table.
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
    dealt: Deck
    layouts: Mapping[CardShape, Layouts]
    themes: tuple[str, ...]
    theme: Theme
    art: Artwork
    styles: Mapping[str, RunStyle]
    keywords: Mapping[str, str]
    rules: Rules
    markdown: RulesheetSource | None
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
    def nodes(self) -> list[Node]:
        return nodes_in(self.layouts.values())


def count_of(cards: Iterable[Card]) -> int:
    return sum(card.count for card in cards)


def faces_of(cards: Iterable[Card]) -> list[Card]:
    """One entry for each card, or for each of its copies where those are numbered."""
    return [face for card in cards for face in card.numbered or (card,)]


def copies_of(cards: Iterable[Card]) -> list[Card]:
    """One entry for each copy."""
    return [face for face in faces_of(cards) for _ in range(face.count)]


def tallied(copies: Sequence[Card]) -> list[tuple[Card, int]]:
    """The first copy of each card, and how many there are."""
    first = {card.id: card for card in reversed(copies)}
    return [(first[id], count) for id, count in Counter(card.id for card in copies).items()]


def card_named(cards: Sequence[Card], typed: str) -> Card:
    """By its id, or by its name in any case: as the game was written, or else as translated."""
    wanted = _tidied(typed)
    for key in map(attrgetter, ("id", "untranslated_name", "name")):
        if found := next((card for card in cards if _tidied(key(card)) == wanted != ""), None):
            return found
    remedy = suggest(wanted, (card.id for card in cards))
    raise worded_error(f'there is no card "{typed.strip()}"', remedy).about(typed)


def deck_named(decks: Sequence[Deck], typed: str) -> Deck:
    if found := next((deck for deck in decks if deck.name == slug(typed)), None):
        return found
    remedy = suggest(typed, (deck.name for deck in decks))
    raise worded_error(f'the game has no deck "{typed}"', remedy).about(typed)


def _tidied(name: str) -> str:
    return " ".join(name.casefold().split())
