"""Card and paper sizes, by name or by measure."""

from cardgen.core.diagnostics import worded_error
from cardgen.core.geometry import Paper
from cardgen.core.phrases import suggest
from cardgen.core.shapes import SHAPES
from cardgen.core.shapes.card_shape import CardSize
from cardgen.core.shapes.rectangle import RECTANGLE
from cardgen.core.units import length
from cardgen.host.bundled import LAYOUTS, table

_SMALLEST, _LARGEST = 10, 2000
_LANDSCAPE = "-landscape"


def card_sizes() -> dict[str, str]:
    return table(LAYOUTS / "sizes.toml")


def papers() -> dict[str, str]:
    return table(LAYOUTS / "papers.toml")


def card_size(text: str) -> CardSize:
    name = "".join(text.lower().split())
    upright = name.removesuffix(_LANDSCAPE)
    measure = card_sizes().get(upright, upright)
    for shape in SHAPES:
        if sides := shape.sides_in(measure):
            width, height = map(_side, sides)
            if name != upright:
                height, width = sorted((width, height))
            # The name goes into file names, where Windows allows no colon.
            return CardSize(name.replace(":", "-"), width, height, shape)
    remedy = f"{suggest(name, card_sizes())} Or measure it: 60x90mm, round:70mm, hex:50mm."
    raise worded_error(f'"{text}" is not a card size', remedy)


def paper(text: str) -> Paper:
    name = "".join(text.lower().split())
    if sides := RECTANGLE.sides_in(papers().get(name, name)):
        return Paper(name, *sorted(map(_side, sides)))
    remedy = f"{suggest(name, papers())} Or measure it: 200x300mm."
    raise worded_error(f'"{text}" is not a paper size', remedy)


def _side(text: str) -> float:
    side = round(length(text), 4)
    if not _SMALLEST <= side <= _LARGEST:
        raise worded_error(
            f"a side of {text} is out of range", f"Use {_SMALLEST} to {_LARGEST} mm."
        )
    return side
