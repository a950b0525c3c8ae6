"""A card's cells and its name as the card shows them, for the directives that print them."""

import re
from collections.abc import Iterator
from functools import cached_property

from cardgen.core.diagnostics import Diagnostic, InputError
from cardgen.game.model import Card
from cardgen.game.rows import printed
from cardgen.layout.cards.text_spans import cell_spans, columns_with_markup
from cardgen.proof.proof import Proof
from cardgen.source.tables.cells import column_name
from cardgen.text.markup import Span


class CardText:
    """Gathers the `problems` of the cells that it is asked for."""

    def __init__(self, proof: Proof) -> None:
        self._proof, self._resources = proof, proof.resources
        self.diagnostics: list[Diagnostic] = []

    def cell(self, card: Card, column: str) -> list[Span]:
        """A cell with a fault prints as it is typed."""
        has_markup = column_name(column) in self._with_markup
        try:
            spans = cell_spans(card.cells, column, self._resources, has_markup)
            for icon in (span for span in spans if span.icon):
                self._resources.pictures.get(icon.text)
        except InputError as fault:
            self.diagnostics.append(card.blamed(fault.as_diagnostic()))
            return [Span(printed(card.cells, column))]
        return spans

    def name(self, card: Card) -> list[Span]:
        """The layouts may print the name under another heading, such as "title"."""
        columns = (each for each in (*sorted(self._with_markup), "name") if each in card.cells)
        own = next((each for each in columns if printed(card.cells, each) == card.name), None)
        return self.cell(card, own) if own else [Span(card.name)]

    def plain_name(self, card: Card) -> str:
        """Give the name with no styles or icons, for a search or a screen reader."""
        return " ".join("".join(s.text for s in self.name(card) if not s.icon).split()) or card.name

    def with_names(self, span: Span) -> Iterator[Span]:
        """Style the names of cards in a sentence that was put together from plain texts."""
        if not self._styled_names or span.icon:
            yield span
            return
        for index, text in enumerate(self._name_pattern.split(span.text)):
            for part in self._styled_names[text] if index % 2 else [Span(text)]:
                bold, italic = span.bold or part.bold, span.italic or part.italic
                yield part._replace(bold=bold, italic=italic, look=part.look or span.look)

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
