"""A loaded game."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from cardgen.game.elements import Element
from cardgen.game.folder import File
from cardgen.game.placeholders import Row
from cardgen.game.schema import GameFile, Theme
from cardgen.geometry import CardSize
from cardgen.problems import Problem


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
    layouts: Layouts
    round_layouts: Layouts
    themes: tuple[str, ...]
    theme: Theme
    replaced_art: Mapping[str, File]
    problems: tuple[Problem, ...]

    @property
    def total(self) -> int:
        return sum(card.count for card in self.cards)

    @property
    def printed(self) -> tuple[Card, ...]:
        return self.cards + self.reference
