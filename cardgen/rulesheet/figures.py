"""The rulesheet's figures: examples, rows of real cards, and the author's own pictures."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property

from cardgen.core.colors import Color
from cardgen.core.diagnostics import Diagnostic, InputError, worded_error
from cardgen.core.geometry import Box, shift, zoom
from cardgen.core.scene import Group, Scene
from cardgen.core.units import INCH, length
from cardgen.game.model import Card
from cardgen.pictures.picture import Picture
from cardgen.proof.card_pictures import ShownSide, row_of
from cardgen.proof.drawn_deck import DrawnDeck
from cardgen.proof.proof import Proof
from cardgen.rulesheet.attributes import PIXEL, Size
from cardgen.rulesheet.blocks import Figure
from cardgen.rulesheet.card_symbols import USUAL_SIZE, CardSymbols
from cardgen.rulesheet.card_text import CardText

_WIDEST, _TALLEST = 130.0, 110.0
# Pictures wrap as they do on a web page of this width, and have this much between them.
_WEB_PAGE, _BETWEEN = 830 * PIXEL, 1.5
# A picture that takes a share of its room is drawn for a page's whole width.
_WIDEST_ROOM = 190.0


class Examples:
    """The cards in an example: captioned symbols if `[rulesheet] symbol` is set, or else pictures.

    `width` is that of a card's picture, and `size` that of a symbol.
    """

    def __init__(self, proof: Proof, text: CardText, right_to_left: bool) -> None:
        self._proof, self._text, self._right_to_left = proof, text, right_to_left

    @cached_property
    def _symbols(self) -> CardSymbols | None:
        layout = self._proof.game.rulesheet.symbol
        return CardSymbols(self._proof, layout, self._text, self._right_to_left) if layout else None

    @property
    def are_symbols(self) -> bool:
        return self._symbols is not None

    @property
    def diagnostics(self) -> list[Diagnostic]:
        return self._symbols.diagnostics if self._symbols else []

    def row(self, cards: Sequence[Card], width: float, size: float = USUAL_SIZE) -> Figure:
        if not self._symbols:
            return self._pictures(cards, width)
        return self._named(self._symbols.row([cards], (), size, bracket=False), cards)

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
        return self._named(self._symbols.row(groups, spare, size, bracket=True), cards)

    def _pictures(self, cards: Sequence[Card], width: float) -> Figure:
        decks = self._proof.decks
        sides = [front_of(decks, card, self._text) for card in cards]
        return side_row(sides, width, self._right_to_left)

    def _named(self, scene: Scene, cards: Sequence[Card]) -> Figure:
        return Figure(scene, ", ".join(map(self._text.plain_name, cards)), sized=True)


def front_of(decks: Mapping[str, DrawnDeck], card: Card, text: CardText) -> ShownSide:
    return ShownSide(decks[card.deck], decks[card.deck].fronts[card], text.plain_name(card))


def side_row(sides: Sequence[ShownSide], width: float, right_to_left: bool) -> Figure:
    row = row_of(sides[::-1] if right_to_left else sides, width)
    return Figure(row, ", ".join(side.reads for side in sides))


def side_rows(
    rows: Sequence[Sequence[ShownSide]], width: float, centred: bool, right_to_left: bool
) -> list[Figure]:
    widths = [max(side.drawn.size.width for side in row) for row in rows]
    scale = width / max(widths)
    pairs = zip(rows, widths, strict=True)
    figures = [side_row(row, scale * own, right_to_left) for row, own in pairs]
    return _equally_wide(figures, 0.5 if centred else float(right_to_left))


def _equally_wide(figures: Sequence[Figure], share_before: float) -> list[Figure]:
    """Pad figures to one width, so that a narrow column shrinks them alike."""
    full = max(figure.scene.width for figure in figures)

    def widened(scene: Scene) -> Scene:
        left = (full - scene.width) * share_before
        return Scene(full, scene.height, (Group(scene.ops, shift(left, 0)),))

    return [replace(figure, scene=widened(figure.scene)) for figure in figures]


def picture(art: Picture, alt: str, size: Size, density: float, ink: Color) -> Figure:
    """With no `size`, a raster is shown at 200 dpi, and a PDF's page as large as it is."""
    usual = art.width / 200 * INCH if art.raster else 50
    usual = art.physical_size[0] if art.physical_size else usual
    width = size.share * _WIDEST_ROOM or size.length or usual
    widest, tallest = (_WIDEST_ROOM, 2 * _TALLEST) if size.share else (_WIDEST, _TALLEST)
    scale = min(width / art.width, widest / art.width, tallest / art.height)
    box = Box(0, 0, art.width * scale, art.height * scale)
    scene = Scene(box.width, box.height, (art.draw(box, density, ink),))
    return Figure(scene, alt, sized=any(size), is_picture=True, share=size.share or None)


def in_rows(pictures: Sequence[Figure], right_to_left: bool) -> list[Figure]:
    """Set pictures side by side, as many to a row as a web page would."""
    rows: list[list[Figure]] = []
    for each in pictures:
        if not rows or sum(map(_width_on_the_web, (*rows[-1], each))) > _WEB_PAGE + 1e-6:
            rows.append([])
        rows[-1].append(each)
    if len(rows) == len(pictures):
        return list(pictures)
    joined = _equally_wide([_side_by_side(row, right_to_left) for row in rows], 0.5)
    if not all(each.share for each in pictures):
        return joined
    share = max(sum(each.share or 0 for each in row) for row in rows)
    return [replace(row, share=share) for row in joined]


def _width_on_the_web(figure: Figure) -> float:
    return figure.share * _WEB_PAGE if figure.share else figure.scene.width


def _side_by_side(row: Sequence[Figure], right_to_left: bool) -> Figure:
    height, x, ops = max(each.scene.height for each in row), 0.0, []
    for each in reversed(row) if right_to_left else row:
        ops.append(Group(each.scene.ops, shift(x, height - each.scene.height), link=each.link))
        x += each.scene.width + _BETWEEN
    alt = ", ".join(each.alt for each in row if each.alt)
    scene = Scene(x - _BETWEEN, height, tuple(ops))
    return Figure(scene, alt, sized=all(each.sized for each in row), is_picture=True)


def positive_length(text: str) -> float:
    if length(text) < 1:
        raise worded_error(f'"{text}" is too small for a figure', "Make it 1mm or more.")
    return length(text)


def stated_width(title: str) -> float | None:
    try:
        return max(length(title), 1)
    except InputError:
        return None


def no_wider(figure: Figure, width: float) -> Figure:
    scene, scale = figure.scene, min(1, width / figure.scene.width)
    smaller = Scene(scene.width * scale, scene.height * scale, (Group(scene.ops, zoom(scale)),))
    return replace(figure, scene=smaller)
