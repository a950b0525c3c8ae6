"""Directives that any game can use: its cards, their counts and their columns."""

import math
from collections.abc import Sequence

from cardgen.core.batches import batches
from cardgen.core.diagnostics import Diagnostic, worded_error
from cardgen.core.geometry import Box, rectangle
from cardgen.core.scene import Group, Scene
from cardgen.core.units import length, number
from cardgen.game.art import art_name
from cardgen.game.languages import heading_for
from cardgen.game.model import Card, Deck, card_named, count_of, deck_named
from cardgen.game.rows import cell, shown
from cardgen.game.wording import Wording
from cardgen.proof.card_pictures import GAP, ShownSide
from cardgen.proof.named_layouts import about_the_game, check_layout_name, draw_layout
from cardgen.proof.proof import Proof
from cardgen.rulesheet.blocks import Block, Figure, TableBlock, TableCell, TextBlock, plain_text
from cardgen.rulesheet.directives.card_display import (
    CardText,
    card_row,
    card_rows,
    front_of,
    positive_length,
)
from cardgen.source.tables.cells import column_name
from cardgen.text.markup import Span

_COLUMN = 88


class DeckDirectives:
    """Each is about the whole game, unless it is given a `deck`."""

    def __init__(self, proof: Proof, text: CardText, right_to_left: bool) -> None:
        decks, resources = proof.decks, proof.resources
        self._text, self._right_to_left = text, right_to_left
        self._drawn, self._pictures, self._say = decks, resources.pictures, resources.wording

    def _decks(self, name: str) -> list[Deck]:
        every = [drawn.deck for drawn in self._drawn.values()]
        return [deck_named(every, name)] if name else every

    def _cards(self, name: str) -> list[Card]:
        return [card for deck in self._decks(name) for card in deck.cards]

    def total(self, *, deck: str = "") -> str:
        return self._say.number(count_of(self._cards(deck)))

    def count(self, *name: str, deck: str = "") -> str:
        return self._say.number(card_named(self._cards(deck), " ".join(name)).count)

    def counts(self, *, deck: str = "") -> str:
        """Cards with as many copies are named together, the commonest first."""
        cards, say = self._cards(deck), self._say
        parts = []
        for copies in sorted({card.count for card in cards}, reverse=True):
            names = [card.name for card in cards if card.count == copies]
            listed = _listed(names, "both", say)
            parts.append(say("copies_of", count=len(names), copies=copies, cards=listed))
        return _listed(parts, "and_lastly", say)

    def gallery(
        self, *, width: str = "16mm", across: str = "", down: str = "", deck: str = ""
    ) -> list[Block]:
        """By default, as many go `across` as suit a column."""
        size = positive_length(width)
        sides = [front_of(self._drawn, card, self._text) for card in self._cards(deck)]
        if not sides:
            raise worded_error("there are no cards to show", "Give the deck some.")
        if across and down:
            raise worded_error("the gallery has both across and down", "Keep one of them.")
        if down:
            depth = min(int(number(down, 1, 100)), len(sides))
            rows = [sides[line::depth] for line in range(depth)]
            return [*card_rows(rows, size, centred=False, right_to_left=self._right_to_left)]
        most = int(number(across, 1, 100)) if across else max(1, int(_COLUMN / (size * (1 + GAP))))
        return [
            *card_rows(batches(sides, most), size, centred=True, right_to_left=self._right_to_left)
        ]

    def cards(self, *names: str, width: str = "16mm", deck: str = "") -> list[Block]:
        if not names or length(width) <= 0:
            raise worded_error(
                "there are no cards to show", "Name some, as in {{cards iron back}}."
            )
        decks = self._decks(deck)
        cards, first = [card for each in decks for card in each.printed], self._drawn[decks[0].name]
        sides = [
            ShownSide(first, first.usual_back, self._say("a_back"))
            if name == "back"
            else front_of(self._drawn, card_named(cards, name), self._text)
            for name in names
        ]
        return [card_row(sides, length(width), self._right_to_left)]

    def table(self, *columns: str, split: str = "1", deck: str = "") -> list[Block]:
        """`split` sets a long table in that many parts, side by side."""
        cards, parts = self._cards(deck), int(number(split, 1, 4))
        columns = columns or ("name", "count")
        aligns = ["center" if _is_numeric(column, cards) else "start" for column in columns]
        rows = [[self._cell(card, column) for column in columns] for card in cards]
        depth = math.ceil(len(rows) / parts)
        rows += [[plain_text("")] * len(columns)] * (depth * parts - len(rows))
        header = [plain_text(self._heading(column)) for column in columns]
        joined = tuple(tuple(c for row in rows[line::depth] for c in row) for line in range(depth))
        return [TableBlock(tuple(header * parts), joined, tuple(aligns * parts))]

    def _heading(self, column: str) -> str:
        if column.casefold() in ("name", "count") and self._say.language.code:
            return self._say(column.casefold())
        return self._say.text(heading_for(column))

    def _cell(self, card: Card, column: str) -> TableCell:
        """A name has its symbol before it, if [art] has one of that name."""
        if column_name(column) not in card.cells:
            return plain_text("")
        spans, original = self._text.cell(card, column), shown(card.cells, column)
        has_icon = any(span.icon for span in spans)
        if column_name(column) == "name" and self._pictures.is_named(original) and not has_icon:
            self._pictures.get(art_name(original))
            return TextBlock((Span(art_name(original), icon=True), Span("\xa0"), *spans))
        return TextBlock(tuple(spans))


def _listed(items: Sequence[str], last_joined_by: str, say: Wording) -> str:
    if len(items) < 2:
        return "".join(items)
    return say(last_joined_by, first=", ".join(items[:-1]), second=items[-1])


def _is_numeric(column: str, cards: Sequence[Card]) -> bool:
    """Some decks may lack the column, but not all."""
    having = [card for card in cards if column_name(column) in card.cells] or cards
    return all(cell(card.cells, column).isdecimal() for card in having)


# MERGED: The directive that draws one of the game's own layouts as a figure.


class LayoutDirectives:
    """Gathers the `problems` of what it draws."""

    def __init__(self, proof: Proof, text: CardText) -> None:
        self._proof, self._text = proof, text
        self.diagnostics: list[Diagnostic] = []

    def layout(
        self, name: str, /, *, width: str, height: str, card: str = "", alt: str = ""
    ) -> list[Block]:
        """`card` fills its placeholders. `alt` describes it to those who cannot see it."""
        proof, box = self._proof, Box(0, 0, positive_length(width), positive_length(height))
        check_layout_name(proof, name)
        shown = card_named(proof.game.printed, card) if card else None
        row = about_the_game(proof)
        scene, diagnostics = draw_layout(
            proof, name, *box.size, row.updated(shown.cells) if shown else row
        )
        self.diagnostics += map(shown.blamed, diagnostics) if shown else diagnostics
        within = Scene(*box.size, (Group(scene.ops, clip=rectangle(box)),))
        return [
            Figure(
                within,
                alt or (self._text.plain_name(shown) if shown else name),
                has_stated_size=True,
            )
        ]
