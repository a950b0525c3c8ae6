"""Count the copies of a table's cards that have each value of a column."""

from collections import Counter
from fractions import Fraction
from typing import Any

from cardgen.core.units import exact_number
from cardgen.editor.edits.tables.range_edits import sort_key
from cardgen.editor.loaded.loaded_game import LoadedGameView
from cardgen.editor.loaded.table_grids import grid_id
from cardgen.game.rows import comparison_key, shown_text

_MOST_VALUES = 40
# Whole numbers that span no more than this are all listed, so that a gap in the costs shows.
_LONGEST_RUN = 20


def describe_tally(view: LoadedGameView, table: str, column: str) -> dict[str, Any]:
    """List the values: numbers in order, and then words, the commonest first."""
    copies, labels = Counter[Fraction | str](), dict[Fraction | str, str]()
    for card in view.cards.values():
        if grid_id(card) == table and column in card.cells:
            text = card.cells[column]
            key = comparison_key(text) if (number := exact_number(text)) is None else number
            copies[key] += card.count
            labels.setdefault(key, shown_text(card.cells, column)[:80])
    blank = copies.pop("", 0)
    numbers = sorted(key for key in copies if isinstance(key, Fraction))
    words = [key for key in copies if isinstance(key, str)]
    words.sort(key=lambda word: (-copies[word], sort_key(word)))
    total, counted = sum(n * copies[n] for n in numbers), sum(copies[n] for n in numbers)
    is_whole = all(number.denominator == 1 for number in numbers)
    if numbers and is_whole and numbers[-1] - numbers[0] <= _LONGEST_RUN:
        numbers = list(map(Fraction, range(int(numbers[0]), int(numbers[-1]) + 1)))
    keys: list[Fraction | str] = [*numbers, *words]
    return {
        "values": [
            {"text": labels.get(k, str(k)), "copies": copies[k]} for k in keys[:_MOST_VALUES]
        ],
        "others": sum(copies[key] for key in keys[_MOST_VALUES:]),
        "blank": blank,
        "cards": copies.total() + blank,
        "numbers": {"cards": counted, "total": float(total), "mean": float(total / counted)}
        if counted
        else None,
    }
