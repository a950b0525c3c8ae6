"""A loaded game."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from cardgen.card_shapes.card_shape import CardShape, CardSize
from cardgen.game.placeholders import Row
from cardgen.game.schema.elements import Element
from cardgen.game.schema.game_file import GameFile, Theme
from cardgen.problems import Fault, Problem, suggest
from cardgen.source.folder import File


@dataclass(frozen=True, slots=True, eq=False)
class Card:
    """One row of the card table. `cells` has every column, the reserved ones included."""

    id: str
    name: str
    count: int
    layout: str
    back: str
    cells: Row
    file: str
    row: int
    reference: bool = False

    def blamed(self, problem: Problem, size: str | None = None) -> Problem:
        return replace(
            problem, card=self.name, card_id=self.id, card_file=self.file, row=self.row, size=size
        )


def card_named(cards: Sequence[Card], typed: str) -> Card:
    """By its id, or by its name in any case."""
    wanted = " ".join(typed.casefold().split())
    by_name = (card for card in cards if " ".join(card.name.casefold().split()) == wanted)
    if found := next((card for card in cards if card.id == wanted), None) or next(by_name, None):
        return found
    raise Fault(f'there is no card "{typed.strip()}"', suggest(wanted, (c.id for c in cards)))


@dataclass(frozen=True, eq=False)
class Node:
    """An element where it was written. `columns` are all that it or its children read."""

    file: str
    key: str
    spec: Element
    children: tuple["Node", ...]
    columns: tuple[str, ...]
    depth: int


Layouts = Mapping[str, tuple[Node, ...]]


def nodes_in(*layouts: Layouts) -> list[Node]:
    found: dict[Node, None] = {}

    def visit(nodes: Sequence[Node]) -> None:
        for node in nodes:
            if node not in found:
                found[node] = None
                visit(node.children)

    visit([node for each in layouts for nodes in each.values() for node in nodes])
    return list(found)


@dataclass(frozen=True, eq=False)
class Game:
    """A game folder, read with one theme and one set of artwork."""

    name: str
    title: str
    root: Path
    file: str
    spec: GameFile
    cards: tuple[Card, ...]
    reference: tuple[Card, ...]
    sizes: tuple[CardSize, ...]
    drawn_for: tuple[CardSize, ...]
    safe_margin: float
    layouts: Mapping[CardShape, Layouts]
    themes: tuple[str, ...]
    theme: Theme
    replaced_art: Mapping[str, File]
    rulesheet: str | None
    problems: tuple[Problem, ...]
    # The game file, those that it includes, and the card table.
    sources: tuple[Path, ...]

    @property
    def total(self) -> int:
        return sum(card.count for card in self.cards)

    @property
    def printed(self) -> tuple[Card, ...]:
        return self.cards + self.reference

    def nodes(self) -> list[Node]:
        """Every element of every layout, once."""
        return nodes_in(*self.layouts.values())

    def elements(self) -> list[Element]:
        return [node.spec for node in self.nodes()]
