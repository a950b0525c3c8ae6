"""Directives that any game can use: its cards, counts, columns and layouts."""

import math
from collections.abc import Sequence

from cardgen.core.batches import batches
from cardgen.core.diagnostics import Diagnostic, InputError
from cardgen.core.geometry import Box, rectangle
from cardgen.core.scene import Group, Scene
from cardgen.core.units import length, number
from cardgen.game.languages import default_heading
from cardgen.game.model import Card, Deck, count_copies, find_card, find_deck
from cardgen.game.rows import (
    cell_key,
    cell_number,
    cell_value,
    printed_text,
    row_matches,
)
from cardgen.game.schema.base_model import Where
from cardgen.proof.card_pictures import ROW_GAP, SidePicture
from cardgen.proof.game_proof import (
    LayoutArea,
    Proof,
    check_layout_name,
    draw_layout,
    game_placeholders,
)
from cardgen.proof.rule_wording import listed
from cardgen.rulesheet.blocks import Block, Figure, TableBlock, TableCell, TextBlock, plain_text
from cardgen.rulesheet.directives.card_display import (
    CardTextFormatter,
    card_row,
    card_rows,
    positive_length,
)
from cardgen.source.tables.cells import column_name
from cardgen.text.markup import Span

# In millimetres, on a page of two columns.
_COLUMN_WIDTH = 88


