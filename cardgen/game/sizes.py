"""Card and paper sizes, by name or by measure."""

import os
import re
import sys
from collections.abc import Iterable

from cardgen.card_shapes import SHAPES
from cardgen.card_shapes.card_shape import CardSize
from cardgen.card_shapes.rectangle import RECTANGLE
from cardgen.geometry import Paper
from cardgen.problems import Fault, suggest, wrong_call
from cardgen.source.bundled import LAYOUTS, table
from cardgen.units import length

_LETTER_REGIONS = re.compile("US|CA|MX|PR|PH|BZ|CL|CO|CR|DO|GT|NI|PA|SV|VE")
_SMALLEST, _LARGEST = 10, 2000


def card_sizes() -> dict[str, str]:
    return table(LAYOUTS / "sizes.toml")


def papers() -> dict[str, str]:
    return table(LAYOUTS / "papers.toml")


def card_size(text: str) -> CardSize:
    name = "".join(text.lower().split())
    measure = card_sizes().get(name, name)
    for shape in SHAPES:
        if sides := shape.sides_in(measure):
            width, height = map(_side, sides)
            # The name goes into file names, where Windows allows no colon.
            return CardSize(name.replace(":", "-"), width, height, shape)
    remedy = f"{suggest(name, card_sizes())} Or measure it: 60x90mm, round:70mm."
    raise Fault(f'"{text}" is not a card size', remedy)


def paper(text: str) -> Paper:
    name = "".join(text.lower().split())
    if sides := RECTANGLE.sides_in(papers().get(name, name)):
        return Paper(name, *sorted(map(_side, sides)))
    remedy = f"{suggest(name, papers())} Or measure it: 200x300mm."
    raise Fault(f'"{text}" is not a paper size', remedy)


def _side(text: str) -> float:
    side = round(length(text), 4)
    if not _SMALLEST <= side <= _LARGEST:
        raise Fault(f"a side of {text} is out of range", f"Use {_SMALLEST} to {_LARGEST} mm.")
    return side


def chosen_sizes(names: Iterable[str]) -> list[CardSize]:
    """Sizes that a caller asks for, where a wrong one is no fault of the game."""
    with wrong_call():
        return [card_size(name) for name in ([names] if isinstance(names, str) else names)]


def chosen_paper(name: str | None) -> Paper:
    with wrong_call():
        return paper(name or ("letter" if _LETTER_REGIONS.match(_region()) else "a4"))


def _region() -> str:
    name = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_PAPER", "LANG"))), "")
    if not name and sys.platform == "win32":
        import ctypes

        buffer = ctypes.create_unicode_buffer(85)
        ctypes.windll.kernel32.GetUserDefaultLocaleName(buffer, len(buffer))
        name = buffer.value
    found = re.search(r"[_-]([A-Z]{2})\b", name)
    return found[1] if found else ""
