"""Read a game's card tables as they are written, with every row and column, used or not."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Literal, NamedTuple

from cardgen.core import limits
from cardgen.core.origins import KeyPath
from cardgen.game.decks import DeckDefinition
from cardgen.game.language_codes import split_language
from cardgen.game.model import Card, Deck, Game
from cardgen.game.schema.game_file import InlineRows
from cardgen.host.confined_files import find
from cardgen.source.tables import reserved_columns
from cardgen.source.tables.card_rows import TableFile
from cardgen.source.tables.cells import column_name, plain_cell
from cardgen.source.tables.header_row import find_header
from cardgen.source.tables.workbook import is_workbook


class TableGridRow(NamedTuple):
    """A row of a card table, numbered as in diagnostics, with its cells as a workbook shows them.

    For a row that stands in the game file, `written` is its TOML table. `changes` has the last
    version in which a column was changed, by the column and the author.
    """

    number: int
    cells: Mapping[str, str]
    written: Mapping[str, Any] | None = None
    key: str = ""
    changes: Mapping[tuple[str, str], int] = {}

    @property
    def each(self) -> Mapping[str, Any]:
        """The columns whose combinations the row makes cards of, with their values."""
        each = (self.written or {}).get("each")
        return each if isinstance(each, dict) else {}

    @property
    def each_headings(self) -> dict[str, str]:
        """The headings that its combinations fill, by column. One item may fill several."""
        items = (
            item for values in self.each.values() if isinstance(values, list) for item in values
        )
        inner = (name for item in items if isinstance(item, dict) for name in item)
        return {column_name(heading): heading for heading in (*self.each, *inner)}

    @property
    def each_columns(self) -> set[str]:
        return set(self.each_headings)

    def list_giving(self, column: str) -> str | None:
        """Return the list whose items fill a column besides their own, as suits give a colour."""
        for heading, values in self.each.items():
            items = values if isinstance(values, list) and column_name(heading) != column else ()
            if any(column in map(column_name, item) for item in items if isinstance(item, dict)):
                return heading
        return None

    @property
    def makes_many_cards(self) -> bool:
        """Tell whether the row makes a card for each combination of some values."""
        return bool(self.each)

    def changed_by_another(self, column: str, author: str, since: int) -> bool:
        changes = self.changes.items()
        return any(name == column and by != author and at > since for (name, by), at in changes)


class TableGrid(NamedTuple):
    """A card table that the page shows as a grid. The kind "list" is a JSON file or a decklist.

    `keys` lead to its rows in the game file, or to the name of its file. `headings` and `places`
    give each column's heading and index. A new column of a file would go at the index `width`.
    """

    id: str
    kind: Literal["text", "workbook", "list", "inline"]
    deck: DeckDefinition
    file: str
    keys: KeyPath
    headings: Mapping[str, str]
    rows: Sequence[TableGridRow]
    places: Mapping[str, int] = {}
    header_row: int = 0
    width: int = 0
    wanted: frozenset[str] = frozenset()
    source: TableFile | None = None

    @property
    def is_read_only(self) -> bool:
        return self.kind in ("workbook", "list")

    @property
    def last_number(self) -> int:
        return self.rows[-1].number if self.rows else self.header_row

    def column_for(self, meaning: str) -> str | None:
        """Return the column for a reserved meaning, or None if the game has freed its heading."""
        defaults = reserved_columns.reserved_headings(self.deck.columns)[meaning]
        present = reserved_columns.meanings(self.headings, self.deck.columns)
        return present.get(meaning) or next(iter(defaults), None)

    @property
    def combination_headings(self) -> dict[str, str]:
        """The name, the lists' columns and the copies, which combinations have without a cell."""
        listed = {n: h for row in self.rows if row.each for n, h in row.each_headings.items()}
        if not listed:
            return {}
        present = reserved_columns.meanings({**self.headings, **listed}, self.deck.columns)
        name, copies = (present.get(each) or self.column_for(each) for each in ("name", "count"))
        own = (n for n in listed if (split_language(n) or ("",))[0] not in listed)
        return {n: self.headings.get(n) or listed.get(n, n) for n in (name, *own, copies) if n}

    @property
    def shown_headings(self) -> Mapping[str, str]:
        """The columns in which the page offers a cell."""
        return {**self.combination_headings, **self.headings}

    def listed_columns(self, row: TableGridRow) -> set[str]:
        """Return the columns that a row's lists fill, with the name if they make that up."""
        name = self.column_for("name") or "name"
        return row.each_columns | ({name} - row.cells.keys()) if row.each else set()

    def meaning_of(self, column: str) -> str:
        """Return a column's reserved meaning, such as "count", or a blank if it has none."""
        meanings = reserved_columns.reserved_headings(self.deck.columns)
        return next((each for each in meanings if self.column_for(each) == column), "")

    @property
    def defaults(self) -> Mapping[str, str]:
        """What a blank cell stands for, by its column. Reference cards have no defaults."""
        return self.deck.defaults if self.keys[-1] == "cards" else {}


