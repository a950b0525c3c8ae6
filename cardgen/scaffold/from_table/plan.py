"""What an import is to do: first guessed, and then the user's to correct."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Literal, NamedTuple

from cardgen.game.schema.places import Place, capacity

# What a column is for. None is not printed.
ColumnUse = Place | Literal["copies"] | None
# Where a column goes if its place is full.
_NEXT_BEST: dict[Place, Place] = {
    "name": "text",
    "cost": "number",
    "number": "text",
    "picture": "symbol",
    "type": "tag",
    "tag": "text",
    "flavour": "text",
    "serial": "note",
}


class DeckPlan(NamedTuple):
    """What to make of one sheet. `uses` has every column, by its heading and in table order.

    `color_by` heads the column that the colour follows, which may be printed in a place as well.
    A column whose use is "color" is not printed, and wins over `color_by`.
    """

    sheet: str
    is_used: bool
    uses: Mapping[str, ColumnUse]
    color_by: str = ""

    @property
    def copies(self) -> str:
        return next((heading for heading, use in self.uses.items() if use == "copies"), "")

    @property
    def named_by(self) -> str:
        """The heading by which cards are called. A prompt with no name is called by its text."""
        places = self.places
        return next(iter((*places.get("name", ()), *places.get("text", ()))), "")

    @property
    def places(self) -> dict[Place, list[str]]:
        """The headings in each place. A column that finds its place full takes the next best."""
        places: dict[Place, list[str]] = {}
        waiting = [(each, use) for each, use in self.uses.items() if use and use != "copies"]
        for heading, place in waiting:
            if len(places.setdefault(place, [])) < capacity(place):
                places[place].append(heading)
            elif place in _NEXT_BEST:
                waiting.append((heading, _NEXT_BEST[place]))
        if self.color_by and self.color_by in self.uses:
            places.setdefault("color", [self.color_by])
        return places

    @property
    def crowded_out(self) -> list[str]:
        """The headings that have a use, but for which no place has room."""
        placed = {self.copies}.union(*self.places.values())
        return [heading for heading, use in self.uses.items() if use and heading not in placed]


class ImportPlan(NamedTuple):
    """All the choices of an import. `decks` has a plan for each sheet of the source, in order.

    `pictures` and `icons` go by a card's key, and win over what is matched. A picture is a path in
    the source's `pictures`, or blank to take a match away. An icon is an id in the icon library.
    """

    design: str
    size: str
    decks: tuple[DeckPlan, ...]
    pictures: Mapping[str, str] = MappingProxyType({})
    icons: Mapping[str, str] = MappingProxyType({})


def card_key(sheet: str, row: int) -> str:
    """Name a card in a way that no change of plan alters."""
    return f"{sheet}!{row}"
