"""A theme's colours and gradients."""

import math
from collections.abc import Callable, Iterator, Mapping

from cardgen.core import limits
from cardgen.core.colors import BLACK, Color, css_color
from cardgen.core.diagnostics import InputError, locate_errors, worded_error
from cardgen.core.geometry import Box, Matrix, shift, turn
from cardgen.core.phrases import suggest
from cardgen.core.scene import Gradient, Paint
from cardgen.core.units import length, number
from cardgen.game.rows import Row, fill, read_value
from cardgen.game.schema.elements import GradientSpec, Mask


class Palette:
    def __init__(self, colors: Mapping[str, str | GradientSpec]) -> None:
        self._named = {name.casefold(): value for name, value in colors.items()}
        self._known: dict[str, Color] = {}

    def __contains__(self, name: str) -> bool:
        return isinstance(self._named.get(name.casefold()), str)

    def color(self, text: str, depth: int = 0) -> Color:
        """A theme's colour, a CSS colour, or mix(a, b, share of b) of any of these."""
        if text not in self._known:
            self._known[text] = self._read(text, depth)
        return self._known[text]

    def _read(self, text: str, depth: int) -> Color:
        value = self._followed(text)
        if isinstance(value, GradientSpec):
            cause = f'"{text}" is a gradient, which only a fill or a text can take'
            raise worded_error(cause, "Use a colour here.")
        with locate_errors(value, shared=text.strip().casefold() in self._named):
            if depth > limits.NESTING:
                cause = f'the colour "{text}" is mixed from itself, or too many times over'
                raise worded_error(cause, "Give it a value of its own.")
            return self._written_out(value.strip(), depth)

    def _written_out(self, value: str, depth: int) -> Color:
        if value.startswith("mix("):
            first, second, share = _mix_arguments(value)
            base, added = self.color(first, depth + 1), self.color(second, depth + 1)
            return base.mixed(added, number(share, 0, 1))
        if value.casefold() in ("none", "transparent"):
            return Color(1, 1, 1, 0)
        try:
            return css_color(value)
        except InputError as fault:
            remedy = f"{fault.message.remedy()} Or add it to the theme's `colors`."
            raise worded_error(
                fault.message.text(), f"{remedy} {suggest(value, self._named)}"
            ) from None

    def _followed(self, value: str | GradientSpec) -> str | GradientSpec:
        """One theme colour may name another. In `red = "red"`, the second is the CSS colour."""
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
        name = fill(value, row)
        return name not in self._known and isinstance(self._followed(name), GradientSpec)

    def paint(self, value: str | GradientSpec, box: Box, row: Row) -> Paint | None:
        """`row` fills the placeholders of a value that is written in the layout."""
        if isinstance(value, GradientSpec):
            return _gradient(value, box, row, self.color)
        if isinstance(themed := self._followed(fill(value, row)), GradientSpec):
            with locate_errors(value, shared=True):
                return _gradient(themed, box, None, self.color)
        color = read_value(value, row, self.color)
        return color if color.alpha else None

    def mask(self, spec: Mask, box: Box, row: Row) -> Gradient:
        return _gradient(spec, box, row, _opacity)


def _mix_arguments(mix: str) -> list[str]:
    """Split at the commas that lie in no inner brackets."""
    parts, open_brackets = [""], 0
    for letter in mix.removeprefix("mix(").removesuffix(")"):
        open_brackets += (letter == "(") - (letter == ")")
        if letter == "," and not open_brackets:
            parts.append("")
        else:
            parts[-1] += letter
    parts = [part.strip() for part in parts]
    if open_brackets or len(parts) != 3 or not all(parts) or not mix.endswith(")"):
        raise worded_error(f'"{mix}" is not a colour', 'Write it like "mix(navy, white, 20%)".')
    return parts


def _opacity(text: str) -> Color:
    try:
        return BLACK._replace(alpha=number(text, 0, 1))
    except InputError as fault:
        raise worded_error(
            fault.message.text(), "A mask's stops are opacities: 1 shows, and 0 hides."
        ) from None


def _gradient(
    spec: GradientSpec, box: Box, row: Row | None, read: Callable[[str], Color]
) -> Gradient:
    stops: list[tuple[float, Color]] = []
    for index, stop in enumerate(spec.stops):
        at, name = (str(index / (len(spec.stops) - 1)), stop) if isinstance(stop, str) else stop
        lowest = stops[-1][0] if stops else 0
        stops.append((read_value(at, row, number, lowest, 1), read_value(name, row, read)))
    (start, first), (end, last) = stops[0], stops[-1]
    stops = [(0, first)] * (start > 0) + stops + [(1, last)] * (end < 1)
    place = _radial if spec.type == "radial" else _linear
    return Gradient(spec.type == "radial", tuple(_faded(stops)), place(spec, box, row))


def _faded(stops: list[tuple[float, Color]]) -> Iterator[tuple[float, Color]]:
    """A clear stop takes each neighbour's colour, so that black does not fade out through grey."""
    for index, (at, color) in enumerate(stops):
        beside = (*stops[max(index - 1, 0) : index], *stops[index + 1 : index + 2])
        yield from [(at, color)] if color.alpha else ((at, c._replace(alpha=0)) for _, c in beside)


def _linear(spec: GradientSpec, box: Box, row: Row | None) -> Matrix:
    """Through the centre, and just long enough to reach the corners."""
    angle = read_value(spec.angle, row, number)
    cos, sin = abs(math.cos(math.radians(angle))), abs(math.sin(math.radians(angle)))
    span = max(box.width * cos + box.height * sin, 0.01)
    return Matrix(span, 0, 0, span, -span / 2, 0).then(turn(angle)).then(shift(*box.centre))


def _radial(spec: GradientSpec, box: Box, row: Row | None) -> Matrix:
    across, down = (max(read_value(spec.radius, row, length, side), 0.01) for side in box.size)
    x, y = (
        read_value(at, row, length, side) for at, side in zip(spec.center, box.size, strict=True)
    )
    return Matrix(across, 0, 0, down, box.x + x, box.y + y)
