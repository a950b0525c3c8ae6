"""Start a game folder: from a bundled game or a design, from finished pictures, or from a table."""

import io
import json
import re
import zlib
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from pathlib import PurePath
from zipfile import BadZipFile, ZipFile, is_zipfile

from cardgen.api.options import parse_sizes
from cardgen.api.requests import Listener
from cardgen.core import limits
from cardgen.core.diagnostics import InputError, UsageError, as_usage_error
from cardgen.core.file_kinds import PICTURE_ENDINGS
from cardgen.core.file_names import composed, portable_name
from cardgen.core.shapes.card_shape import CardSize
from cardgen.game.schema.json_schema import json_schema
from cardgen.host import bundled
from cardgen.host.confined_files import ConfinedFile, visible_files
from cardgen.host.game_settings import forget_game
from cardgen.host.interface import HostPath
from cardgen.host.safe_write import refuse_links_out_of, write_files
from cardgen.icons.library import IconLibrary
from cardgen.layout.elements.registry import ELEMENTS
from cardgen.pictures.svg.strip_metadata import picture_without_metadata
from cardgen.scaffold.design_starter import design_starter_files
from cardgen.scaffold.from_pictures.picture_deck import picture_game_files, read_picture_deck
from cardgen.scaffold.from_table.card_pictures import with_offered_icons
from cardgen.scaffold.from_table.guessing import guess_plan
from cardgen.scaffold.from_table.import_summary import ImportSummary, import_summary
from cardgen.scaffold.from_table.plan import ImportPlan
from cardgen.scaffold.from_table.source import ImportSource, read_source
from cardgen.scaffold.from_table.table_game import TableGame, table_game
from cardgen.source.writing.toml_edits import Set, edited_toml

_SCHEMA_FILE = "game.schema.json"
# This matches up to any id in a sprite sheet. A path with a placeholder stays bundled.
_BUNDLED_ART = re.compile(rb'"assets:(art/[^"#{]+)(?=["#])')

# A picture stays a file, so that it is read only when its turn comes to be copied.
_Files = Mapping[str, bytes | ConfinedFile]


def starting_points() -> dict[str, PurePath]:
    """Return the folders that can be copied, by name: the bundled games and the blank one."""
    return bundled.games() | {"blank": bundled.BLANK}


def new_from_starter(folder: HostPath, game: str, title: str = "") -> None:
    """Copy a bundled game. The bundled art that it uses is copied in, so that it can be edited."""
    games = starting_points()
    if game not in games:
        raise UsageError("new-starter-unknown", name=game, known=games)
    source = folder.host.path(games[game])
    files = {path.as_posix(): (source / path).read_bytes() for path in visible_files(source)}
    tomls = [path for path in files if path.endswith(".toml")]
    assets = {asset.decode() for path in tomls for asset in _BUNDLED_ART.findall(files[path])}
    paths = _paths_for_art(sorted(assets), files)
    for path in tomls:
        files[path] = _BUNDLED_ART.sub(lambda m: f'"{paths[m[1].decode()]}'.encode(), files[path])
    if title:
        name = bundled.GAME_FILE
        files[name] = edited_toml(files[name], name, [Set(("title",), title)])
    art = {path: bundled.read_bytes(bundled.ASSETS / asset) for asset, path in paths.items()}
    _write(folder, art | files)


def _paths_for_art(assets: Sequence[str], taken: Collection[str]) -> dict[str, str]:
    """Put each asset directly in art/, unless two files would have the same name there."""
    flat = {asset: f"art/{PurePath(asset).name}" for asset in assets}
    uses = Counter((*flat.values(), *taken))
    return {asset: path if uses[path] == 1 else asset for asset, path in flat.items()}


def new_from_pictures(
    folder: HostPath, pictures: HostPath, size: str | None, listener: Listener
) -> tuple[int, CardSize]:
    """Make a deck of a folder or a PDF, and return the number of its cards and their size."""
    with as_usage_error():
        deck = read_picture_deck(pictures, parse_sizes(size)[0] if size else None)
        listener.report(deck.diagnostics)
        _write(folder, picture_game_files(deck, _title(folder)))
    return len(deck.cards), deck.size


