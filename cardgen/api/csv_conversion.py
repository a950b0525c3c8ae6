"""Make a CSV that gives the same cards as a workbook, a JSON file or a decklist."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from cardgen.core import limits
from cardgen.core.diagnostics import Diagnostic, InputError
from cardgen.core.origins import Origin
from cardgen.game.decks import DeckDefinition, read_deck_table
from cardgen.game.element_tree import ElementNode, own_columns
from cardgen.game.model import GameplayRules
from cardgen.game.rows import comparison_key, listed_values, template_columns
from cardgen.game.used_columns import printed_columns, rule_columns, used_columns
from cardgen.host.confined_files import ConfinedFile
from cardgen.host.memory import file_in_memory
from cardgen.source.tables import reserved_columns
from cardgen.source.tables.cells import BLANK_CELL, Cell, HeadedRow, Run, column_name
from cardgen.source.tables.delimited import csv_bytes
from cardgen.source.tables.headed_table import apply_header
from cardgen.source.tables.table_files import read_raw_table

_TAGS = {
    "bold": "b",
    "italic": "i",
    "underlined": "u",
    "struck": "s",
    "raised": "sup",
    "lowered": "sub",
}


class ColumnUses(NamedTuple):
    """How a game reads its columns, which decides what a copy keeps of a formatted cell.

    `printed` are set as text, and `marked_up` always with markup. `evaluated` are read by other
    settings or by the rules, and `in_file_names` by pictures. `tested` has each column and value
    that a condition compares.
    """

    used: frozenset[str]
    printed: frozenset[str]
    marked_up: frozenset[str]
    evaluated: frozenset[str]
    in_file_names: frozenset[str]
    tested: frozenset[tuple[str, str]]


class CsvCopy(NamedTuple):
    """A table as CSV. `losses` say what it cannot keep, and `diagnostics` are the original's."""

    data: bytes
    losses: tuple[InputError, ...]
    diagnostics: tuple[Diagnostic, ...]


def column_uses(nodes: Sequence[ElementNode], rules: GameplayRules, rulesheet: str) -> ColumnUses:
    specs = [node.spec for node in nodes]
    not_plain = [n for n in nodes if not n.spec.text_settings or n.spec.reads_markup()]
    plain = [n for n in nodes if not n.spec.reads_markup()]
    evaluated = (own_columns(spec, without=spec.text_settings) for spec in specs)
    sources = (picture.template for spec in specs for picture in spec.pictures())
    conditions = (c for spec in specs for c in (spec.when, spec.unless) if isinstance(c, dict))
    return ColumnUses(
        used=frozenset(used_columns(nodes, rules, rulesheet)),
        printed=frozenset(printed_columns(nodes, rulesheet)),
        marked_up=frozenset(printed_columns(not_plain, "") - printed_columns(plain, "")),
        evaluated=frozenset(rule_columns(rules)).union(*evaluated),
        in_file_names=frozenset(name for source in sources for name in template_columns(source)),
        tested=frozenset(
            (column_name(column), comparison_key(value))
            for condition in conditions
            for column, values in condition.items()
            for value in listed_values(values)
        ).union(case.kind.key for node in nodes for case, _ in node.cases),
    )


def csv_copy(
    file: ConfinedFile, deck: DeckDefinition, uses: ColumnUses, separator: str = ","
) -> CsvCopy:
    """Copy the cards and any notes. Other rows stay behind, lest they pass for cards in a CSV."""
    cards = read_deck_table(deck, file, uses.used)
    raw = read_raw_table(file, deck.table_request(cards.used))
    table = apply_header(raw.rows, cards.used, Origin(file.name))
    numbers = {record.number for record in cards.records}
    rows = [r for r in table.records if r.number in numbers or not any(map(r.value, cards.used))]
    if len(table.headings) * len(rows) > limits.CELLS:
        raise InputError("csv-copy-too-large", limit=limits.CELLS)
    uses = _with_reserved(uses, reserved_columns.meanings(table.headings, deck.columns))
    texts = (
        [_cell_text(c, row.cells.get(c, BLANK_CELL), uses) for c in table.headings] for row in rows
    )
    data = csv_bytes([table.headings.values(), *filter(any, texts)], separator)
    copied = read_deck_table(deck, file_in_memory("copy.csv", data), uses.used)
    if len(copied.records) != len(cards.records):
        raise InputError("csv-copy-loses-card")
    losses = _losses(cards.records, copied.records, table.headings, uses)
    return CsvCopy(data, tuple(losses), cards.diagnostics)


def _with_reserved(uses: ColumnUses, meanings: Mapping[str, str]) -> ColumnUses:
    """Add cardgen's own uses: the checklist prints the name plainly, and a count is a number."""
    name, count = meanings.get("name", ""), meanings.get("count", "")
    return uses._replace(
        printed=(uses.printed | {name}) - {count},
        marked_up=uses.marked_up - {name},
        evaluated=uses.evaluated | {count},
    )


def _cell_text(column: str, cell: Cell, uses: ColumnUses) -> str:
    """Choose a cell's text: as it is shown if it is printed, and its value if it is evaluated."""
    if _keeps_runs(column, cell, uses):
        return "".join(map(_tagged, cell.runs))
    if column in uses.printed or column not in uses.evaluated or not cell.value:
        return cell.shown
    is_padded = column in uses.in_file_names and cell.shown.isdigit()  # As in 007.png.
    return (
        cell.shown
        if is_padded or (column, comparison_key(cell.shown)) in uses.tested
        else cell.value
    )


def _keeps_runs(column: str, cell: Cell, uses: ColumnUses) -> bool:
    return bool(cell.runs) and column in uses.marked_up and column not in uses.evaluated


def _tagged(run: Run) -> str:
    text = run.text
    for tag in (tag for field, tag in _TAGS.items() if getattr(run, field)):
        text = f"<{tag}>{text}</{tag}>"
    return text


def _losses(
    cards: Sequence[HeadedRow],
    copied: Sequence[HeadedRow],
    headings: Mapping[str, str],
    uses: ColumnUses,
) -> Iterator[InputError]:
    unformatted, rounded = dict[str, None](), dict[str, None]()
    for card, copy in zip(cards, copied, strict=True):
        for column, cell in card.cells.items():
            if column not in uses.printed or _keeps_runs(column, cell, uses):
                continue
            new = copy.cells.get(column, BLANK_CELL)
            if cell.runs:
                unformatted[headings[column]] = None
            elif new.shown != cell.shown or (column in uses.evaluated and new.value != cell.value):
                rounded[headings[column]] = None
    if unformatted:
        yield InputError("csv-copy-loses-formatting", columns=list(unformatted))
    if rounded:
        yield InputError("csv-copy-loses-digits", columns=list(rounded))
