"""The models of game.toml's tables for the rules engine."""

from decimal import Decimal
from typing import Annotated, Literal

from pydantic import Field

from cardgen.core import limits
from cardgen.game.schema.base_model import SettingsModel, Where

_Total = Annotated[Decimal, Field(max_digits=30)]


class SumRange(SettingsModel):
    """The totals that a group may have."""

    at_least: _Total | None = None
    at_most: _Total | None = None


class HandGroup(SettingsModel):
    """Some cards of a hand, and what must hold among them."""

    cards: int = Field(ge=1, le=limits.HAND_SIZE)
    same: tuple[str, ...] = Field(default=(), description="Columns in which all agree.")
    differ: tuple[str, ...] = Field(default=(), description="Columns in which no two agree.")
    where: Where = Field(default={}, description="Values that each card must have.")
    run: str | None = Field(
        default=None, description="A column whose values must follow one another."
    )
    sum: dict[str, _Total | SumRange] = Field(
        default={}, description="Columns, and what the cards must add up to in each."
    )

    @property
    def counted(self) -> list[str]:
        """The columns in which it goes by the size of the values."""
        return [*filter(None, [self.run]), *self.sum]


class HandForm(SettingsModel):
    """One way to make a hand."""

    groups: tuple[HandGroup, ...] = Field(min_length=1, max_length=limits.HAND_SIZE)
    same: tuple[str, ...] = Field(default=(), description="Columns in which all the groups agree.")
    differ: tuple[str, ...] = Field(
        default=(), description="Columns in which no two groups share a value."
    )

    @property
    def compared(self) -> list[str]:
        """The columns in which it sets one card against another."""
        in_groups = (c for each in self.groups for c in (*each.same, *each.differ, *each.counted))
        return [*self.same, *self.differ, *in_groups]


class Hand(SettingsModel):
    """A set that some cards can make."""

    name: str
    short: str | None = Field(default=None, description="A shorter name, for a small card.")
    groups: tuple[HandGroup, ...] = ()
    forms: tuple[HandForm, ...] = Field(
        default=(),
        max_length=limits.HAND_FORMS,
        description="In place of groups: several ways to make it.",
    )
    same: tuple[str, ...] = Field(default=(), description="Columns in which all the groups agree.")
    differ: tuple[str, ...] = Field(
        default=(), description="Columns in which no two groups share a value."
    )
    ends_game: bool = False
    example: tuple[str, ...] = Field(
        default=(), description="Cards that show it, by name or id. Default: cardgen picks some."
    )

    @property
    def needs_cards(self) -> bool:
        """Tell whether a deal can fail to make it."""
        return bool(self.groups or self.forms)

    @property
    def all_forms(self) -> list[HandForm]:
        """Each way to make it, with the hand's own `same` and `differ`. There is at least one."""
        return [
            HandForm.model_construct(
                groups=form.groups,
                same=(*self.same, *form.same),
                differ=(*self.differ, *form.differ),
            )
            for form in self.forms or [HandForm.model_construct(groups=self.groups)]
        ]

    @property
    def cards_needed(self) -> int:
        """The fewest cards that can make it."""
        return min(sum(group.cards for group in form.groups) for form in self.all_forms)

    @property
    def all_groups(self) -> list[HandGroup]:
        return [group for form in self.all_forms for group in form.groups]


class Ranking(SettingsModel):
    """The hands that a deal can make."""

    deck: str | None = Field(default=None, description="In a game of several, the one dealt.")
    cards: int = Field(ge=1, le=limits.HAND_SIZE, description="How many cards make a deal.")
    wild: Where = Field(default={}, description="The cards that may stand for any other.")
    order: dict[str, tuple[str, ...]] = Field(
        default={},
        description="For runs and ties: a column's values, low to high. List an ace at both ends.",
    )
    hands: tuple[Hand, ...] = Field(min_length=1, max_length=64, description="Lowest first.")

    @property
    def columns(self) -> list[str]:
        """The columns that decide a deal's rank."""
        compared = (c for hand in self.hands for form in hand.all_forms for c in form.compared)
        named = (c for hand in self.hands for group in hand.all_groups for c in group.where)
        return [*self.wild, *compared, *named]


class TieBreak(SettingsModel):
    """A rule that decides between players with the same hand."""

    rule: Literal["holder-wins", "holder-loses", "own-set-wins", "high-cards"]
    card: str | None = Field(default=None, description="The card that the holder has in hand.")
    column: str | None = Field(default=None, description="The column that makes a card high.")
    best: int | None = Field(
        default=None, ge=1, le=limits.HAND_SIZE, description="Only this many high cards count."
    )

    @property
    def has_holder(self) -> bool:
        return self.rule in ("holder-wins", "holder-loses")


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
