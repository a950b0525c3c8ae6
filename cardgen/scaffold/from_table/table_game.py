"""Write the files of a new game that starts from a card table, with notes on what was guessed."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from cardgen.api.options import parse_sizes
from cardgen.core import limits
from cardgen.core.diagnostics import Diagnostic, GameError, InputError, UsageError
from cardgen.core.file_kinds import TABLE_ENDINGS
from cardgen.core.origins import KeyPath, Origin
from cardgen.core.shapes.card_shape import CardSize
from cardgen.host import bundled
from cardgen.host.confined_files import ConfinedFile
from cardgen.host.interface import HostPath
from cardgen.scaffold.from_table.column_reader import read_columns
from cardgen.scaffold.from_table.column_roles import (
    GuessedRoles,
    TableColumn,
    assign_roles,
    could_be_mistaken_for,
)
from cardgen.scaffold.from_table.layout_generator import (
    COLORED_EDGE,
    LANDSCAPE,
    PORTRAIT,
    ROUND,
    ElementTable,
    back_elements,
    can_take_markup,
    face_elements,
    has_room_for_picture,
)
from cardgen.scaffold.from_table.odd_cells import odd_cell_diagnostics
from cardgen.scaffold.from_table.picture_matching import TablePictures, match_pictures
from cardgen.source.tables.reserved_columns import COUNT_HEADINGS
from cardgen.source.writing.toml_writing import blocks_text, pair_text, value_text

_FIRST_KEYS = ("type", "text", "src", "box")
# A plain "red" names a side rather than a shade, and is harsh at the full strength of CSS.
_SHADES = {
    "red": "#b5412e",
    "orange": "#d9822b",
    "yellow": "#e3b93c",
    "green": "#3f7d4e",
    "blue": "#2a68a0",
    "purple": "#6b4a91",
}


def table_game_files(
    path: HostPath, picture_folder: HostPath | None, title: str, size: str
) -> tuple[dict[str, bytes | ConfinedFile], list[Diagnostic]]:
    """Return game.toml, a copy of the table and the pictures to copy, and then the notes."""
    chosen = parse_sizes(size)[0]
    if not path.is_file():
        raise UsageError("new-table-not-a-file", path=str(path))
    file = ConfinedFile(path, path.parent, path.name)
    try:
        sheet, columns, rows, diagnostics = read_columns(file)
    except InputError as error:
        raise GameError(error.as_diagnostic(Origin(file.name))) from None
    roles = assign_roles(columns)
    pictures = match_pictures(picture_folder, roles, columns)
    ending = path.suffix.lower() if path.suffix.lower() in TABLE_ENDINGS else None
    copy = f"cards{ending or ('.xlsx' if sheet else '.csv')}"
    settings = {"cards": copy, "sheet": sheet, "columns": _reserved_columns(roles, columns)}
    table_settings = _toml_pairs({key: value for key, value in settings.items() if value})
    art = f"\n\n# Pictures by name.\n{blocks_text(('art',), pictures.art)}" if pictures.art else ""
    parts = {"TITLE": value_text(title), "SIZE": value_text(size), "TABLE": table_settings + art}
    game = _fill_template(
        parts | _themes(roles.first_of("color")) | _layouts(roles, pictures, chosen)
    )
    own = {bundled.GAME_FILE: game.encode(), copy: file.read(limits.TABLE_BYTES)}
    notes = [*diagnostics, *_notes(roles, columns, chosen, path.name), *pictures.notes]
    notes += odd_cell_diagnostics(roles, rows, copy)
    return {**pictures.files, **own}, notes


def _fill_template(parts: Mapping[str, str]) -> str:
    """Fill in one pass, so that no title or heading is taken for a part of the template."""
    template = bundled.read_text(bundled.LAYOUTS / "from-table.toml")
    game = re.sub(f'(?:"|# )({"|".join(parts)})"?', lambda found: parts[found[1]], template)
    return re.sub(r"\n{3,}", "\n\n", game)


def _themes(color: TableColumn | None) -> dict[str, str]:
    named = {cell.casefold() for cell in color.cells} if color else set()
    return {
        "SHADES": _toml_pairs({name: shade for name, shade in _SHADES.items() if name in named}),
        "INK_SAVER": _toml_pairs({"hide": [COLORED_EDGE]}) if color else "",
    }


def _layouts(roles: GuessedRoles, pictures: TablePictures, size: CardSize) -> dict[str, str]:
    """Write the face and the back. The round design serves for a hexagon too, as it fits inside."""
    frame = LANDSCAPE if size.is_landscape else PORTRAIT
    drawn_for = {"round": ROUND.name}
    if (variant := size.shape.variant) and variant not in drawn_for:
        drawn_for[variant] = (
            f"{variant}:{ROUND.height}mm{size.shape.turned_suffix * size.is_turned}"
        )

    def toml(name: str, base: dict[str, ElementTable], on_round: dict[str, ElementTable]) -> str:
        variants = (
            f"# What is different on {shape} cards.\n"
            + blocks_text(("layouts", name, shape), _variant_overrides(base, on_round))
            for shape in drawn_for
        )
        return "\n".join((*_element_tables(("layouts", name), base), *variants)).rstrip("\n")

    faces = (face_elements(roles, pictures, each) for each in (frame, ROUND))
    backs = (back_elements(roles.first_of("answer"), each) for each in (frame, ROUND))
    return {
        "DRAWN_FOR": value_text([frame.name, *drawn_for.values()]),
        "FACE": toml("face", *faces),
        "BACK": toml("back", *backs),
    }


def _reserved_columns(roles: GuessedRoles, columns: Sequence[TableColumn]) -> dict[str, str | bool]:
    """Return the `columns` setting, with any meaning off that a column could be mistaken for."""
    chosen: dict[str, str | bool] = {}
    if roles.name and roles.name.name != "name":
        chosen["name"] = roles.name.heading
    unused = _unused(roles, columns)
    reserved = {"count": COUNT_HEADINGS, "layout": ("layout",), "back": ("back",)}
    for meaning, spellings in reserved.items():
        matching = [column for column in columns if column.name in spellings]
        if meaning == "count" and roles.copies:
            chosen |= {} if matching == [roles.copies] else {meaning: roles.copies.heading}
        elif matching or any(could_be_mistaken_for(column, meaning) for column in unused):
            chosen[meaning] = False
    return chosen


def _unused(roles: GuessedRoles, columns: Sequence[TableColumn]) -> list[TableColumn]:
    shown = [column for role, column in roles.others if role != "picture"]
    return [column for column in columns if column not in (roles.name, roles.copies, *shown)]


def _notes(
    roles: GuessedRoles, columns: Sequence[TableColumn], size: CardSize, file: str
) -> Iterator[Diagnostic]:
    """Tell the user what was guessed about the table, and what the layout leaves out."""
    origin = Origin(file)
    if hidden := [c for c in _unused(roles, columns) if c != roles.first_of("picture")]:
        yield Diagnostic.note(
            "new-columns-not-shown",
            origin,
            headings=[column.heading for column in hidden],
            has_braces=any({"{", "}"} & {*column.name} for column in hidden),
        )
    if roles.copies and roles.copies.name not in COUNT_HEADINGS:
        yield Diagnostic.note("new-column-taken-as-copies", origin, heading=roles.copies.heading)
    if answer := roles.first_of("answer"):
        yield Diagnostic.note("new-column-on-back", origin, heading=answer.heading)
    texts = (*roles.all_of("rules"), *roles.all_of("answer"))
    if headings := [column.heading for column in texts if not can_take_markup(column)]:
        yield Diagnostic.note("new-markup-off", origin, headings=headings)
    if size.shape.variant and not has_room_for_picture(roles, ROUND):
        yield Diagnostic.note("new-no-room-for-picture", origin)


def _variant_overrides(
    base: Mapping[str, ElementTable], wanted: Mapping[str, ElementTable]
) -> dict[str, ElementTable]:
    """Return what a variant must say to turn the `base` elements into the `wanted` ones."""
    hidden: dict[str, ElementTable] = {name: {"when": False} for name in base if name not in wanted}
    changed = {name: _changed_keys(base.get(name, {}), each) for name, each in wanted.items()}
    return hidden | {name: each for name, each in changed.items() if each}


def _changed_keys(base: ElementTable, wanted: ElementTable) -> ElementTable:
    return {
        key: _changed_keys(base[key], value) if _is_child(key, value) else value
        for key, value in wanted.items()
        if value != base.get(key)
    }


def _is_child(key: str, value: object) -> bool:
    # A condition may name a column called "type".
    return isinstance(value, dict) and "type" in value and key not in ("when", "unless")


def _element_tables(path: KeyPath, elements: Mapping[str, ElementTable]) -> Iterator[str]:
    """Write a [table] for each element, followed by those of its children."""
    for name, element in elements.items():
        children = {key: value for key, value in element.items() if _is_child(key, value)}
        keys = dict.fromkeys(key for key in (*_FIRST_KEYS, *element) if key in element)
        own = {key: element[key] for key in keys if key not in children}
        yield blocks_text((*path, name), own)
        yield from _element_tables((*path, name), children)


def _toml_pairs(values: Mapping[str, Any]) -> str:
    return "\n".join(pair_text(key, value) for key, value in values.items())
