"""Directives that any game can use: its cards, their counts and their columns."""

import math

from cardgen.game.model import Card, card_named, count_of
from cardgen.game.replaceable_art import art_name
from cardgen.game.rows import cell, shown
from cardgen.pictures.library import PictureLibrary
from cardgen.problems import Fault
from cardgen.proof.drawn_deck import DrawnDeck
from cardgen.rulesheet.blocks import Block, Table, TableCell, Words, words
from cardgen.rulesheet.figures import card_row
from cardgen.source.tables.column_names import column_name
from cardgen.text.markup import Span
from cardgen.units import length, number


class DeckDirectives:
    def __init__(self, drawn: DrawnDeck, pictures: PictureLibrary) -> None:
        self._drawn, self._deck, self._pictures = drawn, drawn.deck, pictures

    def total(self) -> str:
        return f"{count_of(self._deck.cards):,}"

    def count(self, *name: str) -> str:
        return f"{card_named(self._deck.cards, ' '.join(name)).count:,}"

    def cards(self, *names: str, width: str = "16mm") -> list[Block]:
        deck = self._deck.printed
        if not names or length(width) <= 0:
            raise Fault("there are no cards to show", "Name some, as in {{cards iron back}}.")
        chosen = [None if name == "back" else card_named(deck, name) for name in names]
        return [card_row(self._drawn, chosen, length(width))]

    def table(self, *columns: str, split: str = "1") -> list[Block]:
        """`split` sets a long table in that many parts, side by side."""
        deck, parts = self._deck.cards, int(number(split, 1, 4))
        columns = columns or ("name", "count")
        rows = [[self._cell(card, column) for column in columns] for card in deck]
        depth = math.ceil(len(rows) / parts)
        rows += [[words("")] * len(columns)] * (depth * parts - len(rows))
        header = [words(column[:1].upper() + column[1:].replace("_", " ")) for column in columns]
        numeric = (all(cell(card.cells, column).isdecimal() for card in deck) for column in columns)
        aligns = ["center" if figures else "left" for figures in numeric]
        joined = tuple(tuple(c for row in rows[line::depth] for c in row) for line in range(depth))
        return [Table(tuple(header * parts), joined, tuple(aligns * parts))]

    def _cell(self, card: Card, column: str) -> TableCell:
        """A name has its symbol before it, if [art] has one of that name."""
        text = shown(card.cells, column)
        if column_name(column) == "name" and self._pictures.is_named(text):
            self._pictures.get(art_name(text))
            return Words((Span(art_name(text), icon=True), Span(f"\xa0{text}")))
        return words(text)
