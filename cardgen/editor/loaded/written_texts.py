"""List every text that a game's files hold, so that a name in them can be found and followed."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any, Literal, NamedTuple

from cardgen.core.origins import KeyPath, Origin
from cardgen.editor.loaded.loaded_game import LoadedGameView
from cardgen.editor.loaded.table_grids import TableGrid, TableGridRow, read_grids
from cardgen.editor.loaded.translations import languages_of, rulesheet_texts
from cardgen.game.languages import normalised_code, translation_headings
from cardgen.game.used_columns import columns_with_markup, printed_columns
from cardgen.host.confined_files import find
from cardgen.source.tables.cells import column_name
from cardgen.source.toml_file import read_toml

Owner = Literal["card", "layout", "keyword", "translation", "rules", "setting"]
_WITHOUT_TEXTS = ("art", "styles", "themes")


class WrittenText(NamedTuple):
    """A text, and what has it: an `owner` that people know by `name`.

    It is a `cell` of a table's file, a value or a key at a TOML `origin`, or else all of a file.
    A `column` is also that of a default or a parameter, and is the original one of a translation.
    """

    text: str
    owner: Owner
    name: str
    origin: Origin
    column: str = ""
    language: str = ""
    cell: tuple[TableGrid, TableGridRow, str] | None = None
    is_key: bool = False


class GameTexts:
    """The texts of a game in all its decks and languages, and how its layouts read them."""

    def __init__(self, view: LoadedGameView) -> None:
        self._view, nodes = view, view.game.nodes
        self.marked_columns = columns_with_markup(nodes)
        self.plain_columns = printed_columns([n for n in nodes if not n.spec.reads_markup()], "")
        self._marked_texts = {t for n in nodes if n.spec.reads_markup() for t in n.spec.texts()}

    @cached_property
    def all(self) -> list[WrittenText]:
        return [*self._in_tables(), *self._in_settings(), *self._in_rules()]

    def has_markup(self, text: WrittenText) -> bool:
        """Tell whether the marks in a text count, and do not just print as they are typed."""
        return text.column in self.marked_columns or text.column not in self.plain_columns

    def has_keywords(self, text: WrittenText) -> bool:
        if text.column:
            return text.column in self.marked_columns
        if text.owner == "translation":
            return text.origin.keys[-1] in self._marked_texts
        return text.origin.keys[-1:] == ("text",) and text.text in self._marked_texts

    def _in_tables(self) -> Iterator[WrittenText]:
        view, definitions = self._view, {deck.name: deck for deck in self._view.definition.decks}
        for deck in view.game.decks:
            for grid in read_grids(definitions[deck.name], deck, view.game, view.grids):
                names, origin = grid.column_for("name") or "", Origin(grid.file)
                columns = {column: self.original_of(column) for column in grid.headings}
                for row in grid.rows if grid.kind != "inline" else ():
                    name = row.cells.get(names) or str(row.number)
                    for column, text in row.cells.items():
                        cell = grid, row, column
                        yield WrittenText(text, "card", name, origin, *columns[column], cell)

    def original_of(self, column: str) -> tuple[str, str]:
        """Split a column such as text_de into the one that it translates, and its language."""
        return self._originals.get(column, (column, ""))

    @cached_property
    def _originals(self) -> dict[str, tuple[str, str]]:
        printed = self.marked_columns | self.plain_columns
        return {
            name: (column, normalised_code(code))
            for code in languages_of(self._view)
            for name, column in translation_headings(printed, code).items()
            if name not in printed
        }

    def _in_settings(self) -> Iterator[WrittenText]:
        for file in self._view.definition.files:
            data = read_toml(find(self._view.game.root, file.origin.file)).data
            for keys, text, row in _strings(data, (), ""):
                if keys[0] not in _WITHOUT_TEXTS:
                    yield from self._of_setting(text, file.origin.joined(*keys), row)

    def _of_setting(self, text: str, origin: Origin, row: str) -> Iterator[WrittenText]:
        keys = origin.keys
        last = next(key for key in reversed(keys) if isinstance(key, str))
        code = normalised_code(str(keys[1])) if keys[0] == "languages" else ""
        match keys[2:] if keys[0] in ("decks", "languages") else keys:
            case ("layouts", layout, *_, "parameters", _):
                yield WrittenText(text, "layout", str(layout), origin, column_name(last))
            case ("layouts", layout, *_):
                yield WrittenText(text, "layout", str(layout), origin)
            case ("cards" | "reference" | "defaults" | "defaults_by", _, *_):
                yield WrittenText(text, "card", row, origin, *self.original_of(column_name(last)))
            case ("keywords", _):
                yield WrittenText(text, "keyword", last, origin, language=code)
            case ("texts", _):
                yield WrittenText(text, "translation", code, origin, language=code)
                yield WrittenText(last, "translation", code, origin, is_key=True)
            case ("title" | "subtitle",):
                yield WrittenText(text, "setting", last, origin, f"game_{last}", code)
            case _:
                yield WrittenText(text, "setting", str(keys[0]), origin)

    def _in_rules(self) -> Iterator[WrittenText]:
        texts = rulesheet_texts(self._view)
        return (WrittenText(text, "rules", name, Origin(name)) for name, text in texts.items())


def _strings(value: Any, keys: KeyPath, row: str) -> Iterator[tuple[KeyPath, str, str]]:
    """Yield each text in TOML data with its keys, and the name of the row that it is in."""
    if isinstance(value, str):
        yield keys, value, row
    elif isinstance(value, dict):
        for key, inner in value.items():
            yield from _strings(inner, (*keys, key), row)
    elif isinstance(value, list):
        for index, inner in enumerate(value):
            name = inner.get("name", index + 1) if isinstance(inner, dict) else ""
            yield from _strings(inner, (*keys, index), row or str(name))