def read_grids(
    definition: DeckDefinition, deck: Deck, game: Game, earlier: Mapping[str, TableGrid]
) -> Iterator[TableGrid]:
    """Yield a deck's grids. Their rows have no keys yet, unless they are those of `earlier`."""
    cards, reference = definition.settings.cards, definition.settings.reference
    if deck.table:
        same = earlier.get(f"{deck.name}/cards")
        if same and same.source == deck.table:
            yield same._replace(deck=definition, keys=(*definition.origin.keys, "cards"))
        else:
            yield _file_grid(definition, deck.table, game)
    elif not isinstance(cards, str):
        yield inline_grid(definition, "cards", cards or ())
    if reference:
        yield inline_grid(definition, "reference", reference)


def grid_id(card: Card) -> str:
    return f"{card.deck}/{'reference' if card.reference else 'cards'}"


def _file_grid(deck: DeckDefinition, source: TableFile, game: Game) -> TableGrid:
    name, wanted, lines, table = source[:4]
    header, by_number = find_header(lines, wanted), {line.number: line.cells for line in lines}

    def row(number: int) -> TableGridRow:
        cells = by_number.get(number, {})
        return TableGridRow(
            number, {n: cells[at].shown for n, at in table.places.items() if at in cells}
        )

    kind: Literal["text", "workbook", "list"] = "list" if lines and lines[0].listed else "text"
    kind = "workbook" if is_workbook(find(game.root, name).read(limits.TABLE_BYTES)) else kind
    top, numbers = header.row.number if header else 1, [record.number for record in table.records]
    # Blank rows among the others are shown as a spreadsheet shows them, so that a paste lines up.
    if kind == "text" and numbers and numbers[-1] - top - len(numbers) <= limits.CARDS:
        numbers = sorted({*numbers, *(n for n in range(top, numbers[-1]) if n not in by_number)})
    return TableGrid(
        id=f"{deck.name}/cards",
        kind=kind,
        deck=deck,
        file=name,
        keys=(*deck.origin.keys, "cards"),
        headings=table.headings,
        rows=list(map(row, numbers)),
        places=table.places,
        header_row=top,
        width=max((max(line.cells) + 1 for line in lines), default=0),
        wanted=wanted,
        source=source,
    )


def inline_grid(deck: DeckDefinition, key: str, tables: InlineRows) -> TableGrid:
    def cells(table: Mapping[str, Any]) -> dict[str, Any]:
        return {name: cell for name, cell in table.items() if not isinstance(cell, dict | list)}

    headings = {column_name(name): name for table in tables for name in cells(table)}
    rows = [
        TableGridRow(
            number, {column_name(n): plain_cell(c).value for n, c in cells(table).items()}, table
        )
        for number, table in enumerate(tables, 1)
    ]
    keys = *deck.origin.keys, key
    return TableGrid(f"{deck.name}/{key}", "inline", deck, deck.origin.file, keys, headings, rows)
