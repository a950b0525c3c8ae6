"""The values that elements' settings take. They stay text until a card fills their placeholders.

The studio offers a table among a setting's forms by its `title`, and starts it from its example.
"""

import re
from typing import Annotated, Literal

from pydantic import Field

from cardgen.core.file_names import slug
from cardgen.game.schema.base_model import SettingsModel, Where, choice_labels, starts_as

Pair = tuple[str, str]
Centre = Annotated[Pair, Field(title="Centre")]
ViewBox = tuple[float, float, Annotated[float, Field(ge=1e-3)], Annotated[float, Field(ge=1e-3)]]
# What a repeat can go over besides a deck: the tables of the rules and of the box.
_OTHER_TABLES = re.compile(r"hands|ties|ranking|wilds|pictures|(example|groups)-\d.*")


class GradientSpec(SettingsModel, title="a gradient"):
    model_config = starts_as(stops=["accent", "tint"])

    type: Literal["linear", "radial"] = Field(
        default="linear",
        title="Runs",
        json_schema_extra=choice_labels(linear="straight", radial="outwards"),
    )
    stops: tuple[str | Pair, ...] = Field(
        min_length=2,
        max_length=64,
        title="Colours",
        description="Colours, or [position, colour] pairs.",
    )
    angle: str = Field(default="90", description="If it is straight: 0 runs to the right, 90 down.")
    center: Centre = Field(
        default=("50%", "50%"), description="If it runs outwards: where it starts."
    )
    radius: str = Field(default="50%", description="If it runs outwards: where it ends.")


class Mask(GradientSpec):
    """A gradient of opacity."""

    model_config = starts_as(stops=[1, 0])

    stops: tuple[str | Pair, ...] = Field(
        default=("1", "0"),
        min_length=2,
        max_length=64,
        title="Opacities",
        description="Opacities from 0 to 1, or [position, opacity] pairs.",
    )


class Shadow(SettingsModel):
    model_config = starts_as(blur="0.5mm")

    color: str = Field(default="#00000080", title="Colour")
    offset: Pair = Field(default=("0.3mm", "0.3mm"), title="Shift")
    blur: str = Field(default="0", description="How far its edge fades to either side.")


class CentredBox(SettingsModel, title="by its centre"):
    model_config = starts_as(size="20mm")

    size: str | Pair = Field(examples=["20mm"])
    center: Centre = ("50%", "50%")


class InsetBox(SettingsModel, title="set in from the edge"):
    model_config = starts_as(inset="3mm")

    inset: str = Field(title="Margin")


BoxSpec = Literal["trim", "bleed", "safe"] | tuple[str, str, str, str] | CentredBox | InsetBox


class Clip(SettingsModel, title="a shape of your own"):
    model_config = starts_as(radius="2mm")

    radius: str = Field(default="0", title="Corners")
    d: str | None = Field(default=None, title="Path")
    view: ViewBox | None = None


class Repeat(SettingsModel):
    model_config = starts_as(count=2, step=["5mm", "0"])

    around: str | None = Field(
        default=None, title="In a ring", description="This many copies, evenly round a centre."
    )
    at: tuple[Pair | tuple[str, str, str], ...] | None = Field(
        default=None,
        title="At places",
        description="A copy centred on each [x, y] or [x, y, angle].",
    )
    over: str | None = Field(
        default=None,
        title="For each of",
        description='A copy for each row of "cards", of "hands", or of a deck by its name.',
    )
    count: str | None = Field(default=None, title="Copies", description="This many copies.")
    where: Where = Field(default={}, title="Only rows")
    step: Pair = ("0", "0")
    turn: str = "0"
    spread: str | None = Field(
        default=None, description="The degrees of an arc that the copies share equally."
    )
    most: int | None = Field(
        default=None, ge=1, title="At most", description="More copies than this are an error."
    )
    center: Centre = ("50%", "50%")
    split: Literal["down", "across"] | None = None


def is_deck_table(over: str | None) -> bool:
    """Tell whether `over` surely names a deck, so that each copy reads only its own card's row."""
    return over is not None and "{" not in over and not _OTHER_TABLES.fullmatch(slug(over))
