"""How directives show a card: by its name and cells, as a picture, or as a captioned symbol."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from cardgen.core.diagnostics import Diagnostic, InputError
from cardgen.core.geometry import Box, polyline, translation
from cardgen.core.scene import Group, Scene, Shape, Stroke
from cardgen.core.units import POINT, length
from cardgen.game.model import Card
from cardgen.game.rows import printed_text
from cardgen.game.used_columns import columns_with_markup
from cardgen.layout.cards.text_spans import cell_spans
from cardgen.layout.column_slices import in_a_row, stacked
from cardgen.layout.measure_and_place import MeasuredBox, arrange, drawn
from cardgen.layout.text_boxes import text_slices, widest_line
from cardgen.proof.card_pictures import CARD_FRONT, SidePicture, draw_row
from cardgen.proof.game_proof import LayoutArea, Proof, check_layout_name, draw_layout
from cardgen.rules.patterns import PlayedCard, PlayedCards
from cardgen.rulesheet.blocks import Figure, equally_wide
from cardgen.rulesheet.styles import styles_for
from cardgen.source.tables.cells import column_name
from cardgen.text.markup import Span

# In millimetres.
SYMBOL_SIZE = 7.0
_CAPTION_SIZE = 7 * POINT
# In millimetres: beside a symbol, beside a caption, between groups, and above bracketed symbols.
_MARGIN, _CAPTION_MARGIN, _GROUP_GAP, _BRACKET = 0.55, 0.55, 0.9, 1.1
_SPARE_OPACITY = 0.4
# A wild card lies over one corner of the card that it stands for. Each has this share of the width.
_OVERLAPPED = 0.68
# A caption wraps at this share of its symbol's width, so that like names break alike.
_WRAPS_AT = 0.8


class CardTextFormatter:
    """Gives a card's cells and name as the card styles them, and gathers `diagnostics`."""

    def __init__(self, proof: Proof) -> None:
        self._proof, self._resources = proof, proof.resources
        self.diagnostics: list[Diagnostic] = []

    def cell(self, card: Card, column: str) -> list[Span]:
        """Return a cell's spans. A cell with an error prints as it is typed."""
        has_markup = column_name(column) in self._with_markup
        try:
            spans = cell_spans(card.cells, column, self._resources, has_markup)
            for icon in (span for span in spans if span.icon):
                self._resources.pictures.get(icon.text)
        except InputError as error:
            self.diagnostics.append(card.locate_diagnostic(error.as_diagnostic()))
            return [Span(printed_text(card.cells, column))]
        return spans

    def name(self, card: Card) -> list[Span]:
        """Return the name's spans. Layouts may print it from another column, such as "title"."""
        columns = (each for each in (*sorted(self._with_markup), "name") if each in card.cells)
        own = next((each for each in columns if printed_text(card.cells, each) == card.name), None)
        return self.cell(card, own) if own else [Span(card.name)]

    def caption(self, played: PlayedCard) -> list[Span]:
        """Return a card's name and, if it is wild, what it stands for."""
        card, role = played
        if not played.is_stand_in:
            return self.name(card)
        words = self._resources.translator("played_as", card=card.name, role=role.name)
        return list(self.with_names(Span(words)))

    def plain_name(self, card: Card) -> str:
        """Return the name with no styles or icons, for a search or a screen reader."""
        return " ".join("".join(s.text for s in self.name(card) if not s.icon).split()) or card.name

    def front(self, card: Card) -> SidePicture:
        """Return the card's front, with its name for a search to find."""
        drawn_deck = self._proof.decks[card.deck]
        return SidePicture(drawn_deck, drawn_deck.fronts[card], self.plain_name(card))

    def with_names(self, span: Span) -> Iterator[Span]:
        """Style the names of cards in a sentence that was put together from plain texts."""
        if not self._styled_names or span.icon:
            yield span
            return
        for index, text in enumerate(self._name_pattern.split(span.text)):
            for part in self._styled_names[text] if index % 2 else [Span(text)]:
                bold, italic = span.bold or part.bold, span.italic or part.italic
                overrides = part.overrides or span.overrides
                yield part._replace(bold=bold, italic=italic, overrides=overrides)

    @cached_property
    def _with_markup(self) -> set[str]:
        return columns_with_markup(self._proof.game.nodes)

    @cached_property
    def _styled_names(self) -> dict[str, list[Span]]:
        names = {card.name: self.name(card) for card in self._proof.game.printed}
        return {name: spans for name, spans in names.items() if spans != [Span(name)]}

    @cached_property
    def _name_pattern(self) -> re.Pattern[str]:
        longest_first = sorted(self._styled_names, key=len, reverse=True)
        return re.compile(rf"(?<!\w)({'|'.join(map(re.escape, longest_first))})(?!\w)")


