"""Directives that any game can use: its cards, their counts and their columns."""

import math
from typing import NamedTuple

from cardgen.game.art import art_name
from cardgen.game.model import Card, card_named
from cardgen.game.placeholders import cell, column_name, shown
from cardgen.layout.materials import Kit
from cardgen.problems import Fault
from cardgen.proof.drawn_deck import Deck
from cardgen.proof.rule_answers import Facts
from cardgen.rulesheet.blocks import Block, Table, TableCell, Words, words
from cardgen.rulesheet.figures import card_row
from cardgen.text.markup import Span
from cardgen.units import length, number


class Sources(NamedTuple):
    kit: Kit
    facts: Facts
    deck: Deck


def total(sources: Sources) -> str:
    return f"{sources.kit.game.total:,}"


def count(sources: Sources, *name: str) -> str:
    return f"{card_named(sources.kit.game.cards, ' '.join(name)).count:,}"


def cards(sources: Sources, *names: str, width: str = "16mm") -> list[Block]:
    deck = sources.kit.game.printed
    if not names or length(width) <= 0:
        raise Fault("there are no cards to show", "Name some, as in {{cards iron back}}.")
    chosen = [None if name == "back" else card_named(deck, name) for name in names]
    return [card_row(sources.deck, chosen, length(width))]


def table(sources: Sources, *columns: str, split: str = "1") -> list[Block]:
    """`split` sets a long table in that many parts, side by side."""
    deck, parts = sources.kit.game.cards, int(number(split, 1, 4))
    columns = columns or ("name", "count")
    rows = [[_cell(sources.kit, card, column) for column in columns] for card in deck]
    depth = math.ceil(len(rows) / parts)
    rows += [[words("")] * len(columns)] * (depth * parts - len(rows))
    header = [words(column[:1].upper() + column[1:].replace("_", " ")) for column in columns]
    numeric = (all(cell(card.cells, column).isdecimal() for card in deck) for column in columns)
    aligns = ["center" if figures else "left" for figures in numeric]
    joined = tuple(tuple(c for row in rows[line::depth] for c in row) for line in range(depth))
    return [Table(tuple(header * parts), joined, tuple(aligns * parts))]


def _cell(kit: Kit, card: Card, column: str) -> TableCell:
    """A name has its symbol before it, if [art] has one of that name."""
    text = shown(card.cells, column)
    if column_name(column) == "name" and art_name(text) in map(art_name, kit.game.spec.art):
        kit.pictures.get(art_name(text))
        return Words((Span(art_name(text), icon=True), Span(f"\xa0{text}")))
    return words(text)
