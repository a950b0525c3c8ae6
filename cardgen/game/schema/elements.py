"""The models of a layout's elements. Values stay text until a card fills their placeholders."""

from typing import TYPE_CHECKING, Annotated, Literal

from pydantic import Field

from cardgen.game.schema.base_model import Settings, Where

Pair = tuple[str, str]
ViewBox = tuple[float, float, Annotated[float, Field(ge=1e-3)], Annotated[float, Field(ge=1e-3)]]


class GradientSpec(Settings):
    type: Literal["linear", "radial"] = "linear"
    stops: tuple[str | Pair, ...] = Field(
        min_length=2, max_length=64, description="Colours, or [position, colour] pairs."
    )
    angle: str = Field(default="90", description="Linear: 0 runs to the right, 90 down.")
    center: Pair = Field(default=("50%", "50%"), description="Radial: where it starts.")
    radius: str = Field(default="50%", description="Radial: where it ends.")


class Mask(GradientSpec):
    """A gradient of opacity."""

    stops: tuple[str | Pair, ...] = Field(
        default=("1", "0"),
        min_length=2,
        max_length=64,
        description="Opacities from 0 to 1, or [position, opacity] pairs.",
    )


class Shadow(Settings):
    color: str = "#00000080"
    offset: Pair = ("0.3mm", "0.3mm")
    blur: str = Field(default="0", description="How far its edge fades to either side.")


class TextOutline(Settings):
    color: str = "black"
    width: str = Field(default="0.25mm", description="How far it reaches outside the letters.")


class CentredBox(Settings):
    size: str | Pair
    center: Pair = ("50%", "50%")


class InsetBox(Settings):
    inset: str


BoxSpec = Literal["trim", "bleed", "safe"] | tuple[str, str, str, str] | CentredBox | InsetBox


class Clip(Settings):
    radius: str = "0"
    d: str | None = None
    view: ViewBox | None = None


class Repeat(Settings):
    around: str | None = Field(default=None, description="This many copies, evenly round a centre.")
    at: tuple[Pair | tuple[str, str, str], ...] | None = Field(
        default=None, description="A copy centred on each [x, y] or [x, y, angle]."
    )
    over: str | None = Field(default=None, description='A copy for each row of "cards" or "hands".')
    count: str | None = Field(default=None, description="This many copies.")
    where: Where = {}
    step: Pair = ("0", "0")
    turn: str = "0"
    spread: str | None = Field(
        default=None, description="The degrees of an arc that the copies share equally."
    )
    most: int | None = Field(default=None, ge=1, description="More copies than this are an error.")
    center: Pair = ("50%", "50%")
    split: Literal["down", "across"] | None = None


class ElementSpec(Settings):
    if TYPE_CHECKING:  # Each kind declares its own.
        type: str

    box: BoxSpec | None = Field(
        default=None,
        description='[x, y, width, height], "trim", "bleed", "safe", {inset} or {size, center}.',
    )
    rotate: str = Field(default="0", description="Degrees clockwise about the box's centre.")
    opacity: str = Field(default="1", description="From 0 to 1.")
    clip: bool | Literal["circle", "hexagon"] | Clip = False
    when: bool | str | Where = Field(default=True, description="Draw it only on these cards.")
    unless: bool | str | Where = Field(default=False, description="Leave it off these cards.")
    repeat: Repeat | None = None
    shadow: Shadow | None = Field(
        default=None, description='Such as { color = "grey", blur = "1mm" }.'
    )
    mask: Mask | None = Field(default=None, description="Such as { stops = [1, 0] }.")
    grow: bool = Field(default=False, description="In a stack: take the room that is left over.")
    may_be_covered: bool = Field(
        default=False, description="Its text is meant to lie under later elements."
    )
    before: str | None = Field(default=None, description="The element that it comes just before.")
    after: str | None = Field(default=None, description="The element that it comes just after.")


class FigureSpec(ElementSpec):
    fill: str | GradientSpec = "none"
    stroke: str = "none"
    stroke_width: str = "0.75pt"
    dash: tuple[str, ...] = ()
    cap: Literal["butt", "round", "square"] = "butt"
    join: Literal["miter", "round", "bevel"] = "miter"


class RectSpec(FigureSpec):
    type: Literal["rect"]
    radius: str = "0"


class CircleSpec(FigureSpec):
    type: Literal["circle"]


class HexagonSpec(FigureSpec):
    type: Literal["hexagon"]


