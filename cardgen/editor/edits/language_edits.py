"""Add or remove a language, and translate cells, texts and words into the one in view."""

from cardgen.core.diagnostics import InputError
from cardgen.core.messages import Message
from cardgen.core.origins import Origin
from cardgen.editor.edits.columns.removal import remove_columns
from cardgen.editor.edits.columns.table_columns import all_grids
from cardgen.editor.edits.pending_edit import EditResult, PendingEdit
from cardgen.editor.edits.setting_edits import remove_to_bin
from cardgen.editor.edits.tables import cells
from cardgen.editor.loaded.table_grids import TableGrid, TableGridRow
from cardgen.editor.loaded.translations import (
    choices_of,
    columns_to_translate,
    languages_of,
    row_templates,
    translation_column,
    with_columns,
)
from cardgen.game.languages import (
    added_placeholders,
    english_words,
    normalised_code,
    select_language,
    translation_headings,
)
from cardgen.game.rows import template_columns
from cardgen.source.tables.cells import column_name
from cardgen.source.writing.toml_edits import Set

_SIGN_KEYS = frozenset(("thousands", "decimal"))
# The separators in numbers that every bundled font for text has.
_PRINTABLE_SIGNS = frozenset(".,'’\xa0")


def add_language(
    edit: PendingEdit, code: str, name: str, thousands: str = "", decimal: str = ""
) -> EditResult:
    """Add a language by its code, with its signs in numbers. `name` is what the page calls it."""
    language = select_language(edit.view.definition.spec, code)[0]
    if not language.is_translation:
        raise InputError("edit-language-is-own", name=name)
    _refuse_translation(edit, code, name)
    signs = _own_signs(thousands, decimal)
    edit.change_game_file(Set(("languages", code), {"words": signs} if signs else {}))
    return EditResult(Message("edited-language-added", name=name), code)


def remove_language(edit: PendingEdit, name: str) -> EditResult:
    """Put the language in view in the bin, with its columns. The file of its rules stays."""
    table, code = _language_table(edit), edit.game.language.code
    if edit.written(table) is not None:
        remove_to_bin(edit, table, Message("bin-language", name=name))
    # Decks may share a file, whose columns must go only once.
    grids = {g.id if g.kind == "inline" else g.file: g for g in all_grids(edit).values()}
    for grid in grids.values():
        headings = translation_headings(columns_to_translate(edit.view, grid), code)
        if columns := [column for column in grid.headings if column in headings]:
            label = Message("bin-language-columns", name=name, deck=grid.deck.title)
            remove_columns(edit, grid, columns, label)
    return EditResult(Message("edited-language-removed", name=name))


def set_own_language(
    edit: PendingEdit, code: str, name: str, thousands: str = "", decimal: str = ""
) -> EditResult:
    """Say which language the game is written in, and give it that language's signs in numbers."""
    spec = edit.view.definition.spec
    old, old_table = select_language(spec, None)
    new = select_language(spec, code)[0]
    _refuse_translation(edit, code, name)
    edit.change_game_file(Set(("language",), code))
    has_only_signs = old_table.model_fields_set == {"words"} and set(old.words) <= _SIGN_KEYS
    if new.is_translation and has_only_signs:
        # Left behind, they would count as a translation.
        edit.remove(edit.game.origin / "languages" / old.code)
    if _SIGN_KEYS.isdisjoint(new.words):
        for key, sign in _own_signs(thousands, decimal).items():
            edit.set(edit.game.origin / "languages" / new.code / "words" / key, sign)
    return EditResult(Message("edited-own-language", name=name))


def _own_signs(thousands: str, decimal: str) -> dict[str, str]:
    """Return the signs that differ from English, or none if the fonts may lack either."""
    signs = {"thousands": _unbreakable(thousands), "decimal": decimal}
    if not _PRINTABLE_SIGNS.issuperset(signs.values()):
        return {}
    return {key: sign for key, sign in signs.items() if sign != english_words()[key]}


def _unbreakable(sign: str) -> str:
    """Make any space a no-break space. Many fonts lack the narrow one that French has."""
    return "\xa0" if sign.isspace() else sign


