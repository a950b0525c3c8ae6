"""Cards as small symbols with their names under them, for examples that read at true size."""

from collections.abc import Sequence
from dataclasses import replace

from cardgen.core.diagnostics import Diagnostic
from cardgen.core.geometry import Box, polyline, shift
from cardgen.core.scene import Group, Scene, Shape, Stroke
from cardgen.core.units import POINT
from cardgen.game.model import Card
from cardgen.layout.boxes import Measured, arranged, drawn
from cardgen.layout.slices import in_a_row, stacked
from cardgen.layout.text_boxes import text_slices, widest_line
from cardgen.proof.named_layouts import check_layout_name, draw_layout
from cardgen.proof.proof import Proof
from cardgen.rulesheet.card_text import CardText
from cardgen.rulesheet.styles import styles_for

USUAL_SIZE = 7.0
_CAPTION = 7 * POINT
# In millimetres: beside a symbol, beside a caption, between groups, and above bracketed symbols.
_MARGIN, _CAPTION_MARGIN, _GROUP_GAP, _BRACKET = 0.55, 0.55, 0.9, 1.1
_SPARE_OPACITY = 0.4
# A caption wraps at this share of its symbol's width, so that like names break alike.
_WRAPS_AT = 0.8


class CardSymbols:
    """Draws each card once with the `layout`, and gathers the `problems` in that."""

    def __init__(self, proof: Proof, layout: str, text: CardText, right_to_left: bool) -> None:
        styles = styles_for(proof.resources.palette)
        self._proof, self._layout = proof, layout
        self._text, self._right_to_left = text, right_to_left
        self._caption = replace(styles.cell, size=_CAPTION, line_height=1.05, align="center")
        self._stroke = Stroke(styles.accent, 0.22, cap="round", join="round")
        self._drawn: dict[tuple[Card, float], Group] = {}
        self.diagnostics: list[Diagnostic] = []

    def row(
        self, groups: Sequence[Sequence[Card]], spare: Sequence[Card], size: float, bracket: bool
    ) -> Scene:
        """With `bracket`, each group of several cards has one over it. Spare cards are faint."""
        top = _BRACKET if bracket and any(len(group) > 1 for group in groups) else 0
        runs = [self._run(group, size, 1) for group in groups]
        runs += [self._run(spare, size, _SPARE_OPACITY)] if spare else []
        parts, x = [], 0.0
        pairs = list(zip(runs, (*groups, ()), strict=False))
        for run, group in reversed(pairs) if self._right_to_left else pairs:
            parts.append((run, (x, top)))
            if top and len(group) > 1:
                parts.append((self._bracket(run.width), (x, 0)))
            x += run.width + _GROUP_GAP * bool(top)
        width = x - _GROUP_GAP * bool(top)
        whole = arranged(width, top + max(run.height for run in runs), parts)
        return Scene(whole.width, whole.height, whole.at(0, 0).ops)

    def _run(self, cards: Sequence[Card], size: float, opacity: float) -> Measured:
        in_order = reversed(cards) if self._right_to_left else cards
        return in_a_row([self._captioned(card, size, opacity) for card in in_order])

    def _captioned(self, card: Card, size: float, opacity: float) -> Measured:
        """A name of several words wraps, and a long word widens its place."""
        name = self._proof.resources.typesetter.paragraphs(self._text.name(card), self._caption)
        longest = widest_line(name, _WRAPS_AT * size / _CAPTION) * _CAPTION + 0.01
        width = max(size + 2 * _MARGIN, longest + 2 * _CAPTION_MARGIN)
        caption = stacked(text_slices(name, self._caption, longest, self._proof.resources.icon))
        art = self._symbol(card, size)
        symbol = drawn(size, size, lambda box: [Group((art,), shift(box.x, box.y), None, opacity)])
        parts = (symbol, ((width - size) / 2, 0)), (caption, ((width - longest) / 2, size + 0.2))
        return arranged(width, size + 0.2 + caption.height, parts)

    def _symbol(self, card: Card, size: float) -> Group:
        if (card, size) not in self._drawn:
            check_layout_name(self._proof, self._layout)
            scene, diagnostics = draw_layout(self._proof, self._layout, size, size, card.cells)
            self._drawn[card, size] = Group(scene.ops)
            self.diagnostics += map(card.blamed, diagnostics)
        return self._drawn[card, size]

    def _bracket(self, width: float) -> Measured:
        def draw(box: Box) -> list[Shape]:
            left, right, top = box.x + _MARGIN, box.right - _MARGIN, box.y + 0.15
            points = (left, top + 0.55), (left, top), (right, top), (right, top + 0.55)
            return [Shape(polyline(*points), None, self._stroke)]

        return drawn(width, _BRACKET, draw)
