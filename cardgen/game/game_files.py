"""Find a game file, and read it and the files that it includes against the schema."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple, TypeVar

from cardgen.game.schema.base_model import with_origins
from cardgen.game.schema.game_file import FORMAT, DeckSettings, GameFile, Included
from cardgen.game.schema.validation import validate
from cardgen.origins import Origin
from cardgen.phrases import suggest
from cardgen.problems import Fault, GameError, Problem, UsageError, problem_at
from cardgen.source import bundled
from cardgen.source.folder import File, find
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

    path: Path
    origin: Origin
    settings: Included


def locate(game: str | Path | None) -> Path:
    """The game file that a name, a folder or a file stands for."""
    if game is None:
        game = "." if Path(bundled.GAME_FILE).is_file() else DEFAULT_GAME
    path = Path(game)
    for folder in (path, bundled.games().get(str(game).lower())):
        if folder and (folder / bundled.GAME_FILE).is_file():
            return folder.resolve() / bundled.GAME_FILE
    if path.is_file() and path.suffix.lower() == ".toml":
        return path.parent.resolve() / path.name
    if path.is_dir():
        raise UsageError(f"{game} has no {bundled.GAME_FILE}. `cardgen new` starts a game folder.")
    remedy = suggest(str(game), bundled.games())
    raise UsageError(f'"{game}" is not a folder, a game file or a bundled game. {remedy}')


def read_game_file(path: Path) -> tuple[GameFile, Origin, list[Problem]]:
    try:
        data, origin, notes = read_toml(find(path.parent, path.name))
    except Fault as fault:
        raise GameError(fault.as_problem(Origin(path.name))) from None
    version, problems = data.get("format"), list(notes)
    if isinstance(version, int) and version > FORMAT:
        cause = f"the game has format {version}, and this cardgen reads up to {FORMAT}"
        raise GameError(problem_at(origin / "format", "error", cause, "Upgrade cardgen."))
    if version is None:
        remedy = f"Start the file with the line: format = {FORMAT}"
        problems.append(problem_at(origin / "format", "error", '"format" is missing', remedy))
    spec, invalid = validate(GameFile, {"format": FORMAT} | data, lambda path: origin)
    if "cards" not in data and not data.get("decks"):
        remedy = "Add it, as a spreadsheet's name or as the rows. Or add [decks.NAME] tables."
        invalid.append(problem_at(origin / "cards", "error", '"cards" is missing', remedy))
    if spec is None or (spec.cards is None and not spec.decks):
        raise GameError(*problems, *invalid)
    return _with_origins(spec, origin), origin, problems + invalid


def _with_origins(spec: S, origin: Origin) -> S:
    """Rows, layouts, themes and rules get theirs later, as they are taken apart."""
    plain = spec.given - _LOCATED_LATER
    plain |= {"cards"} if isinstance(spec.cards, str) else set()
    located = {key: with_origins(getattr(spec, key), origin / key) for key in plain}
    if isinstance(spec, GameFile):
        located["decks"] = {
            name: _with_origins(deck, origin / "decks" / name) for name, deck in spec.decks.items()
        }
    return spec.updated(located)


def read_included(root: Path, names: Iterable[str]) -> tuple[list[SettingsFile], list[Problem]]:
    files, problems = dict[str, SettingsFile](), list[Problem]()
    for name in names:
        try:
            file = find(root, name)
        except Fault as fault:
            problems.append(fault.as_problem())
            continue
        try:
            files[file.name], found = _included(file)
        except Fault as fault:
            raise GameError(*problems, fault.as_problem()) from None
        problems += found
    return list(files.values()), problems


def _included(file: File) -> tuple[SettingsFile, list[Problem]]:
    data, origin, notes = read_toml(file)
    settings, invalid = validate(Included, data, lambda path: origin)
    return SettingsFile(file.path, origin, settings or Included()), [*notes, *invalid]


def first_definitions(
    key: str, tables: Iterable[tuple[Origin, Mapping[str, T]]]
) -> tuple[dict[str, tuple[Origin, T]], list[Problem]]:
    """What the files have under `key`, by name. A name that two files define is an error."""
    found, problems = dict[str, tuple[Origin, T]](), list[Problem]()
    for file, table in tables:
        for name, value in table.items():
            first, _ = found.setdefault(name, (file / key / name, value))
            if first.file != file.file:
                cause = f"{first.file} defines this too"
                problems.append(
                    problem_at(file / key / name, "error", cause, "Rename or remove one.")
                )
    return found, problems