class DeckDirectives:
    """The directives about cards. Each covers the whole game, unless it is given a `deck`.

    `diagnostics` gathers those of the layouts that are drawn.
    """

    def __init__(self, proof: Proof, text: CardTextFormatter, right_to_left: bool) -> None:
        self._proof, self._text, self._right_to_left = proof, text, right_to_left
        self._drawn, self._pictures = proof.decks, proof.resources.pictures
        self._say = proof.resources.translator
        self.diagnostics: list[Diagnostic] = []

    def _decks(self, name: str) -> list[Deck]:
        every = [drawn.deck for drawn in self._drawn.values()]
        return [find_deck(every, name)] if name else every

    def _cards(self, name: str) -> list[Card]:
        return [card for deck in self._decks(name) for card in deck.cards]

    def total(self, *, deck: str = "") -> str:
        return self._say.number(count_copies(self._cards(deck)))

    def count(self, *name: str, deck: str = "") -> str:
        return self._say.number(find_card(self._cards(deck), " ".join(name)).count)

    def counts(self, *, deck: str = "") -> str:
        """Say how many copies each card has, naming together those that have as many."""
        cards, say = self._cards(deck), self._say
        parts = []
        for copies in sorted({card.count for card in cards}, reverse=True):
            names = [card.name for card in cards if card.count == copies]
            named = listed(names, "both", say)
            parts.append(say("copies_of", count=len(names), copies=copies, cards=named))
        return listed(parts, "and_lastly", say)

    def _matching(self, deck: str, where: Where) -> list[Card]:
        """Return the cards that have some values. A deck that lacks a column has none."""
        return [
            card for card in _having(self._cards(deck), *where) if row_matches(card.cells, where)
        ]

    def has_cards(self, /, *, deck: str = "", **where: str) -> bool:
        return bool(self._matching(deck, dict(where)))

    def names(self, /, *, by: str = "", deck: str = "", **where: str) -> str:
        """Name the cards that have some values. `by` sorts them under the values of a column."""
        cards, say = self._matching(deck, dict(where)), self._say
        if not by:
            return self._names(cards)
        under = _by_value(cards, by).items()
        parts = [say("names_of", value=value, cards=self._names(some)) for value, some in under]
        return listed(parts, "and_lastly", say) or say("no_cards")

    def _names(self, cards: Sequence[Card]) -> str:
        names = list(dict.fromkeys(card.name for card in cards))
        return listed(names, "both", self._say) or self._say("no_cards")

    def values(self, column: str, /, *, by: str = "", deck: str = "") -> str:
        """List a column's values, as they come or in the order of the numbers in column `by`."""
        cards = self._cards(deck)
        if by:
            cards = sorted(_having(cards, by), key=lambda card: cell_number(card.cells, by) or 0)
        return listed(list(_by_value(cards, column)), "both", self._say)

    def gallery(
        self, *, width: str = "16mm", across: str = "", down: str = "", deck: str = ""
    ) -> list[Block]:
        """Show every card. By default, as many go `across` as suit a column."""
        size = positive_length(width)
        sides = [self._text.front(card) for card in self._cards(deck)]
        if not sides:
            raise InputError("directive-no-cards", directive="gallery")
        if across and down:
            raise InputError("directive-across-and-down")
        if down:
            depth = min(int(number(down, 1, 100)), len(sides))
            rows: Sequence[Sequence[SidePicture]] = [sides[line::depth] for line in range(depth)]
        else:
            fitting = max(1, int(_COLUMN_WIDTH / (size * (1 + ROW_GAP))))
            rows = batches(sides, int(number(across, 1, 100)) if across else fitting)
        return [*card_rows(rows, size, centred=not down, right_to_left=self._right_to_left)]

    def cards(self, *names: str, width: str = "16mm", deck: str = "") -> list[Block]:
        if not names or length(width) <= 0:
            raise InputError("directive-no-cards", directive="cards")
        decks = self._decks(deck)
        cards, first = [card for each in decks for card in each.printed], self._drawn[decks[0].name]
        sides = [
            SidePicture(first, first.usual_back, self._say("a_back"))
            if name == "back"
            else self._text.front(find_card(cards, name))
            for name in names
        ]
        return [card_row(sides, length(width), self._right_to_left)]

    def layout(
        self, name: str, /, *, width: str, height: str, card: str = "", alt: str = ""
    ) -> list[Block]:
        """Draw one of the game's layouts, with its placeholders filled from `card`."""
        proof, box = self._proof, Box(0, 0, positive_length(width), positive_length(height))
        check_layout_name(proof, name)
        chosen = find_card(proof.game.printed, card) if card else None
        row = game_placeholders(proof).updated(chosen.cells) if chosen else game_placeholders(proof)
        scene, diagnostics = draw_layout(proof, name, LayoutArea(*box.size, row))
        self.diagnostics += map(chosen.locate_diagnostic, diagnostics) if chosen else diagnostics
        within = Scene(*box.size, (Group(scene.ops, clip=rectangle(box)),))
        alt = alt or (self._text.plain_name(chosen) if chosen else name)
        return [Figure(within, alt, has_stated_size=True)]

    def table(self, *columns: str, split: str = "1", deck: str = "") -> list[Block]:
        """List the cards' columns. `split` sets a long table in that many parts, side by side."""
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
        return self._say.text(default_heading(column))

    def _cell(self, card: Card, column: str) -> TableCell:
        """Return a card's cell. A name follows its symbol, if it has one."""
        if column_name(column) not in card.cells:
            return plain_text("")
        spans = self._text.cell(card, column)
        has_icon = any(span.icon for span in spans)
        symbol = column_name(column) == "name" and self._proof.resources.symbol_of(card.cells)
        if symbol and not has_icon:
            self._pictures.get(symbol)
            return TextBlock((Span(symbol, icon=True), Span("\xa0"), *spans))
        return TextBlock(tuple(spans))


def _having(cards: Sequence[Card], *columns: str) -> Sequence[Card]:
    """Leave out the decks that lack a column. If all do, reading it must still fail."""
    wanted = set(map(column_name, columns))
    return [card for card in cards if card.cells.keys() >= wanted] or cards


def _by_value(cards: Sequence[Card], column: str) -> dict[str, list[Card]]:
    """Sort cards by a column's values, as the first of each prints. Blank ones are left out."""
    alike: dict[str, list[Card]] = {}
    for card in _having(cards, column):
        alike.setdefault(cell_key(card.cells, column), []).append(card)
    return {printed_text(some[0].cells, column): some for key, some in alike.items() if key}


def _is_numeric(column: str, cards: Sequence[Card]) -> bool:
    return all(cell_value(card.cells, column).isdecimal() for card in _having(cards, column))
