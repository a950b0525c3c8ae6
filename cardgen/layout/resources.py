"""What is drawn with: a theme's colours, the fonts, the pictures and the game's words."""

import math
from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from cardgen.core import limits
from cardgen.core.colors import BLACK, Color, css_color
from cardgen.core.diagnostics import InputError, locate_errors
from cardgen.core.geometry import Box, Matrix, rotation, translation
from cardgen.core.progress import Progress
from cardgen.core.scene import Gradient, Op, Paint
from cardgen.core.units import length, number
from cardgen.game.art import art_name
from cardgen.game.languages import Translator
from cardgen.game.rows import Row, fill_template, parse_setting, shown_text
from cardgen.game.schema.element_values import GradientSpec, Mask
from cardgen.layout.silhouettes import SilhouetteRenderer
from cardgen.pictures.library import PictureLibrary
from cardgen.text.game_markup import GameMarkup
from cardgen.text.typesetter import TextStyle, Typesetter


class ResolvedTextStyle(NamedTuple):
    """A text element's style. `size` is the one that it is given, before anything shrinks it."""

    style: TextStyle
    size: float
    smallest: float
    has_gradient: bool


class Palette:
    """A theme's colours and gradients, by name."""

    def __init__(self, colors: Mapping[str, str | GradientSpec]) -> None:
        self._named = {name.casefold(): value for name, value in colors.items()}
        self._colors: dict[str, Color] = {}

    def __contains__(self, name: str) -> bool:
        return isinstance(self._named.get(name.casefold()), str)

    def color(self, text: str, depth: int = 0) -> Color:
        """Read a theme's colour, a CSS colour, or mix(a, b, share of b) of any of these."""
        if text not in self._colors:
            self._colors[text] = self._read(text, depth)
        return self._colors[text]

    def _read(self, text: str, depth: int) -> Color:
        value = self._resolve(text)
        if isinstance(value, GradientSpec):
            raise InputError("color-is-gradient", value=text)
        with locate_errors(value, shared=text.strip().casefold() in self._named):
            if depth > limits.NESTING:
                raise InputError("color-mix-circular", value=text)
            return self._parse(value.strip(), depth)

    def _parse(self, value: str, depth: int) -> Color:
        if value.startswith("mix("):
            first, second, share = _mix_arguments(value)
            base, added = self.color(first, depth + 1), self.color(second, depth + 1)
            return base.mixed(added, number(share, 0, 1))
        if value.casefold() in ("none", "transparent"):
            return Color(1, 1, 1, 0)
        try:
            return css_color(value)
        except InputError as error:
            raise InputError(
                "color-not-in-theme", value=value, cause=error.message, known=self._named
            ) from None

    def _resolve(self, value: str | GradientSpec) -> str | GradientSpec:
        """Follow theme colours that name others. In `red = "red"`, the second is the CSS colour."""
        seen = set()
        while isinstance(value, str) and (name := value.strip().casefold()) in self._named:
            if name in seen:
                break
            seen.add(name)
            value = self._named[name]
        return value

    def is_gradient(self, value: str | GradientSpec, row: Row) -> bool:
        if isinstance(value, GradientSpec):
            return True
        name = fill_template(value, row)
        return name not in self._colors and isinstance(self._resolve(name), GradientSpec)

    def paint(self, value: str | GradientSpec, box: Box, row: Row) -> Paint | None:
        """Read a colour or a gradient for a box. `row` fills a layout's own placeholders."""
        if isinstance(value, GradientSpec):
            return _gradient(value, box, row, self.color)
        if isinstance(themed := self._resolve(fill_template(value, row)), GradientSpec):
            with locate_errors(value, shared=True):
                return _gradient(themed, box, None, self.color)
        color = parse_setting(value, row, self.color)
        return color if color.alpha else None

    def mask(self, spec: Mask, box: Box, row: Row) -> Gradient:
        return _gradient(spec, box, row, _opacity)


