"""The models of game.toml's tables, apart from the elements of its layouts."""

from typing import Any, Literal

from pydantic import Field

from cardgen.core import limits
from cardgen.game.schema.base_model import SettingsModel
from cardgen.game.schema.element_values import GradientSpec
from cardgen.game.schema.places import Place
from cardgen.game.schema.rules import Ranking, ShowdownRules, TrickRules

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
    grey_pictures: bool | None = Field(default=None, description="Print every picture in grey.")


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
    keep_frame: bool = Field(
        default=False, description="Keep a part of an SVG in its place on the page."
    )
    credit: str = Field(
        default="", description="Who made it, and its licence, for the rulesheet and the checklist."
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
    defaults_by: dict[str, dict[str, dict[str, str]]] = Field(
        default={}, description="The defaults for the cards that have one value in a column."
    )
    places: dict[Place, str | tuple[str, ...]] = Field(
        default={}, description="The columns in each place of the design, for a change of design."
    )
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
    paper: str | None = Field(default=None, description="What this deck alone is printed on.")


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
    design: str | None = Field(default=None, description="The design that was copied in.")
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
