"""Give a deck's cards the cells of another language, such as `name_de` for `name`.

A translation changes what prints. Conditions, colours and rules keep to the original, or they would
stop matching. Only a cell that is itself a file name or a length replaces its original everywhere.
"""

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace

from cardgen.card_shapes.card_shape import UNIT
from cardgen.game.languages import has_words
from cardgen.game.model import Card, Deck
from cardgen.game.rows import Row, shown
from cardgen.problems import Fault, Problem
from cardgen.source.folder import PICTURE_ENDINGS, without_fragment

_LENGTH = re.compile(f"[0-9.]+ ?{UNIT}")


def translations_of(columns: Iterable[str], code: str) -> dict[str, str]:
    """The headings that may hold a translation, each with the column that it is for."""
    endings = dict.fromkeys((code.casefold(), code.casefold().replace("-", "_")))
    return {f"{column}_{ending}": column for column in columns for ending in endings}


def in_language(deck: Deck, code: str, name_column: str, printed: Collection[str]) -> Deck:
    """`printed` are the columns that are set as text, and so should have a translation."""
    cards, reference = (
        tuple(_translated(card, code, name_column) for card in some)
        for some in (deck.cards, deck.reference)
    )
    notes = (note for card in cards + reference for note in _fallbacks(card, code, printed))
    return replace(deck, cards=cards, reference=reference, problems=(*deck.problems, *notes))


def _translated(card: Card, code: str, name_column: str) -> Card:
    row = card.cells
    headings = translations_of(row, code)
    sources = {column: own for own, column in headings.items() if row.get(own)}
    if name_column in sources:
        sources.setdefault("name", sources[name_column])
    texts = {column: shown(row, own) for column, own in sources.items()}
    runs = {column: each for column, each in row.runs.items() if column not in sources}
    runs |= {column: row.runs[own] for column, own in sources.items() if own in row.runs}
    values = {column: text for column, text in texts.items() if _is_a_value(text)}
    return replace(
        card,
        name=texts.get(name_column) or texts.get("name") or card.name,
        untranslated_name=card.name,
        cells=Row(row, row.shown, texts, runs).updated(Row(values, translated=values)),
        numbered=tuple(_translated(copy, code, name_column) for copy in card.numbered),
    )


def _is_a_value(text: str) -> bool:
    return without_fragment(text).lower().endswith(PICTURE_ENDINGS) or bool(_LENGTH.fullmatch(text))


def _fallbacks(card: Card, code: str, printed: Collection[str]) -> Iterator[Problem]:
    row = card.cells
    for column in (column for column in row if column in printed and column != "id"):
        if column not in row.translated and has_words(row[column]):
            heading = f"{column}_{code.casefold()}"
            cause = f'"{column}" has no translation, so it prints as written'
            remedy = f'Fill in the column "{heading}".'
            fault = Fault(cause, remedy, subject=f"{card.table} {heading}")
            yield card.blamed(fault.as_problem(severity="note"))
