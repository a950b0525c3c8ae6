"""The rulesheet's figures: rows of real cards, and the author's own pictures."""

from collections.abc import Iterable, Mapping, Sequence

from cardgen.colors import Color
from cardgen.game.model import Card
from cardgen.geometry import Box, zoom
from cardgen.pictures.picture import Picture
from cardgen.problems import Fault
from cardgen.proof.card_row_and_fan import ShownSide, row_of
from cardgen.proof.drawn_deck import DrawnDeck
from cardgen.rulesheet.blocks import Figure
from cardgen.scene import Group, Scene
from cardgen.units import INCH, length

_WIDEST, _TALLEST = 130.0, 110.0


def card_row(decks: Mapping[str, DrawnDeck], cards: Iterable[Card], width: float) -> Figure:
    return side_row([front_of(decks, card) for card in cards], width)


def front_of(decks: Mapping[str, DrawnDeck], card: Card) -> ShownSide:
    return ShownSide(decks[card.deck], decks[card.deck].fronts[card], card.name)


def side_row(sides: Sequence[ShownSide], width: float) -> Figure:
    return Figure(row_of(sides, width), ", ".join(side.reads for side in sides))


def picture(art: Picture, alt: str, title: str, density: float, ink: Color) -> Figure:
    """A title such as "40mm" sets the width. Otherwise a raster is shown at 200 dpi."""
    stated = stated_width(title)
    width = stated or (art.width / 200 * INCH if art.raster else 50)
    scale = min(width / art.width, _WIDEST / art.width, _TALLEST / art.height)
    box = Box(0, 0, art.width * scale, art.height * scale)
    op = art.draw(box, density, ink)
    return Figure(Scene(box.width, box.height, (op,)), alt, sized=stated is not None)


def stated_width(title: str) -> float | None:
    try:
        return max(length(title), 1)
    except Fault:
        return None


def no_wider(figure: Figure, width: float) -> Figure:
    scene, scale = figure.scene, min(1, width / figure.scene.width)
    smaller = Scene(scene.width * scale, scene.height * scale, (Group(scene.ops, zoom(scale)),))
    return Figure(smaller, figure.alt)
