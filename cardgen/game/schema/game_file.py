"""The models of game.toml's tables, apart from the elements of its layouts."""

from typing import Any, Literal

from pydantic import Field

from cardgen.core import limits
from cardgen.game.schema.base_model import SettingsModel, Where
from cardgen.game.schema.element_values import GradientSpec

FORMAT = 1
DEFAULT_FRONT = "face"
InlineRows = tuple[dict[str, Any], ...]


class FontFamily(SettingsModel):
    """The files of a font family."""

    regular: str
    bold: str | None = None
    italic: str | None = None
    bold_italic: str | None = None


FontChoice = str | FontFamily | tuple[str | FontFamily, ...]


class Theme(SettingsModel):
    """Named colours and fonts, and the elements to hide or show."""

    colors: dict[str, str | GradientSpec] = {}
    fonts: dict[str, FontChoice] = {}
    hide: tuple[str, ...] = Field(default=(), description="Elements to leave out, by name.")
    show: tuple[str, ...] = Field(default=(), description="Hidden elements to draw, by name.")


class RunStyle(SettingsModel):
    """A style for a run of words, written as <name>words</name>."""

    color: str | None = None
    font: str | None = None
    size: str | None = Field(default=None, description="A length, or a share of the text's size.")
    bold: bool = False
    italic: bool = False


class ArtSpec(SettingsModel):
    """A named picture."""

    src: str
    tint: bool | str = Field(
        default=False,
        description="A colour for a one-colour picture, or true for that of its place.",
    )


class LanguageSpec(SettingsModel):
    """What changes when the game is printed in a language."""

    title: str | None = None
    subtitle: str | None = None
    note: str | None = None
    rulesheet: str | None = None
    fonts: dict[str, FontChoice] = {}
    keywords: dict[str, str] = Field(default={}, max_length=limits.KEYWORDS)
    texts: dict[str, str] = Field(default={}, description="For the game's own fixed texts.")
    words: dict[str, str | tuple[str, str]] = Field(
        default={},
        description="For cardgen's own words, by their names.",
    )


class RulesheetSpec(SettingsModel):
    """The rulesheet's file and page design."""

    file: str | None = Field(default=None, description="The Markdown; rules.md if there is one.")
    columns: int | None = Field(
        default=None, ge=1, le=4, description="Default: what suits the paper."
    )
    masthead: str | None = Field(
        default=None, description="A layout for the top of the first page."
    )
    masthead_height: str = "36mm"
    background: str | None = Field(default=None, description="A layout to lie under every page.")
    cover: bool | str = Field(default=False, description="A first page: true, or a layout for it.")
    contents: bool = Field(default=False, description="List the headings, with their pages.")
    symbol: str | None = Field(default=None, description="A layout for a card in an example.")


class BoxPanels(SettingsModel):
    """The layout for each panel of the tuck box."""

    wrap: str | None = Field(default=None, description="Under all four walls, as one picture.")
    front: str | None = None
    rear: str | None = None
    left: str | None = None
    right: str | None = None
    lid: str | None = None
    base: str | None = None


class ColumnRoles(SettingsModel):
    """The heading that has each reserved meaning. With false, none has."""

    name: str | Literal[False] | None = None
    count: str | Literal[False] | None = None
    layout: str | Literal[False] | None = None
    back: str | Literal[False] | None = None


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


class IncludedFile(SettingsModel):
    """A file named in `include`."""

    layouts: dict[str, dict[str, Any]] = {}
    themes: dict[str, Theme] = {}


class DeckSettings(SettingsModel):
    """The settings that the top level and each table of `decks` both take."""

    cards: str | InlineRows | None = Field(default=None, description="A spreadsheet, or the rows.")
    encoding: str | None = Field(default=None, description="Of a card table that is not Unicode.")
    sheet: str | None = Field(
        default=None, description="Which sheet of a workbook holds the cards."
    )
    columns: ColumnRoles = Field(default_factory=ColumnRoles)
    defaults: dict[str, str] = Field(default={}, description="What a blank cell stands for.")
    reference: InlineRows = Field(default=(), description="Cards outside the deck.")
    layout: str = Field(
        default=DEFAULT_FRONT, description="For the front of a row that names none."
    )
    back: str = Field(default="back", description="For the back of a row that names none.")
    sizes: tuple[str, ...] = Field(default=("standard",), min_length=1, max_length=16)
    drawn_for: tuple[str, ...] = Field(
        default=(), description="Scale the layouts from these sizes."
    )
    safe_margin: str = "3mm"


class DeckSpec(DeckSettings):
    """A named deck."""

    cards: str | InlineRows = Field(
        description="Each deck names its spreadsheet, even a shared one, or has rows."
    )


class GameFile(IncludedFile, DeckSettings):
    """A cardgen game."""

    format: Literal[1]
    title: str = ""
    subtitle: str = ""
    note: str = Field(default="", description="A line for the build's summary and the manifest.")
    decks: dict[str, DeckSpec] = Field(default={}, max_length=limits.DECKS)
    rulesheet: str | RulesheetSpec = Field(
        default_factory=RulesheetSpec, description="A Markdown file, or a table of it and its look."
    )
    box: BoxPanels = Field(default_factory=BoxPanels)
    include: tuple[str, ...] = Field(
        default=(), max_length=64, description="Files of layouts and themes."
    )
    art: dict[str, str | ArtSpec] = Field(
        default={}, description="Names for pictures, by which they can be replaced."
    )
    styles: dict[str, RunStyle] = {}
    keywords: dict[str, str] = Field(
        default={}, max_length=limits.KEYWORDS, description="Words, and the markup for each."
    )
    language: str | None = Field(default=None, description="The one that the game is written in.")
    languages: dict[str, LanguageSpec] = {}
    ranking: Ranking | None = None
    showdown: ShowdownRules | None = None
    tricks: TrickRules | None = None

    @property
    def rulesheet_settings(self) -> RulesheetSpec:
        given = self.rulesheet
        return RulesheetSpec.model_construct(file=given) if isinstance(given, str) else given
