"""Keep a cell's translations true when its original is typed over."""

from collections import defaultdict
from collections.abc import Iterator

from cardgen.core.diagnostics import Diagnostic
from cardgen.editor.edits.pending_edit import PendingEdit, TypedText
from cardgen.editor.edits.tables import cells
from cardgen.editor.loaded.table_grids import TableGrid
from cardgen.editor.loaded.translations import languages_of
from cardgen.game.language_codes import split_language
from cardgen.game.languages import translation_headings


def follow_in_translations(edit: PendingEdit) -> tuple[Diagnostic, ...]:
    """Update the translations of the edit's cells, and warn of any that may be outdated."""
    changed: dict[tuple[str, str], list[TypedText]] = defaultdict(list)
    for each in edit.typed_texts:
        if each.row and each.new != each.old:
            changed[each.table, each.column].append(each)
    if not any(split_language(name) for table, _ in changed for name in edit.grid(table).headings):
        return ()
    codes, outdated = languages_of(edit.view), dict[str, None]()
    typed = {(each.table, each.row, each.column) for each in edit.typed_texts}
    for (table, column), texts in changed.items():
        grid = edit.grid(table)
        names = (name for code in codes for name in translation_headings([column], code))
        for own in (name for name in names if name in grid.headings):
            untouched = [each for each in texts if (table, each.row, own) not in typed]
            outdated |= dict.fromkeys(_follow(edit, grid, untouched, column, own))
    return (Diagnostic.warning("translation-outdated", texts=outdated),) if outdated else ()


def _follow(
    edit: PendingEdit, grid: TableGrid, texts: list[TypedText], column: str, own: str
) -> Iterator[str]:
    """Set the column `own` in the rows of some texts, and yield the translations that must stay.

    A row takes the translation that its new words have in another. It drops the old one if that is
    safe in another row, or if it has no words left. So none is lost when a slip is corrected.
    """
    rows, leaving = {row.number: row for row in grid.rows}, {each.row for each in texts}
    pairs = {n: (row.cells.get(column, ""), row.cells.get(own, "")) for n, row in rows.items()}
    known = {original: text for original, text in pairs.values() if original and text}
    staying = {pair for number, pair in pairs.items() if number not in leaving}
    for each in (each for each in texts if not rows[each.row].makes_many_cards):
        old, new = pairs[each.row][1], known.get(each.new, "")
        if new or not each.new or (each.old, old) in staying:
            if new != old:
                cells.set_cell(edit, grid, rows[each.row], grid.headings[own], new)
        elif old and each.old:
            yield old[:60]
