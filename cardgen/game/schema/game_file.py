"""What the top level of game.toml may say."""

from typing import Any, Literal

from pydantic import Field

from cardgen.game.schema.base_model import Settings
from cardgen.game.schema.elements import GradientSpec
from cardgen.game.schema.rules import Ranking, Showdown, Tricks

FORMAT = 1


class Family(Settings):
    regular: str
    bold: str | None = None
    italic: str | None = None
    bold_italic: str | None = None


FontChoice = str | Family | tuple[str | Family, ...]


class Theme(Settings):
    colors: dict[str, str | GradientSpec] = {}
    fonts: dict[str, FontChoice] = {}


class Columns(Settings):
    """Which heading has each reserved meaning. With false, none has."""

    name: str | Literal[False] | None = None
    count: str | Literal[False] | None = None
    layout: str | Literal[False] | None = None
    back: str | Literal[False] | None = None


class Included(Settings):
    """A file named in `include`."""

    layouts: dict[str, dict[str, Any]] = {}
    themes: dict[str, Theme] = {}


class GameFile(Included):
    format: Literal[1]
    title: str = ""
    subtitle: str = ""
    note: str = Field(default="", description="A line for the build's summary and the manifest.")
    sizes: tuple[str, ...] = Field(default=("standard",), min_length=1, max_length=16)
    drawn_for: tuple[str, ...] = Field(
        default=(), description="Scale the layouts from these sizes."
    )
    safe_margin: str = "3mm"
    cards: str | tuple[dict[str, Any], ...] = Field(description="A spreadsheet, or the rows.")
    encoding: str | None = Field(default=None, description="Of a card table that is not Unicode.")
    sheet: str | None = Field(
        default=None, description="Which sheet of a workbook holds the cards."
    )
    columns: Columns = Columns()
    reference: tuple[dict[str, Any], ...] = Field(default=(), description="Cards outside the deck.")
    rulesheet: str | None = Field(
        default=None, description="A Markdown file; rules.md if there is one."
    )
    include: tuple[str, ...] = Field(
        default=(), max_length=64, description="Files of layouts and themes."
    )
    art: dict[str, str] = Field(
        default={}, description="Names for pictures, which --art can replace."
    )
    ranking: Ranking | None = None
    showdown: Showdown | None = None
    tricks: Tricks | None = None
