"""Pictures for the rulesheet, made from the real cards."""

from collections.abc import Sequence

from cardgen.game.model import Card
from cardgen.geometry import Box, shift, turn, zoom
from cardgen.layout.materials import Kit
from cardgen.pictures.picture import Picture
from cardgen.problems import Fault
from cardgen.proof.drawn_deck import Deck, spread
from cardgen.rulesheet.blocks import Figure
from cardgen.scene import Group, Scene
from cardgen.units import INCH, length

_EDGE = 0.1
_WIDEST, _TALLEST = 130.0, 110.0


def card_row(deck: Deck, cards: Sequence[Card | None], width: float) -> Figure:
    """Side by side, each `width` wide. None stands for a back."""
    back, pitch = next(iter(deck.backs.values())), width * 1.06
    names = [card.name if card else "a back" for card in cards]
    ops = tuple(
        deck.picture(deck.fronts[card] if card else back, _EDGE + n * pitch, _EDGE, width, names[n])
        for n, card in enumerate(cards)
    )
    across = max(len(cards) - 1, 0) * pitch + width
    return Figure(
        Scene(across + 2 * _EDGE, deck.height_for(width) + 2 * _EDGE, ops), ", ".join(names)
    )


def fan(deck: Deck, cards: Sequence[Card], faces: int = 4) -> Figure:
    """A back and a few faces from all through the deck, held as a hand."""
    chosen = spread(cards, faces)
    sides = [deck.backs[cards[0]], *(deck.fronts[card] for card in chosen)]
    width = min(24, 25 / deck.height_for(1))
    box = Box(-width / 2, 0, width, deck.height_for(width))
    turns = [turn((n - len(chosen) / 2) * 9, (0, 85)) for n in range(len(sides))]
    ops = tuple(
        Group((deck.picture(side, *box[:3]),), matrix)
        for side, matrix in zip(sides, turns, strict=True)
    )
    bounds = Box.around(m.apply(corner) for m in turns for corner in box.corners).grown(_EDGE)
    held = Group(ops, shift(-bounds.x, -bounds.y), reads=" ")
    return Figure(Scene(bounds.width, bounds.height, (held,)), "Some of the cards")


def picture(kit: Kit, art: Picture, alt: str, title: str) -> Figure:
    """A title such as "40mm" sets the width. Otherwise a raster is shown at 200 dpi."""
    stated = stated_width(title)
    width = stated or (art.width / 200 * INCH if art.raster else 50)
    scale = min(width / art.width, _WIDEST / art.width, _TALLEST / art.height)
    box = Box(0, 0, art.width * scale, art.height * scale)
    op = art.draw(box, kit.density, kit.palette.color("ink"))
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
