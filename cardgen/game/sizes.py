"""Read card and paper sizes, given by name or by measure."""

from cardgen.core.diagnostics import InputError
from cardgen.core.geometry import Paper
from cardgen.core.shapes import SHAPES
from cardgen.core.shapes.card_shape import CardSize
from cardgen.core.shapes.rectangle import RECTANGLE
from cardgen.core.units import length
from cardgen.host.bundled import LAYOUTS, read_toml

_SMALLEST, _LARGEST = 10, 2000


def card_sizes() -> dict[str, str]:
    """Return the measure of each named card size."""
    return read_toml(LAYOUTS / "sizes.toml")


def paper_sizes() -> dict[str, str]:
    """Return the measure of each named paper."""
    return read_toml(LAYOUTS / "papers.toml")


def card_size(text: str) -> CardSize:
    name = "".join(text.lower().split())
    upright = name.removesuffix(RECTANGLE.turned_suffix)
    for shape in SHAPES:
        usual = upright.removesuffix(shape.turned_suffix)
        measure = card_sizes().get(usual, usual) + upright.removeprefix(usual)
        if sides := shape.parse_size(measure):
            width, height = map(_side_length, sides)
            if name != upright:
                height, width = sorted((width, height))
            # The name goes into file names, where Windows allows no colon.
            return CardSize(name.replace(":", "-"), width, height, shape)
    raise InputError("size-unknown", value=text, name=name, known=card_sizes())


def paper_size(text: str) -> Paper:
    name = "".join(text.lower().split())
    if sides := RECTANGLE.parse_size(paper_sizes().get(name, name)):
        return Paper(name, *sorted(map(_side_length, sides)))
    raise InputError("paper-unknown", value=text, name=name, known=paper_sizes())


def _side_length(text: str) -> float:
    side = round(length(text), 4)
    if not _SMALLEST <= side <= _LARGEST:
        raise InputError("size-out-of-range", value=text, smallest=_SMALLEST, largest=_LARGEST)
    return side
