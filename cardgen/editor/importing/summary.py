"""Describe an import's plan for the page: its sheets, their columns, and each card's picture."""

from typing import Any

from cardgen.api.options import parse_sizes
from cardgen.editor.importing.choices import color_column, printed_uses
from cardgen.editor.importing.draft import Planned
from cardgen.editor.views.deck_summary import describe_size
from cardgen.editor.views.icon_search import describe_icon
from cardgen.icons.library import IconLibrary
from cardgen.scaffold.from_table.card_pictures import CardPicture
from cardgen.scaffold.from_table.columns import TableColumn
from cardgen.scaffold.from_table.plan import DeckPlan
from cardgen.scaffold.from_table.sheet_reader import TableSheet

_SAMPLES, _SAMPLE_CHARACTERS = 6, 70


def describe_plan(planned: Planned) -> dict[str, Any]:
    source, plan, game = planned.source, planned.plan, planned.game
    return {
        "plan": planned.key,
        "title": planned.title,
        "design": plan.design,
        "size": describe_size(parse_sizes(plan.size)[0]),
        "sheets": [_describe_sheet(source.sheet(deck.sheet), deck) for deck in plan.decks],
        "cards": list(map(_describe_card, game.matches.cards)),
        "files": list(source.pictures),
        "spareFiles": list(game.unused_files),
    }


def describe_card_icons(planned: Planned, library: IconLibrary) -> dict[str, Any]:
    """Describe the icons that the cards have or are offered, by id."""
    ids = {card.icon or card.offer for card in planned.game.matches.cards} - {""}
    return {each: describe_icon(library, library.icon(each)) for each in ids}


def describe_column(column: TableColumn) -> dict[str, Any]:
    """Give a column's heading, and as many of its different cells as fill a line."""
    samples: list[str] = []
    for cell in column.kinds[:_SAMPLES]:
        if sum(map(len, samples)) + len(cell) > _SAMPLE_CHARACTERS and samples:
            break
        samples.append(cell[: 2 * _SAMPLE_CHARACTERS])
    return {"heading": column.heading, "samples": samples}


def _describe_sheet(sheet: TableSheet, deck: DeckPlan) -> dict[str, Any]:
    # That a sheet is empty needs no more words than its count of rows.
    problem = sheet.problem if sheet.problem and sheet.problem.code != "new-table-empty" else None
    return {
        "name": sheet.name,
        "isUsed": deck.is_used,
        "rows": len(sheet.rows),
        "problem": problem.sentences("studio") if problem else "",
        "columns": list(map(describe_column, sheet.columns)),
        "uses": {heading: use or "" for heading, use in printed_uses(deck).items()},
        "color": color_column(deck),
    }


def _describe_card(card: CardPicture) -> dict[str, Any]:
    return {
        "key": card.key,
        "name": card.name[:80],
        "sheet": card.sheet,
        "row": card.row,
        "cell": card.cell[:80],
        "picture": card.file,
        "icon": card.icon,
        "offer": card.offer,
    }