class _CardSymbols:
    """Draws cards as small symbols with their names below, and gathers `diagnostics`."""

    def __init__(
        self, proof: Proof, layout: str, text: CardTextFormatter, right_to_left: bool
    ) -> None:
        styles = styles_for(proof.resources.palette)
        self._proof, self._layout = proof, layout
        self._text, self._right_to_left = text, right_to_left
        self._caption = replace(styles.cell, size=_CAPTION_SIZE, line_height=1.05, align="center")
        self._stroke = Stroke(styles.accent, 0.22, cap="round", join="round")
        self._drawn: dict[tuple[Card, float], Group] = {}
        self.diagnostics: list[Diagnostic] = []

    def row(
        self,
        groups: Sequence[PlayedCards],
        spare: PlayedCards,
        size: float,
        bracket: bool,
        named: bool,
    ) -> Scene:
        """Draw a row, with spare cards faint. With `bracket`, one spans each group of several."""
        top = _BRACKET if bracket and any(len(group) > 1 for group in groups) else 0
        runs = [self._run(group, size, 1, named) for group in groups]
        runs += [self._run(spare, size, _SPARE_OPACITY, named)] if spare else []
        parts, x = [], 0.0
        pairs = list(zip(runs, (*groups, ()), strict=False))
        for run, group in reversed(pairs) if self._right_to_left else pairs:
            parts.append((run, (x, top)))
            if top and len(group) > 1:
                parts.append((self._bracket(run.width), (x, 0)))
            x += run.width + _GROUP_GAP * bool(top)
        width = x - _GROUP_GAP * bool(top)
        whole = arrange(width, top + max(run.height for run in runs), parts)
        return Scene(whole.width, whole.height, whole.at(0, 0).ops)

    def _run(self, cards: PlayedCards, size: float, opacity: float, named: bool) -> MeasuredBox:
        show = self._captioned if named else self._bare
        in_order = reversed(cards) if self._right_to_left else cards
        return in_a_row([show(card, size, opacity) for card in in_order])

    def _captioned(self, card: PlayedCard, size: float, opacity: float) -> MeasuredBox:
        """Put a symbol over its name. A name of several words wraps, and a long word widens it."""
        name = self._proof.resources.typesetter.paragraphs(self._text.caption(card), self._caption)
        longest = widest_line(name, _WRAPS_AT * size / _CAPTION_SIZE) * _CAPTION_SIZE + 0.01
        width = max(size + 2 * _MARGIN, longest + 2 * _CAPTION_MARGIN)
        caption = stacked(text_slices(name, self._caption, longest, self._proof.resources.icon))
        symbol = self._measured(card, size, opacity)
        parts = (symbol, ((width - size) / 2, 0)), (caption, ((width - longest) / 2, size + 0.2))
        return arrange(width, size + 0.2 + caption.height, parts)

    def _bare(self, card: PlayedCard, size: float, opacity: float) -> MeasuredBox:
        symbol = self._measured(card, size, opacity)
        return arrange(size + 2 * _MARGIN, size, [(symbol, (_MARGIN, 0))])

    def _measured(self, card: PlayedCard, size: float, opacity: float) -> MeasuredBox:
        art = self._overlapped(card, size) if card.is_stand_in else self._symbol(card.card, size)
        return drawn(
            size, size, lambda box: [Group((art,), translation(box.x, box.y), None, opacity)]
        )

    def _overlapped(self, played: PlayedCard, size: float) -> Group:
        wild, role = (self._symbol(card, size * _OVERLAPPED) for card in played)
        shift = size * (1 - _OVERLAPPED)
        return Group((Group((role,), translation(shift, shift)), wild))

    def _symbol(self, card: Card, size: float) -> Group:
        if (card, size) not in self._drawn:
            check_layout_name(self._proof, self._layout)
            area = symbol_area(self._proof, card, size)
            scene, diagnostics = draw_layout(self._proof, self._layout, area)
            self._drawn[card, size] = Group(scene.ops)
            self.diagnostics += map(card.locate_diagnostic, diagnostics)
        return self._drawn[card, size]

    def _bracket(self, width: float) -> MeasuredBox:
        def draw(box: Box) -> list[Shape]:
            left, right, top = box.x + _MARGIN, box.right - _MARGIN, box.y + 0.15
            points = (left, top + 0.55), (left, top), (right, top), (right, top + 0.55)
            return [Shape(polyline(*points), None, self._stroke)]

        return drawn(width, _BRACKET, draw)


