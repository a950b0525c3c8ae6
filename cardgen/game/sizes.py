"""Card and paper sizes, by name or by measure."""

import re

from cardgen.game.bundled import LAYOUTS, table
from cardgen.geometry import CardSize, Paper
from cardgen.problems import Fault, suggest
from cardgen.units import length

_NUMBER = r"([0-9]+(?:\.[0-9]+)?)"
_UNIT = "(mm|cm|in|pt)"
_OBLONG = re.compile(f"{_NUMBER}{_UNIT}?[x×]{_NUMBER}{_UNIT}")
_ROUND = re.compile(f"round[:-]{_NUMBER}{_UNIT}")
_SMALLEST, _LARGEST = 10, 2000


def card_sizes() -> dict[str, str]:
    return table(LAYOUTS / "sizes.toml")


def papers() -> dict[str, str]:
    return table(LAYOUTS / "papers.toml")


def card_size(text: str) -> CardSize:
    name = "".join(text.lower().split())
    measure = card_sizes().get(name, name)
    if circle := _ROUND.fullmatch(measure):
        across = _side(circle[1] + circle[2])
        # The name goes into file names, where Windows allows no colon.
        return CardSize(name.replace(":", "-"), across, across, round=True)
    if sides := _sides(measure):
        return CardSize(name, *sides)
    remedy = f"{suggest(name, card_sizes())} Or measure it: 60x90mm, round:70mm."
    raise Fault(f'"{text}" is not a card size', remedy)


def paper(text: str) -> Paper:
    name = "".join(text.lower().split())
    if sides := _sides(papers().get(name, name)):
        return Paper(name, min(sides), max(sides))
    remedy = f"{suggest(name, papers())} Or measure it: 200x300mm."
    raise Fault(f'"{text}" is not a paper size', remedy)


def _sides(measure: str) -> tuple[float, float] | None:
    found = _OBLONG.fullmatch(measure)
    if not found:
        return None
    return _side(found[1] + (found[2] or found[4])), _side(found[3] + found[4])


def _side(text: str) -> float:
    side = round(length(text), 4)
    if not _SMALLEST <= side <= _LARGEST:
        raise Fault(f"a side of {text} is out of range", f"Use {_SMALLEST} to {_LARGEST} mm.")
    return side
