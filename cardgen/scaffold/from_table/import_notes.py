"""Tell what an import could not place or match, and name the cells that do not suit their place."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace

from cardgen.core.diagnostics import Diagnostic
from cardgen.core.file_kinds import PICTURE_KINDS
from cardgen.core.origins import Origin
from cardgen.game.art import art_name
from cardgen.game.cards import read_count
from cardgen.scaffold.from_table.card_pictures import PictureMatches
from cardgen.scaffold.from_table.columns import TableColumn, is_blank, is_copies, is_short, is_tick
from cardgen.scaffold.from_table.fillings import inline_icons, placed_columns
from cardgen.scaffold.from_table.missing_headings import starts_with_a_card
from cardgen.scaffold.from_table.plan import DeckPlan
from cardgen.scaffold.from_table.sheet_reader import TableSheet
from cardgen.source.tables.reserved_columns import COUNT_HEADINGS, copies_in


def deck_notes(
    sheet: TableSheet, deck: DeckPlan, art: Collection[str], file: str
) -> Iterator[Diagnostic]:
    origin, placed = Origin(file), placed_columns(deck.places, sheet.columns)
    yield from sheet.diagnostics
    if headings := deck.crowded_out:
        yield Diagnostic.warning("new-columns-crowded-out", origin, headings=headings)
    if headings := [column.heading for column in sheet.columns if not column.can_be_named]:
        yield Diagnostic.note("new-headings-unusable", origin, headings=headings)
    if (copies := sheet.column(deck.copies)) and copies.name not in COUNT_HEADINGS:
        yield Diagnostic.note("new-column-taken-as-copies", origin, heading=copies.heading)
    if starts_with_a_card(sheet.columns):
        first = sheet.columns[0].heading[:60]
        yield Diagnostic.warning("new-heading-like-a-card", origin, heading=first)
    if "name" not in placed and _are_separate_lists(lists := placed.get("text", [])):
        headings = [column.heading for column in lists]
        yield Diagnostic.warning("new-lists-side-by-side", origin, headings=headings)
    texts = (*placed.get("text", ()), *placed.get("answer", ()))
    lacking = (c for c in texts if any(art_name(word) not in art for word in inline_icons(c)))
    if headings := [column.heading for column in lacking]:
        yield Diagnostic.note("new-markup-off", origin, headings=headings)
    yield from _odd_cells(sheet, deck, file)


def _are_separate_lists(columns: Sequence[TableColumn]) -> bool:
    """Tell whether columns run down from the top with no gaps, and the first ends early."""
    lengths = [len(column.filled) for column in columns]
    are_solid = all(all(column.cells[: len(column.filled)]) for column in columns)
    return len(columns) > 1 and are_solid and 0 < lengths[0] < max(lengths)


def picture_notes(
    matches: PictureMatches, unused: Sequence[str], other_files: Sequence[str]
) -> Iterator[Diagnostic]:
    doubts = {card.cell or card.name: card.candidates for card in matches.cards if card.candidates}
    for name, files in doubts.items():
        note = Diagnostic.note("new-picture-ambiguous", name=name[:60], files=files)
        yield replace(note, subject=note.code)
    cells = [card.cell for card in matches.unmatched if card.cell and not card.candidates]
    cells += (
        cell for cell, shown in matches.symbols.items() if not (any(shown) and art_name(cell))
    )
    if cells:
        yield Diagnostic.note("new-pictures-missing", names=list(dict.fromkeys(cells)))
    if unused:
        yield Diagnostic.note("new-pictures-unmatched", names=unused)
    if other_files:
        yield Diagnostic.note("new-files-not-pictures", names=other_files, kinds=PICTURE_KINDS)


def _odd_cells(sheet: TableSheet, deck: DeckPlan, file: str) -> Iterator[Diagnostic]:
    """Warn of each cell that does not suit its column's place, and note copies such as "x2"."""
    names, copies = sheet.column(deck.named_by), sheet.column(deck.copies)

    def on_card(diagnostic: Diagnostic, index: int) -> Diagnostic:
        card = names.cells[index][:60] if names else ""
        row = sheet.rows[index]
        return replace(diagnostic, file=file, card=card or None, card_file=file, row=row)

    for kind, column, suits in _expectations(sheet, deck):
        for index, cell in enumerate(column.cells):
            if cell and not suits(cell) and (column is copies or not is_blank(cell)):
                odd = Diagnostic.warning(
                    "new-cell-odd", heading=column.heading, value=cell[:40], kind=kind
                )
                yield on_card(odd, index)
    for index, cell in enumerate(copies.cells if copies else ()):
        if not cell.isdecimal() and copies_in(cell) and is_copies(cell):
            note = Diagnostic.note(
                "new-copies-read", heading=deck.copies, value=cell, copies=read_count(cell)
            )
            # A whole column may be written like this, so these share one line.
            yield replace(on_card(note, index), subject=note.code)


def _expectations(
    sheet: TableSheet, deck: DeckPlan
) -> Iterator[tuple[str, TableColumn, Callable[[str], bool]]]:
    """Yield each column whose cells must be of one kind, with that kind and the test for it."""
    if copies := sheet.column(deck.copies):
        yield "copies", copies, is_copies
    for place, columns in placed_columns(deck.places, sheet.columns).items():
        for column in columns:
            if place in ("cost", "number"):
                yield "number", column, is_short
            elif place == "tag" and column.is_flag:
                yield "tick", column, is_tick