class ExampleFigures:
    """Draws the cards of an example: as symbols if `[rulesheet] symbol` is set, or as pictures.

    `width` is that of a card's picture, and `size` that of a symbol.
    """

    def __init__(self, proof: Proof, text: CardTextFormatter, right_to_left: bool) -> None:
        self._text, self.right_to_left, layout = text, right_to_left, proof.game.rulesheet.symbol
        self._symbols = _CardSymbols(proof, layout, text, right_to_left) if layout else None

    @property
    def uses_symbols(self) -> bool:
        return self._symbols is not None

    @property
    def diagnostics(self) -> list[Diagnostic]:
        return self._symbols.diagnostics if self._symbols else []

    def row(self, cards: Sequence[Card], width: float, size: float = SYMBOL_SIZE) -> Figure:
        played = tuple(PlayedCard(card, card) for card in cards)
        return self.grouped([played], width, size, bracket=False)

    def grouped(
        self,
        groups: Sequence[PlayedCards],
        width: float,
        size: float,
        spare: PlayedCards = (),
        bracket: bool = True,
    ) -> Figure:
        """Draw groups of cards and then the `spare` ones. A `bracket` spans a group's symbols."""
        cards = [card for group in (*groups, spare) for card, _ in group]
        if not self._symbols:
            return card_row(list(map(self._text.front, cards)), width, self.right_to_left)
        scene, bare = (
            self._symbols.row(groups, spare, size, bracket, named) for named in (True, False)
        )
        alt = ", ".join(map(self._text.plain_name, cards))
        return Figure(scene, alt, has_stated_size=True, unlabelled=bare)


def symbol_area(proof: Proof, card: Card, size: float = SYMBOL_SIZE) -> LayoutArea:
    def draw_front() -> Scene:
        deck = proof.decks[card.deck]
        return draw_row([SidePicture(deck, deck.fronts[card], card.name)], deck.size.width)

    return LayoutArea(size, size, card.cells, drawings={CARD_FRONT: draw_front})


def card_row(sides: Sequence[SidePicture], width: float, right_to_left: bool) -> Figure:
    row = draw_row(sides[::-1] if right_to_left else sides, width)
    return Figure(row, ", ".join(side.actual_text for side in sides))


def card_rows(
    rows: Sequence[Sequence[SidePicture]], width: float, centred: bool, right_to_left: bool
) -> list[Figure]:
    """Draw rows of cards at one scale, at which the widest card is `width` wide."""
    widths = [max(side.drawn.size.width for side in row) for row in rows]
    scale = width / max(widths)
    pairs = zip(rows, widths, strict=True)
    figures = [card_row(row, scale * own, right_to_left) for row, own in pairs]
    return equally_wide(figures, 0.5 if centred else float(right_to_left))


def positive_length(text: str) -> float:
    if length(text) < 1:
        raise InputError("figure-too-small", length=text)
    return length(text)
