"""Point out the filled columns that have no heading, since nothing can print them."""

from collections.abc import Iterator, Sequence

from cardgen.phrases import listing
from cardgen.problems import Problem, problem_at
from cardgen.source.folder import PICTURE_ENDINGS
from cardgen.source.tables.cells import Record, column_letters
from cardgen.source.tables.copies_column import copies_in, could_be_copies, counts_up
from cardgen.source.tables.headed_table import HeadedTable

# Larger numbers are likelier to be years, ids or prices.
_MOST_DIGITS_IN_COPIES = 2
# So few cards may well have 1, 2, 3 and 4 copies.
_FEW_CARDS = 4


def unheaded_columns(table: HeadedTable, lacks_count: bool) -> Iterator[Problem]:
    """A data tool's row numbers are passed over, and so are a few remarks apart from the cards."""
    headed, cards = set(table.places.values()), table.records
    for at, by_row in sorted(table.unheaded.items()):
        adjoins = at - 1 in headed or at + 1 in headed
        if not adjoins and 2 * len(by_row) <= len(cards):
            continue
        cells = [by_row.get(card.number, "") for card in cards]
        numbers_rows = _numbers_rows(cells, cards)
        if not any(cells) or (numbers_rows and (cells[0] == "0" or len(cards) > _FEW_CARDS)):
            continue
        filled = [cell for cell in cells if cell]
        examples = listing((f'"{cell[:40]}"' for cell in filled), 3)
        cause = f"column {column_letters(at)} has no heading, so it is not used. It looks like "
        if numbers_rows:
            cause += f"row numbers or copies ({examples})"
            yield problem_at(table.header, "note", cause, 'If it is copies, head it "count".')
        elif lacks_count and _are_copies(filled) and 2 * len(filled) > len(cards):
            cause += f"copies ({examples}), but each card prints once"
            remedy = 'Head it "count". If once is right, give it any other heading.'
            yield problem_at(table.header, "warning", cause, remedy)
        else:
            cause += f"{_kind(filled)} ({examples})"
            yield problem_at(table.header, "note", cause, "To print it, give it a heading.")


def _numbers_rows(cells: Sequence[str], cards: Sequence[Record]) -> bool:
    """Data tools count from 0. Two cards with 1 and 2 may as well have that many copies."""
    by_line = [str(card.number - cards[0].number + 1) for card in cards]
    return counts_up(cells, 0) or (len(cells) > 2 and (counts_up(cells, 1) or cells == by_line))


def _are_copies(cells: Sequence[str]) -> bool:
    longest = max(len(copies_in(cell) or "") for cell in cells)
    return could_be_copies(cells) and longest <= _MOST_DIGITS_IN_COPIES


def _kind(cells: Sequence[str]) -> str:
    if 2 * sum(cell.lower().endswith(PICTURE_ENDINGS) for cell in cells) > len(cells):
        return "the names of pictures"
    is_text = 2 * sum(any(map(str.isalpha, cell)) for cell in cells) >= len(cells)
    return "text" if is_text else "numbers"