@dataclass(frozen=True, slots=True, eq=False)
class Resources:
    """All that layouts draw with, in one theme and language.

    `titles` are the placeholders for the game's title and subtitle, which every layout may read.
    `text_styles` remembers the styles of those text elements that are set alike on every card.
    Long work calls `pause` often, but never with a lock held or a shared result half made.
    """

    palette: Palette
    typesetter: Typesetter
    pictures: PictureLibrary
    translator: Translator
    markup: GameMarkup
    titles: Row
    text_styles: dict[Hashable, ResolvedTextStyle] = field(default_factory=dict)
    silhouettes: SilhouetteRenderer = field(default_factory=SilhouetteRenderer)
    pause: Callable[[], None] = lambda: None

    def giving_way(self, progress: Progress) -> "Resources":
        """Return resources whose `pause` is a step of no items, at which `progress` may wait."""

        def pause() -> None:
            list(progress((), "Drawing", 0))

        return replace(self, pause=pause)

    def symbol_of(self, row: Row) -> str:
        """Return the picture in [art] that a card's name, or else its `symbol` cell, names."""
        names = (shown_text(row, column) for column in ("name", "symbol") if column in row)
        return next((art_name(name) for name in names if self.pictures.is_named(name)), "")

    def icon(self, name: str, box: Box, color: Color) -> Op:
        """Draw an inline icon, in the theme's colour of its name or else in that of the text."""
        picture = self.pictures.get(name)
        color = self.palette.color(name) if name in self.palette else color
        color = self.tint_color(name) or color
        return picture.draw(picture.fitted(box), 2 * self.pictures.density, color)

    def tint_color(self, name: str) -> Color | None:
        """Return the colour that [art] tints a picture with, if any."""
        tint = self.pictures.tint_of(name)
        if not isinstance(tint, str):
            return None
        with locate_errors(tint, shared=True):
            return self.palette.color(tint)


def _mix_arguments(mix: str) -> list[str]:
    """Split at the commas that lie in no inner brackets."""
    parts, open_brackets = [""], 0
    for char in mix.removeprefix("mix(").removesuffix(")"):
        open_brackets += (char == "(") - (char == ")")
        if char == "," and not open_brackets:
            parts.append("")
        else:
            parts[-1] += char
    parts = [part.strip() for part in parts]
    if open_brackets or len(parts) != 3 or not all(parts) or not mix.endswith(")"):
        raise InputError("color-mix-invalid", value=mix)
    return parts


def _opacity(text: str) -> Color:
    try:
        return BLACK._replace(alpha=number(text, 0, 1))
    except InputError as error:
        raise InputError("mask-stop-invalid", value=text, cause=error.message) from None


def _gradient(
    spec: GradientSpec, box: Box, row: Row | None, read: Callable[[str], Color]
) -> Gradient:
    stops: list[tuple[float, Color]] = []
    for index, stop in enumerate(spec.stops):
        at, name = (str(index / (len(spec.stops) - 1)), stop) if isinstance(stop, str) else stop
        lowest = stops[-1][0] if stops else 0
        stops.append((parse_setting(at, row, number, lowest, 1), parse_setting(name, row, read)))
    (start, first), (end, last) = stops[0], stops[-1]
    stops = [(0, first)] * (start > 0) + stops + [(1, last)] * (end < 1)
    place = _radial if spec.type == "radial" else _linear
    return Gradient(spec.type == "radial", tuple(_faded(stops)), place(spec, box, row))


def _faded(stops: list[tuple[float, Color]]) -> Iterator[tuple[float, Color]]:
    """Give a clear stop each neighbour's colour, so that black does not fade out through grey."""
    for index, (at, color) in enumerate(stops):
        beside = (*stops[max(index - 1, 0) : index], *stops[index + 1 : index + 2])
        yield from [(at, color)] if color.alpha else ((at, c._replace(alpha=0)) for _, c in beside)


def _linear(spec: GradientSpec, box: Box, row: Row | None) -> Matrix:
    """Place a gradient through the centre of a box, just long enough to reach the corners."""
    angle = parse_setting(spec.angle, row, number)
    cos, sin = abs(math.cos(math.radians(angle))), abs(math.sin(math.radians(angle)))
    span = max(box.width * cos + box.height * sin, 0.01)
    return (
        Matrix(span, 0, 0, span, -span / 2, 0).then(rotation(angle)).then(translation(*box.centre))
    )


def _radial(spec: GradientSpec, box: Box, row: Row | None) -> Matrix:
    across, down = (max(parse_setting(spec.radius, row, length, side), 0.01) for side in box.size)
    x, y = (
        parse_setting(at, row, length, side) for at, side in zip(spec.center, box.size, strict=True)
    )
    return Matrix(across, 0, 0, down, box.x + x, box.y + y)
