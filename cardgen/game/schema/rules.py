"""The models of game.toml's tables for the rules engine."""

from typing import Literal

from pydantic import Field

from cardgen.core import limits
from cardgen.game.schema.base_model import SettingsModel, Where


class HandGroup(SettingsModel):
    """Some cards of a hand, and what must hold among them."""

    cards: int = Field(ge=1, le=limits.HAND_SIZE)
    same: tuple[str, ...] = Field(default=(), description="Columns in which all agree.")
    differ: tuple[str, ...] = Field(default=(), description="Columns in which no two agree.")
    where: Where = Field(default={}, description="Values that each card must have.")
    run: str | None = Field(
        default=None, description="A column whose values must follow one another."
    )


class Hand(SettingsModel):
    """A set that some cards can make."""

    name: str
    short: str | None = Field(default=None, description="A shorter name, for a small card.")
    groups: tuple[HandGroup, ...] = ()
    same: tuple[str, ...] = Field(default=(), description="Columns in which all the groups agree.")
    differ: tuple[str, ...] = Field(
        default=(), description="Columns in which no two groups share a value."
    )
    ends_game: bool = False
    example: tuple[str, ...] = Field(
        default=(), description="Cards that show it, by name or id. Default: cardgen picks some."
    )

    @property
    def compared(self) -> list[str]:
        """The columns in which it compares one card with another."""
        in_groups = (c for group in self.groups for c in (*group.same, *group.differ, group.run))
        return [*self.same, *self.differ, *filter(None, in_groups)]


class Ranking(SettingsModel):
    """The hands that a deal can make."""

    deck: str | None = Field(default=None, description="In a game of several, the one dealt.")
    cards: int = Field(ge=1, le=limits.HAND_SIZE, description="How many cards make a deal.")
    order: dict[str, tuple[str, ...]] = Field(
        default={},
        description="For runs: a column's values, low to high. List an ace at both ends.",
    )
    hands: tuple[Hand, ...] = Field(min_length=1, max_length=64, description="Lowest first.")


class TieBreak(SettingsModel):
    """A rule that decides between players with the same hand."""

    rule: Literal["holder-wins", "holder-loses", "own-set-wins"]
    card: str | None = Field(default=None, description="The card that the holder has in hand.")


class ShowdownRules(SettingsModel):
    """A betting game, in which players compare their hands."""

    centre: int = Field(
        default=1, ge=0, lt=limits.HAND_SIZE, description="Cards that all players share."
    )
    players: tuple[int, int] = Field(default=(2, 6), description="The fewest and the most.")
    ties: tuple[TieBreak, ...] = ()


class TrickRules(SettingsModel):
    """A trick game for two players."""

    deck: str | None = Field(default=None, description="In a game of several, the one dealt.")
    suit: str = Field(default="suit", description="The column that holds the suit.")
    number: str = Field(default="number", description="The column that holds the card's value.")
    label: str | None = Field(
        default=None, description="The column that shows the value, as in A for 1."
    )
    hand: int = Field(default=6, ge=1, le=100)
    turns: int = Field(default=3, ge=1, le=100)