def new_from_design(folder: HostPath, design: str, size: str | None, title: str = "") -> None:
    """Make a small game of a design's sample cards."""
    _write(folder, design_starter_files(design, title or _title(folder), size or "standard"))


def new_from_table(
    folder: HostPath,
    table: HostPath,
    pictures: HostPath | None,
    size: str | None,
    listener: Listener,
    design: str | None = None,
    accepts_icons: bool = False,
) -> ImportSummary:
    """Make a game of a card table by what can be guessed of it, and return the guesses."""
    source, icons = read_source(table, pictures), IconLibrary(folder.host)
    plan = guess_plan(source)
    plan = plan._replace(design=design or plan.design, size=size or plan.size)
    plan = with_offered_icons(source, plan, icons) if accepts_icons else plan
    game = new_from_plan(folder, source, plan, icons)
    listener.report(game.notes)
    return import_summary(plan, game, has_pictures=bool(source.pictures))


def new_from_plan(
    folder: HostPath, source: ImportSource, plan: ImportPlan, icons: IconLibrary, title: str = ""
) -> TableGame:
    game = table_game(source, plan, title or _title(folder), icons)
    with as_usage_error():  # A picture is read only as it is copied.
        _write(folder, game.files)
    return game


def _title(folder: HostPath) -> str:
    return composed(folder.resolve().name)


def _write(folder: HostPath, files: _Files) -> None:
    """Write the files and the schema. Nothing is overwritten."""
    game = files[bundled.GAME_FILE]
    assert isinstance(game, bytes)
    # By this line, a text editor finds the schema.
    game = f"#:schema ./{_SCHEMA_FILE}\n".encode() + game
    schema = json.dumps(json_schema(ELEMENTS), indent=1).encode()
    files = {**files, bundled.GAME_FILE: game, _SCHEMA_FILE: schema}
    _check_folder_names(folder)
    if taken := [name for name in files if (folder / name).exists(follow_links=False)]:
        raise UsageError("new-files-exist", folder=str(folder), names=taken)
    refuse_links_out_of(folder, dict.fromkeys((folder / name).parent for name in files))
    write_files((folder / name, _without_metadata(name, files[name])) for name in files)
    # A deleted game may have had the same path.
    forget_game(folder / bundled.GAME_FILE)


def _check_folder_names(folder: HostPath) -> None:
    """Refuse to create a folder that could not be copied to Windows."""
    for path in (folder, *folder.parents):
        name = path.name.lstrip(".")
        if name and not path.exists(follow_links=False) and portable_name(name) != name:
            raise UsageError(
                "new-folder-name-not-portable", name=path.name, suggestion=portable_name(name)
            )


def _without_metadata(name: str, source: bytes | ConfinedFile) -> bytes:
    """Return a file's bytes. The user's pictures lose their metadata, since folders get shared."""
    if isinstance(source, ConfinedFile):
        return picture_without_metadata(source.read(limits.PICTURE_BYTES), source.name, source)
    return _workbook_without_metadata(source, name) if is_zipfile(io.BytesIO(source)) else source


def _workbook_without_metadata(workbook: bytes, name: str) -> bytes:
    """Strip the pictures in an XLSX or ODS file. One with nothing to strip keeps its bytes."""
    try:
        with ZipFile(io.BytesIO(workbook)) as source:
            if sum(part.file_size for part in source.infolist()) > limits.PICTURE_BYTES:
                raise InputError("new-workbook-too-large", name=name)
            parts = {part: source.read(part) for part in source.infolist()}
    except (BadZipFile, zlib.error, NotImplementedError, RuntimeError):
        raise InputError("new-workbook-damaged", name=name) from None
    stripped = {
        part: picture_without_metadata(data, f"{part.filename} in {name}")
        for part, data in parts.items()
        if data and part.filename.lower().endswith(PICTURE_ENDINGS)
    }
    if all(data == parts[part] for part, data in stripped.items()):
        return workbook
    with ZipFile(copy := io.BytesIO(), "w") as target:
        for part, data in (parts | stripped).items():
            target.writestr(part, data)
    return copy.getvalue()
