"""Find a game file, and read it and the files that it includes against the schema."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple, TypeVar

from cardgen.core.diagnostics import (
    Diagnostic,
    GameError,
    InputError,
    worded_at,
    worded_usage_error,
)
from cardgen.core.origins import Origin
from cardgen.core.phrases import suggest
from cardgen.game.schema.base_model import with_origins
from cardgen.game.schema.game_file import FORMAT, DeckSettings, GameFile, Included
from cardgen.game.schema.validation import validate
from cardgen.host import bundled
from cardgen.host.folder import File, find
from cardgen.host.interface import Host, HostPath
from cardgen.source.toml_file import read_toml

T = TypeVar("T")
S = TypeVar("S", bound=DeckSettings)
DEFAULT_GAME = "shelldry"
_LOCATED_LATER = {
    "cards",
    "reference",
    "decks",
    "layouts",
    "themes",
    "ranking",
    "showdown",
    "tricks",
}


class SettingsFile(NamedTuple):
    """The game file, or one that it includes."""

    path: HostPath
    origin: Origin
    settings: Included


def locate(host: Host, game: str | HostPath | None) -> HostPath:
    """The game file that a name, a folder or a file stands for."""
    if game is None:
        game = "." if host.path(bundled.GAME_FILE).is_file() else DEFAULT_GAME
    path, namesake = host.path(str(game)), bundled.games().get(str(game).lower())
    for folder in (path, host.path(namesake) if namesake else None):
        if folder and (folder / bundled.GAME_FILE).is_file():
            return folder.resolve() / bundled.GAME_FILE
    if path.is_file() and path.suffix.lower() == ".toml":
        return path.parent.resolve() / path.name
    if path.is_dir():
        raise worded_usage_error(
            f"{game} has no {bundled.GAME_FILE}. `cardgen new` starts a game folder."
        )
    remedy = suggest(str(game), bundled.games())
    raise worded_usage_error(f'"{game}" is not a folder, a game file or a bundled game. {remedy}')


def read_game_file(path: HostPath) -> tuple[GameFile, Origin, list[Diagnostic]]:
    try:
        data, origin, notes = read_toml(find(path.parent, path.name))
    except InputError as fault:
        raise GameError(fault.as_diagnostic(Origin(path.name))) from None
    version, diagnostics = data.get("format"), list(notes)
    if isinstance(version, int) and version > FORMAT:
        cause = f"the game has format {version}, and this cardgen reads up to {FORMAT}"
        raise GameError(worded_at(origin / "format", "error", cause, "Upgrade cardgen."))
    if version is None:
        remedy = f"Start the file with the line: format = {FORMAT}"
        diagnostics.append(worded_at(origin / "format", "error", '"format" is missing', remedy))
    spec, invalid = validate(GameFile, {"format": FORMAT} | data, lambda path: origin)
    if "cards" not in data and not data.get("decks"):
        remedy = "Add it, as a spreadsheet's name or as the rows. Or add [decks.NAME] tables."
        invalid.append(worded_at(origin / "cards", "error", '"cards" is missing', remedy))
    if spec is None or (spec.cards is None and not spec.decks):
        raise GameError(*diagnostics, *invalid)
    return _with_origins(spec, origin), origin, diagnostics + invalid


def _with_origins(spec: S, origin: Origin) -> S:
    """Rows, layouts, themes and rules get theirs later, as they are taken apart."""
    plain = spec.model_fields_set - _LOCATED_LATER
    plain |= {"cards"} if isinstance(spec.cards, str) else set()
    located = {key: with_origins(getattr(spec, key), origin / key) for key in plain}
    if isinstance(spec, GameFile):
        located["decks"] = {
            name: _with_origins(deck, origin / "decks" / name) for name, deck in spec.decks.items()
        }
    return spec.model_copy(update=located)


def read_included(
    root: HostPath, names: Iterable[str]
) -> tuple[list[SettingsFile], list[Diagnostic]]:
    files, diagnostics = dict[str, SettingsFile](), list[Diagnostic]()
    for name in names:
        try:
            file = find(root, name)
        except InputError as fault:
            diagnostics.append(fault.as_diagnostic())
            continue
        try:
            files[file.name], found = _included(file)
        except InputError as fault:
            raise GameError(*diagnostics, fault.as_diagnostic()) from None
        diagnostics += found
    return list(files.values()), diagnostics


def _included(file: File) -> tuple[SettingsFile, list[Diagnostic]]:
    data, origin, notes = read_toml(file)
    settings, invalid = validate(Included, data, lambda path: origin)
    return SettingsFile(file.path, origin, settings or Included()), [*notes, *invalid]


def first_definitions(
    key: str, tables: Iterable[tuple[Origin, Mapping[str, T]]]
) -> tuple[dict[str, tuple[Origin, T]], list[Diagnostic]]:
    """What the files have under `key`, by name. A name that two files define is an error."""
    found, diagnostics = dict[str, tuple[Origin, T]](), list[Diagnostic]()
    for file, table in tables:
        for name, value in table.items():
            first, _ = found.setdefault(name, (file / key / name, value))
            if first.file != file.file:
                cause = f"{first.file} defines this too"
                diagnostics.append(
                    worded_at(file / key / name, "error", cause, "Rename or remove one.")
                )
    return found, diagnostics
