"""The rulesheet's figures: examples, rows of real cards, and the author's own pictures."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from cardgen.colors import Color
from cardgen.game.model import Card
from cardgen.geometry import Box, shift, zoom
from cardgen.pictures.picture import Picture
from cardgen.problems import Fault, Problem
from cardgen.proof.card_row_and_fan import ShownSide, row_of
from cardgen.proof.draw_and_check import Proof
from cardgen.proof.drawn_deck import DrawnDeck
from cardgen.rulesheet.blocks import Figure
from cardgen.rulesheet.card_symbols import USUAL_SIZE, CardSymbols
from cardgen.scene import Group, Scene
from cardgen.units import INCH, length

_WIDEST, _TALLEST = 130.0, 110.0


class Examples:
    """The cards in an example: captioned symbols if `[rulesheet] symbol` is set, or else pictures.

    `width` is that of a card's picture, and `size` that of a symbol.
    """

    def __init__(self, proof: Proof) -> None:
        self._proof = proof

    @cached_property
    def _symbols(self) -> CardSymbols | None:
        layout = self._proof.game.rulesheet.symbol
        return CardSymbols(self._proof, layout) if layout else None

    @property
    def are_symbols(self) -> bool:
        return self._symbols is not None

    @property
    def problems(self) -> list[Problem]:
        return self._symbols.problems if self._symbols else []

    def row(self, cards: Sequence[Card], width: float, size: float = USUAL_SIZE) -> Figure:
        if not self._symbols:
            return self._pictures(cards, width)
        return _named(self._symbols.row([cards], (), size, bracket=False), cards)

    def grouped(
        self,
        groups: Sequence[Sequence[Card]],
        width: float,
        size: float,
        spare: Sequence[Card] = (),
    ) -> Figure:
        """Symbols are bracketed into their groups, with any `spare` ones after them."""
        cards = [card for group in (*groups, spare) for card in group]
        if not self._symbols:
            return self._pictures(cards, width)
        return _named(self._symbols.row(groups, spare, size, bracket=True), cards)

    def _pictures(self, cards: Sequence[Card], width: float) -> Figure:
        decks = self._proof.decks
        return side_row([front_of(decks, card) for card in cards], width)


def _named(scene: Scene, cards: Sequence[Card]) -> Figure:
    return Figure(scene, ", ".join(card.name for card in cards), sized=True)


def front_of(decks: Mapping[str, DrawnDeck], card: Card) -> ShownSide:
    return ShownSide(decks[card.deck], decks[card.deck].fronts[card], card.name)


def side_row(sides: Sequence[ShownSide], width: float) -> Figure:
    return Figure(row_of(sides, width), ", ".join(side.reads for side in sides))


def side_rows(rows: Sequence[Sequence[ShownSide]], width: float, centred: bool) -> list[Figure]:
    """The figures are all as wide, so that a narrow column shrinks them alike."""
    widths = [max(side.drawn.size.width for side in row) for row in rows]
    scale = width / max(widths)
    figures = [side_row(row, scale * own) for row, own in zip(rows, widths, strict=True)]
    full = max(figure.scene.width for figure in figures)
    return [Figure(_widened(figure.scene, full, centred), figure.alt) for figure in figures]


def _widened(scene: Scene, width: float, centred: bool) -> Scene:
    left = (width - scene.width) / 2 if centred else 0
    return Scene(width, scene.height, (Group(scene.ops, shift(left, 0)),))


def picture(art: Picture, alt: str, title: str, density: float, ink: Color) -> Figure:
    """A title such as "40mm" sets the width. Otherwise a raster is shown at 200 dpi."""
    stated = stated_width(title)
    width = stated or (art.width / 200 * INCH if art.raster else 50)
    scale = min(width / art.width, _WIDEST / art.width, _TALLEST / art.height)
    box = Box(0, 0, art.width * scale, art.height * scale)
    op = art.draw(box, density, ink)
    return Figure(Scene(box.width, box.height, (op,)), alt, sized=stated is not None)


def positive_length(text: str) -> float:
    if length(text) < 1:
        raise Fault(f'"{text}" is too small for a figure', "Make it 1mm or more.")
    return length(text)


def stated_width(title: str) -> float | None:
    try:
        return max(length(title), 1)
    except Fault:
        return None


def no_wider(figure: Figure, width: float) -> Figure:
    scene, scale = figure.scene, min(1, width / figure.scene.width)
    smaller = Scene(scene.width * scale, scene.height * scale, (Group(scene.ops, zoom(scale)),))
    return Figure(smaller, figure.alt)