def _refuse_translation(edit: PendingEdit, code: str, name: str) -> None:
    if normalised_code(code) in map(normalised_code, languages_of(edit.view)):
        raise InputError("edit-language-exists", name=name)


def translate_text(edit: PendingEdit, original: str, text: str) -> EditResult:
    """Translate a layout's fixed text, or a hand's name. A blank takes the translation away."""
    _check_placeholders(text, original)
    _set_or_remove(edit, _language_table(edit) / "texts" / original, text.strip())
    return EditResult(Message("edited-translation", original=original))


def translate_word(edit: PendingEdit, key: str, form: int, text: str) -> EditResult:
    """Replace one of cardgen's words. Where it has a plural, `form` is 1 for that."""
    if (english := english_words().get(key)) is None:
        raise InputError("translation-word-unknown", key=key, known=english_words())
    _check_placeholders(text, "".join(english))
    # A separator of thousands may well be a space.
    words: str | list[str] = _unbreakable(text) if key == "thousands" else text.strip()
    old = edit.game.language.words.get(key)
    if words and isinstance(english, list):
        # Until both forms are given, the first serves for both.
        forms = [old, old] if isinstance(old, str) else list(old or [str(words)] * 2)
        forms[bool(form)] = str(words)
        words = forms
    _set_or_remove(edit, _language_table(edit) / "words" / key, words)
    original = english if isinstance(english, str) else english[bool(form)]
    return EditResult(Message("edited-translation", original=original))


def _language_table(edit: PendingEdit) -> Origin:
    if not edit.game.language.code:
        raise InputError("edit-language-gone")
    return edit.game.origin / "languages" / edit.game.language.code


def _set_or_remove(edit: PendingEdit, origin: Origin, value: str | list[str]) -> None:
    if value:
        edit.set(origin, value)
    else:
        edit.remove(origin)


def _check_placeholders(text: str, original: str) -> None:
    if added := added_placeholders(text, original):
        known = [f"{{{name}}}" for name in sorted(template_columns(original))]
        raise InputError("translation-placeholder-unknown", name=added[0], known=known)


def translate_cells(
    edit: PendingEdit,
    table: str,
    rows: list[str],
    column: str,
    original: str,
    text: str,
    is_choice: bool = False,
) -> EditResult:
    """Translate a text that some rows have in a column, or among the choices of their `each`."""
    grid, text = edit.grid(table), text.strip()
    if not edit.game.language.is_translation:
        raise InputError("edit-language-gone")
    for row in (cells.find_row(grid, key) for key in rows):
        if is_choice:
            _translate_choice(edit, grid, row, column, original, text)
            continue
        edit.changed_cells.append((row, column))
        if row.each:
            _check_placeholders(text, original)
        heading = translation_column(grid, column, edit.game.language.code)
        translated = _translated_choices(edit, row)
        cells.set_cell(
            edit, grid, row, heading, with_columns(text, translated) if row.each else text
        )
    return EditResult(Message("edited-translation", original=original[:60]))


def _translated_choices(edit: PendingEdit, row: TableGridRow) -> dict[str, str]:
    """Map each column of a row's choices that has a translation to the column of that."""
    names = {column_name(c) for key in row.each for choice in choices_of(row, key) for c in choice}
    headings = translation_headings(names, edit.game.language.code)
    return {original: name for name, original in headings.items() if name in names}


def _translate_choice(
    edit: PendingEdit, grid: TableGrid, row: TableGridRow, column: str, original: str, text: str
) -> None:
    """Give a choice its translation, and have the row's translated texts read that."""
    code = edit.game.language.code
    heading = _translated_choices(edit, row).get(column, f"{column}_{code}")
    for key in row.each:
        for index, choice in enumerate(choices_of(row, key)):
            cell = next((str(v) for name, v in choice.items() if column_name(name) == column), None)
            if cell == original:
                path = *grid.keys, row.number - 1, "each", key, index
                edit.change_inline_table(grid, Set(path, {**choice, heading: text}))
    for name, template in row_templates(row, columns_to_translate(edit.view, grid)).items():
        own = translation_column(grid, name, code)
        current = row.cells.get(column_name(own)) or template
        if column in template_columns(current):
            cells.set_cell(edit, grid, row, own, with_columns(current, {column: heading}))
