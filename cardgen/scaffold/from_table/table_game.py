"""The files of a new game that starts from a card table, and what its maker should be told."""

import re
from collections.abc import Iterator, Mapping, Sequence

from cardgen.api.options import chosen_sizes
from cardgen.core import limits
from cardgen.core.diagnostics import Diagnostic, worded_diagnostic, worded_usage_error
from cardgen.core.file_kinds import TABLE_ENDINGS
from cardgen.core.phrases import listing
from cardgen.core.shapes.card_shape import CardSize
from cardgen.host import bundled
from cardgen.host.folder import File
from cardgen.host.interface import HostPath
from cardgen.scaffold.from_table import first_layout
from cardgen.scaffold.from_table.column_roles import Roles, mistaken_for, roles_of
from cardgen.scaffold.from_table.first_boxes import LANDSCAPE, ROUND, UPRIGHT, boxes_for
from cardgen.scaffold.from_table.layout_writing import (
    Element,
    changes,
    element_tables,
    lines,
)
from cardgen.scaffold.from_table.table_pictures import TablePictures, pictures_for
from cardgen.scaffold.from_table.table_survey import Column, survey
from cardgen.scaffold.starters import Contents, with_schema
from cardgen.source.tables.reserved_columns import COUNTS
from cardgen.source.writing.toml_writing import blocks_text, value_text

# A plain "red" names a side rather than a shade, and is harsh at the full strength of CSS.
_SHADES = {
    "red": "#b5412e",
    "orange": "#d9822b",
    "yellow": "#e3b93c",
    "green": "#3f7d4e",
    "blue": "#2a68a0",
    "purple": "#6b4a91",
}


def game_of_table(
    path: HostPath, picture_folder: HostPath | None, title: str, size: str
) -> tuple[Contents, list[Diagnostic]]:
    chosen = chosen_sizes(size)[0]
    if not path.is_file():
        raise worded_usage_error(
            f"{path} is not a file. Name a table, such as a CSV, XLSX or ODS file."
        )
    file = File(path, path.parent, path.name)
    sheet, columns, diagnostics = survey(file)
    roles = roles_of(columns)
    pictures = pictures_for(picture_folder, roles, columns)
    ending = path.suffix.lower() if path.suffix.lower() in TABLE_ENDINGS else None
    copy = f"cards{ending or ('.xlsx' if sheet else '.csv')}"
    settings = {"cards": copy, "sheet": sheet, "columns": _reserved(roles, columns)}
    reading = lines({key: value for key, value in settings.items() if value})
    art = f"\n\n# Pictures by name.\n{blocks_text(('art',), pictures.art)}" if pictures.art else ""
    parts = {"TITLE": value_text(title), "SIZE": value_text(size), "TABLE": reading + art}
    game = _filled_in(
        parts | _themes(roles.one("color")) | _layouts(roles, pictures, title, chosen)
    )
    own = {bundled.GAME_FILE: game.encode(), copy: file.read(limits.TABLE_BYTES)}
    notes = [*diagnostics, *_notes(roles, columns, chosen, path.name), *pictures.notes]
    return with_schema({**pictures.files, **own}), notes


def _filled_in(parts: Mapping[str, str]) -> str:
    """In one pass, so that no title or heading is taken for a part of the template."""
    template = bundled.read_text(bundled.LAYOUTS / "from-table.toml")
    game = re.sub(f'(?:"|# )({"|".join(parts)})"?', lambda found: parts[found[1]], template)
    return re.sub(r"\n{3,}", "\n\n", game)


def _themes(color: Column | None) -> dict[str, str]:
    named = {cell.casefold() for cell in color.cells} if color else set()
    return {
        "SHADES": lines({name: shade for name, shade in _SHADES.items() if name in named}),
        "INK_SAVER": lines({"hide": [first_layout.COLORED_EDGE]}) if color else "",
    }


def _layouts(roles: Roles, pictures: TablePictures, title: str, size: CardSize) -> dict[str, str]:
    """The round design serves a hexagon too, since it fits within one as far across."""
    frame = LANDSCAPE if size.is_landscape else UPRIGHT
    drawn_for = {"round": ROUND.name}
    if (variant := size.shape.variant) and variant not in drawn_for:
        drawn_for[variant] = f"{variant}:{ROUND.height}mm"

    def written(name: str, usual: dict[str, Element], round: dict[str, Element]) -> str:
        variants = (
            f"# What is different on {shape} cards.\n"
            + blocks_text(("layouts", name, shape), changes(usual, round))
            for shape in drawn_for
        )
        return "\n".join((*element_tables(("layouts", name), usual), *variants)).rstrip("\n")

    faces = (first_layout.face(roles, pictures, each) for each in (frame, ROUND))
    backs = (first_layout.back(title, roles.one("answer"), each) for each in (frame, ROUND))
    return {
        "DRAWN_FOR": value_text([frame.name, *drawn_for.values()]),
        "FACE": written("face", *faces),
        "BACK": written("back", *backs),
    }


def _reserved(roles: Roles, columns: Sequence[Column]) -> dict[str, str | bool]:
    """The game file's `columns`. A meaning is freed wherever a column could be mistaken for it."""
    chosen: dict[str, str | bool] = {}
    if roles.name and roles.name.name != "name":
        chosen["name"] = roles.name.heading
    unused = _unused(roles, columns)
    for meaning, spellings in (("count", COUNTS), ("layout", ("layout",)), ("back", ("back",))):
        spelt = [column for column in columns if column.name in spellings]
        if meaning == "count" and roles.copies:
            chosen |= {} if spelt == [roles.copies] else {meaning: roles.copies.heading}
        elif spelt or any(mistaken_for(column, meaning) for column in unused):
            chosen[meaning] = False
    return chosen


def _unused(roles: Roles, columns: Sequence[Column]) -> list[Column]:
    used = (
        roles.name,
        roles.copies,
        *(column for role, column in roles.others if role != "picture"),
    )
    return [column for column in columns if column not in used]


def _notes(
    roles: Roles, columns: Sequence[Column], size: CardSize, file: str
) -> Iterator[Diagnostic]:
    def note(cause: str, remedy: str) -> Diagnostic:
        return worded_diagnostic("note", cause, remedy, file)

    def quoted(columns: Sequence[Column]) -> str:
        return listing((f'"{column.heading}"' for column in columns), limits.COLUMNS)

    if unshown := [c for c in _unused(roles, columns) if c != roles.one("picture")]:
        remedy = "To print one, add a text with its heading in braces."
        if any({"{", "}"} & {*column.name} for column in unshown):
            remedy += " A heading with a brace in it must be renamed first."
        yield note(f"the layout does not show these columns: {quoted(unshown)}", remedy)
    if roles.copies and roles.copies.name not in COUNTS:
        cause = f"the column {quoted([roles.copies])} is taken as the number of copies"
        yield note(cause, "If it is not, write count = false in the game file's `columns`.")
    if answer := roles.one("answer"):
        cause = f"the column {quoted([answer])} is printed on the back of each card"
        yield note(cause, "To have it on the front, move its text there.")
    texts = (*roles.every("rules"), *roles.every("answer"))
    if plain := [column for column in texts if not first_layout.can_take_markup(column)]:
        cause = f"markup is off for {quoted(plain)}, since the game has no such :icons: yet"
        yield note(cause, "Name them under [art], and then set markup = true.")
    if size.shape.variant and boxes_for(roles, ROUND).picture is None:
        cause = "the text fills a card of this shape, so any picture lies faintly behind it"
        yield note(cause, "For a picture of its own, choose a rectangular size.")
