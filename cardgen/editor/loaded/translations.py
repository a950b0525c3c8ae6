"""Find a game's languages, and the cells that there are to translate."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from typing import Any, NamedTuple

from cardgen.editor.loaded.loaded_game import LoadedGameView
from cardgen.editor.loaded.table_grids import TableGrid, TableGridRow
from cardgen.game.game_files import markdown_text, read_rulesheet_source
from cardgen.game.language_codes import ALSO_WORDS, split_language
from cardgen.game.languages import has_words, is_a_value, normalised_code, translation_headings
from cardgen.game.model import Language
from cardgen.game.rows import split_template, template_columns
from cardgen.game.schema.game_file import LanguageSpec
from cardgen.game.used_columns import printed_columns
from cardgen.host.confined_files import ASSETS_PREFIX
from cardgen.source.tables.cells import column_name


class CellText(NamedTuple):
    """Words in a row, and their translation. A `choice` is one of the values that `each` lists."""

    row: TableGridRow
    column: str
    original: str
    translation: str
    is_choice: bool = False


def languages_of(view: LoadedGameView) -> list[str]:
    """List the game's translations. A column of words such as name_de is enough to make one."""
    game, own = view.game, normalised_code(view.definition.spec.language or "")
    codes = {normalised_code(code): code for code in (*game.languages, game.language.code)}
    for code, columns in _translated_columns(view).items():
        if len(columns) > (code in ALSO_WORDS):
            codes.setdefault(code, code)
    return [code for plain, code in codes.items() if plain not in ("", own)]


def _translated_columns(view: LoadedGameView) -> dict[str, set[str]]:
    printed, found = printed_columns(view.game.nodes, ""), defaultdict(set)
    for deck in view.game.decks:
        grid = view.grids.get(f"{deck.name}/cards")
        for column in grid.headings if grid else deck.cards[0].cells:
            original, code = split_language(column) or ("", "")
            pairs = ((c.cells.get(original, ""), c.cells.get(column, "")) for c in deck.cards)
            if original in printed and any(all(map(has_words, pair)) for pair in pairs):
                found[code].add(original)
    return found


def rulesheet_texts(view: LoadedGameView) -> dict[str, str]:
    """Return the text of the game's own rulesheet in each language, by its file."""
    return {file: text for file, (_, text) in rulesheets(view).items()}


def rulesheets(view: LoadedGameView) -> dict[str, tuple[str, str]]:
    """Return each rulesheet's language, which is blank for the original, and text, by its file."""
    spec, found = view.definition.spec, dict[str, tuple[str, str]]()
    for code in ("", *languages_of(view)):
        language = Language(code, is_translation=bool(code))
        given = spec.languages.get(code or spec.language or "", LanguageSpec())
        file = spec.rulesheet_settings.file
        source, _ = read_rulesheet_source(view.game.root, file, language, given.rulesheet)
        if source and source.file and not source.file.name.startswith(ASSETS_PREFIX):
            found.setdefault(source.file.name, (code, source.text))
    return found


def columns_to_translate(view: LoadedGameView, grid: TableGrid) -> set[str]:
    printed = printed_columns(view.game.nodes, markdown_text(view.game.markdown))
    return {*printed, grid.column_for("name") or "name"} - {"id"}


def translation_column(grid: TableGrid, column: str, code: str) -> str:
    """Return the heading of a column's translation: the one that the table has, or a new one."""
    originals = [column, "name"] if column == grid.column_for("name") else [column]
    present = (name for name in translation_headings(originals, code) if name in grid.headings)
    name = next(present, None)
    return grid.headings[name] if name else f"{grid.headings.get(column, column)}_{code}"


def cell_texts(view: LoadedGameView, grid: TableGrid, code: str) -> Iterator[CellText]:
    """Yield the printed words of each row, with what a blank cell stands for."""
    printed, defaults = columns_to_translate(view, grid), grid.deck.defaults
    columns = [column for column in {**grid.headings, **defaults} if column in printed]
    sources = {column: column_name(translation_column(grid, column, code)) for column in columns}
    for row in filter(lambda row: row.cells or row.each, grid.rows):
        choices = [choice for key in row.each for choice in choices_of(row, key)]
        chosen = {column_name(column) for choice in choices for column in choice}
        yield from _choice_texts(row, choices, printed, code)
        for column in (column for column in columns if column not in chosen):
            original = row.cells.get(column) or defaults.get(column, "")
            translation = row.cells.get(sources[column], "")
            if row.each and (translation := with_originals(translation)) == original:
                translation = ""  # It is there only to take the translated choices.
            if has_words(original) and not is_a_value(original):
                yield CellText(row, column, original, translation)


def choices_of(row: TableGridRow, key: str) -> list[dict[str, Any]]:
    """Return the cells that each item of one of a row's lists sets. A range of numbers has none."""
    items = row.each[key] if isinstance(row.each[key], list) else []
    return [item if isinstance(item, dict) else {key: item} for item in items]


def row_templates(row: TableGridRow, printed: Collection[str]) -> dict[str, str]:
    """Return the printed cells of a row with `each`, and the name that it has if it gives none."""
    templates = {column: text for column, text in row.cells.items() if column in printed}
    chosen = (column for key in row.each for choice in choices_of(row, key) for column in choice)
    if "name" in {*row.cells, *map(column_name, chosen)}:
        return templates
    return {"name": " ".join(f"{{{key}}}" for key in row.each), **templates}


def _choice_texts(
    row: TableGridRow, choices: list[dict[str, Any]], printed: set[str], code: str
) -> Iterator[CellText]:
    if not choices:
        return
    shown = printed.union(*map(template_columns, row_templates(row, printed).values()))
    for choice in choices:
        cells = {column_name(column): str(cell) for column, cell in choice.items()}
        for column, text in cells.items():
            if column in shown and has_words(text) and not is_a_value(text):
                translations = (cells.get(name) for name in translation_headings([column], code))
                yield CellText(row, column, text, next(filter(None, translations), ""), True)


def with_originals(template: str) -> str:
    """Show a row's template with {suit} where it has {suit_de}, as its original has."""
    splits = {column: split_language(column) for column in template_columns(template)}
    return with_columns(template, {name: split[0] for name, split in splits.items() if split})


def with_columns(template: str, replacements: Mapping[str, str]) -> str:
    """Return a template that reads other columns in place of some."""
    return "".join(
        f"{{{replacements.get(column_name(text), text)}}}"
        if is_column
        else text.replace("{", "{{").replace("}", "}}")
        for text, is_column in split_template(template)
    )
