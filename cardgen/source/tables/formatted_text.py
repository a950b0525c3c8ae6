"""Make cells of a workbook's formatted text, and decide which of its formats print."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from cardgen.source.tables.cells import Cell, HeadedRow, Run, Runs, normalised_cell_text

_RAISED = str.maketrans("0123456789+-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻")
_LOWERED = str.maketrans("0123456789+-", "₀₁₂₃₄₅₆₇₈₉₊₋")
_STYLING = {"bold", "italic", "underlined"}
# Stands where struck words were, until the spaces round them are closed up.
_GAP = "\0"
_SPACED_GAP = re.compile(f"^[ {_GAP}]+|(?<= ){_GAP}[ {_GAP}]*| ?{_GAP}+(?=[.,;:!?]|$)|{_GAP}", re.M)


class RichText(NamedTuple):
    """A text, with each position at which its font changes. None stands for the cell's own font."""

    text: str
    fonts: tuple[tuple[int, Run | None], ...] = ()

    def runs(self, cell_font: Run) -> list[Run]:
        changes = ((0, None), *self.fonts, (len(self.text), None))
        return [
            (font or cell_font)._replace(text=self.text[start:end])
            for (start, font), (end, _) in pairwise(changes)
        ]


def formatted_cell(runs: Iterable[Run]) -> Cell:
    """Make a cell of these runs. Its value leaves struck words out, unless all of them are."""
    tidied = _tidied(runs)
    text = _value(tidied)
    return Cell(text, text, runs=_if_formatted(tidied))


def _tidied(runs: Iterable[Run]) -> Runs:
    """Join neighbours in one format, and drop the white space at the ends of the cell."""
    alike = groupby((run for run in runs if run.text), lambda run: run._replace(text=""))
    joined = [
        font._replace(text=normalised_cell_text("".join(r.text for r in rs))) for font, rs in alike
    ]
    filled = [index for index, run in enumerate(joined) if not run.text.isspace()]
    if not filled:
        return ()
    trimmed = joined[filled[0] : filled[-1] + 1]
    trimmed[0] = trimmed[0]._replace(text=trimmed[0].text.lstrip())
    trimmed[-1] = trimmed[-1]._replace(text=trimmed[-1].text.rstrip())
    return tuple(trimmed)


def _if_formatted(runs: Runs) -> Runs:
    return runs if any(run != Run(run.text) for run in runs) else ()


def _value(runs: Runs) -> str:
    if "struck" in whole_formats(runs):
        return "".join(run.text for run in runs)
    text = ""
    for run in runs:
        if run.struck:
            text += _GAP
        elif (run.raised or run.lowered) and text[-1:].isdecimal():
            text += run.text.translate(_RAISED if run.raised else _LOWERED)
        else:
            text += run.text
    return _SPACED_GAP.sub("", text).strip() if _GAP in text else text


def _formats(run: Run) -> set[str]:
    return {name for name, is_set in zip(Run._fields[1:], run[1:], strict=True) if is_set}


def whole_formats(runs: Runs) -> set[str]:
    """Name the formats that every word of a cell has."""
    formats = [_formats(run) for run in runs if not run.text.isspace()]
    return set.intersection(*formats) if formats else set()


def without_styling(records: Sequence[HeadedRow]) -> Sequence[HeadedRow]:
    """Drop the bold, italic and underlining that only make a sheet easier to read.

    That is a format on the whole of a row, or of most cells in a column. It is trimmed where the
    column also has it on parts of cells, since there the designer formats the cards' own text.
    """
    if not any(cell.runs for record in records for cell in record.cells.values()):
        return records
    filled = Counter(name for record in records for name in record.cells)
    wholes = [{n: whole_formats(c.runs) for n, c in r.cells.items() if c.runs} for r in records]
    times, on_parts = Counter[tuple[str, str]](), set[tuple[str, str]]()
    for record, by_column in zip(records, wholes, strict=True):
        for name, formats in by_column.items():
            times.update((name, format) for format in formats)
            runs = record.cells[name].runs
            on_parts.update((name, format) for run in runs for format in _formats(run) - formats)
    usual = {(name, f) for (name, f), n in times.items() if 2 * n > filled[name]} - on_parts

    def unstyled(record: HeadedRow, by_column: dict[str, set[str]]) -> HeadedRow:
        fills_row = len(by_column) == len(record.cells) > 1
        of_row = set.intersection(*by_column.values()) if fills_row else set()
        cells = dict(record.cells)
        for name, formats in by_column.items():
            if styling := {f for f in formats & _STYLING if f in of_row or (name, f) in usual}:
                cells[name] = _without_formats(cells[name], styling)
        return record._replace(cells=cells)

    return list(map(unstyled, records, wholes))


def _without_formats(cell: Cell, formats: Collection[str]) -> Cell:
    runs = (Run(r.text, **dict.fromkeys(_formats(r).difference(formats), True)) for r in cell.runs)
    return cell._replace(runs=_if_formatted(_tidied(runs)))