class LineSpec(FigureSpec):
    type: Literal["line"]
    stroke: str = "black"
    points: tuple[Pair, ...] = Field(default=(("0", "0"), ("100%", "100%")), min_length=2)


class PathSpec(FigureSpec):
    type: Literal["path"]
    d: str = Field(description="SVG path data.")
    view: ViewBox | None = Field(
        default=None, description="The part of the path's plane that fills the box."
    )
    even_odd: bool = False


class ImageSpec(ElementSpec):
    type: Literal["image"]
    src: str = Field(description="A file in the game folder, or a name from [art].")
    optional: bool = Field(
        default=False, description="Draw nothing if `src` is blank, or a name that nothing gives."
    )
    fit: Literal["contain", "cover", "stretch", "card"] = "contain"
    focus: Pair = Field(
        default=("50%", "50%"), description="The point of the picture to keep in view."
    )
    zoom: str = Field(default="1", description="How many times larger than it would be.")
    pan: Pair = Field(default=("0", "0"), description="How far to move it, right and down.")
    tint: str | None = Field(default=None, description="A colour for a one-colour picture.")
    keep_colors: bool = Field(
        default=False, description="Tint only a picture that is black, grey or white."
    )
    color: str = Field(default="black", description="What currentColor means in an SVG.")
    symbol_only: bool = Field(
        default=False, description="Skip a picture that ignores `color`: for a symbol's shadow."
    )
    bleed: str | None = Field(
        default=None, description='With fit = "card": the bleed in the picture.'
    )


class ReplacedSide(ImageSpec):
    """A whole side from --art, which no layout can define. It is cropped if it does not fit."""


class TextSpec(ElementSpec):
    type: Literal["text"]
    text: str
    font: str = Field(default="body", description="A theme font, a bundled family or a font file.")
    size: str = "9pt"
    min_size: str | None = Field(default=None, description="How far it may shrink to fit.")
    color: str | GradientSpec = "black"
    outline: TextOutline | None = Field(
        default=None, description='Such as { color = "black", width = "0.3mm" }.'
    )
    align: Literal["start", "end", "left", "center", "right", "justify"] = "start"
    valign: Literal["top", "middle", "bottom"] = "top"
    bold: bool = False
    italic: bool = False
    uppercase: bool = False
    line_height: str = "1.2"
    paragraph_gap: str = Field(default="0", description="Extra space at each typed line end.")
    bullets: bool | str = Field(
        default=False, description='Set lines that start with "- " as a list, with this mark.'
    )
    tracking: str = Field(default="0", description="Extra space between letters, in ems.")
    features: tuple[str, ...] = Field(default=(), description='OpenType features, such as "lnum".')
    markup: bool = Field(
        default=False, description="Read markup in cells too, and apply the keywords."
    )
    arc: Literal["top", "bottom"] | None = None
    sweep: str = Field(default="180", description="The most degrees that an arc may take.")


class GroupSpec(ElementSpec):
    type: Literal["group"]
    use: str | None = Field(default=None, description="Another layout, drawn inside this box.")
    parameters: dict[str, Annotated[bool, Field(strict=True)] | str] = Field(
        default={}, description="Values for the {placeholders} inside it."
    )
    stack: Literal["down", "across"] | None = Field(
        default=None, description="The way in which its children follow one another."
    )
    gap: str = "0"
    align: Literal["left", "center", "right", "spread"] | None = None
    valign: Literal["top", "middle", "bottom", "spread"] | None = None
    padding: str | Pair = Field(default="0", description="All round, or [across, down].")
    hug: bool | Literal["width", "height"] = Field(
        default=False, description="Be no larger than what it holds."
    )
    fill: str | GradientSpec = "none"
    stroke: str = "none"
    stroke_width: str = "0.75pt"
    radius: str = "0"

    @property
    def is_panel(self) -> bool:
        return self.fill != "none" or self.stroke != "none"


ELEMENTS: dict[str, type[ElementSpec]] = {
    "rect": RectSpec,
    "circle": CircleSpec,
    "hexagon": HexagonSpec,
    "line": LineSpec,
    "path": PathSpec,
    "image": ImageSpec,
    "text": TextSpec,
    "group": GroupSpec,
}
# A group's child may share its name with any other setting, and is then known by its `type`.
NEVER_CHILDREN = ("type", "box", "rotate", "opacity", "clip", "when", "unless", "repeat", "use")
