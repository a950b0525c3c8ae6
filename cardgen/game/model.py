"""A loaded game: Game -> Decks -> Cards."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from cardgen.card_shapes.card_shape import CardShape, CardSize
from cardgen.game.nodes import Layouts, Node, nodes_in
from cardgen.game.rows import Row
from cardgen.game.schema.game_file import Theme
from cardgen.game.schema.rules import Ranking, Showdown, Tricks
from cardgen.origins import Origin
from cardgen.phrases import suggest
from cardgen.problems import Fault, Problem, located
from cardgen.source.folder import File


@dataclass(frozen=True, slots=True, eq=False)
class Card:
    """One `row` of a `table`. `cells` has every column, the reserved ones included."""

    id: str
    name: str
    count: int
    layout: str
    back: str
    cells: Row
    table: str
    row: int
    origin: Origin
    reference: bool = False

    def blamed(self, problem: Problem, size: str | None = None) -> Problem:
        """As met on this card. A problem with no place of its own lies in the card's row."""
        problem = located(problem, self.origin)
        return replace(
            problem, card=self.name, card_id=self.id, card_file=self.table, row=self.row, size=size
        )


@dataclass(frozen=True, eq=False)
class Deck:
    """Cards that share their sizes. `reference` cards are printed with them, but not played."""

    cards: tuple[Card, ...]
    reference: tuple[Card, ...]
    sizes: tuple[CardSize, ...]
    drawn_for: tuple[CardSize, ...]
    safe_margin: float

    @property
    def printed(self) -> tuple[Card, ...]:
        return self.cards + self.reference


class Artwork(NamedTuple):
    """Where pictures are found: the folder, the names in [art], and the files from --art."""

    root: Path
    named: Mapping[str, str]
    replaced: Mapping[str, File]


class Rules(NamedTuple):
    """`origin` is the file that has these tables."""

    origin: Origin
    ranking: Ranking | None
    showdown: Showdown | None
    tricks: Tricks | None


class Markdown(NamedTuple):
    """The text of a rulesheet. It has no `file` if that cannot be read, and `problems` say why."""

    file: File | None
    text: str
    problems: tuple[Problem, ...]


@dataclass(frozen=True, eq=False)
class Game:
    """A game folder, read with one theme and one set of artwork. `origin` is its game file."""

    name: str
    title: str
    subtitle: str
    note: str
    root: Path
    origin: Origin
    decks: tuple[Deck, ...]
    layouts: Mapping[CardShape, Layouts]
    themes: tuple[str, ...]
    theme: Theme
    art: Artwork
    rules: Rules
    markdown: Markdown | None
    problems: tuple[Problem, ...]
    # The game file, those that it includes, and the card tables.
    sources: tuple[Path, ...]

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


def copies_of(cards: Iterable[Card]) -> list[Card]:
    """One entry for each copy."""
    return [card for card in cards for _ in range(card.count)]


def card_named(cards: Sequence[Card], typed: str) -> Card:
    """By its id, or by its name in any case."""
    wanted = " ".join(typed.casefold().split())
    by_name = (card for card in cards if " ".join(card.name.casefold().split()) == wanted)
    if found := next((card for card in cards if card.id == wanted), None) or next(by_name, None):
        return found
    remedy = suggest(wanted, (card.id for card in cards))
    raise Fault(f'there is no card "{typed.strip()}"', remedy).about(typed)
