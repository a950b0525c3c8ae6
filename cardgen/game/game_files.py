"""Find and read a game's own files: game.toml, those that it includes, and its Markdown."""

import posixpath
from collections.abc import Iterable, Mapping
from typing import NamedTuple, TypeVar

from cardgen.core.diagnostics import Diagnostic, GameError, InputError, UsageError, locate_errors
from cardgen.core.origins import Origin
from cardgen.game.model import Language, RulesheetSource
from cardgen.game.schema.base_model import with_origins
from cardgen.game.schema.game_file import FORMAT, DeckSettings, GameFile, IncludedFile
from cardgen.game.schema.validation import validate
from cardgen.host import bundled
from cardgen.host.confined_files import ConfinedFile, find
from cardgen.host.interface import Host, HostPath
from cardgen.source.decoding import read_text
from cardgen.source.toml_file import read_toml

T = TypeVar("T")
S = TypeVar("S", bound=DeckSettings)
DEFAULT_GAME = "shelldry"
# These get their origins later, as they are taken apart.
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
DEFAULT_RULESHEET = "rules.md"


class SettingsFile(NamedTuple):
    """The game file, or one that it includes."""

    path: HostPath
    origin: Origin
    settings: IncludedFile


def find_game_file(host: Host, game: str | HostPath | None) -> HostPath:
    """Return the game file that a bundled game's name, a folder or a file stands for."""
    if game is None:
        game = "." if host.path(bundled.GAME_FILE).is_file() else DEFAULT_GAME
    path, namesake = host.path(str(game)), bundled.games().get(str(game).lower())
    for folder in (path, host.path(namesake) if namesake else None):
        if folder and (folder / bundled.GAME_FILE).is_file():
            return folder.resolve() / bundled.GAME_FILE
    if path.is_file() and path.suffix.lower() == ".toml":
        return path.parent.resolve() / path.name
    if path.is_dir():
        raise UsageError("game-file-missing", folder=str(game), file=bundled.GAME_FILE)
    raise UsageError("game-unknown", name=str(game), known=bundled.games())


def read_game_file(path: HostPath) -> tuple[GameFile, Origin, list[Diagnostic]]:
    """Read game.toml, without its invalid values. Raise GameError if that leaves no game."""
    try:
        data, origin, notes = read_toml(find(path.parent, path.name))
    except InputError as error:
        raise GameError(error.as_diagnostic(Origin(path.name))) from None
    version, diagnostics = data.get("format"), list(notes)
    if isinstance(version, int) and version > FORMAT:
        raise GameError(
            Diagnostic.error("format-too-new", origin / "format", format=version, newest=FORMAT)
        )
    if version is None:
        diagnostics.append(Diagnostic.error("format-missing", origin / "format", newest=FORMAT))
    spec, invalid = validate(GameFile, {"format": FORMAT} | data, lambda path: origin)
    if "cards" not in data and not data.get("decks"):
        invalid.append(Diagnostic.error("cards-missing", origin / "cards"))
    if spec is None or (spec.cards is None and not spec.decks):
        raise GameError(*diagnostics, *invalid)
    return _with_origins(spec, origin), origin, diagnostics + invalid


def _with_origins(spec: S, origin: Origin) -> S:
    """Give an origin to each text in the settings of the top level or of a deck."""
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
        except InputError as error:
            diagnostics.append(error.as_diagnostic())
            continue
        try:
            files[file.name], found = _read_included_file(file)
        except InputError as error:
            raise GameError(*diagnostics, error.as_diagnostic()) from None
        diagnostics += found
    return list(files.values()), diagnostics


def _read_included_file(file: ConfinedFile) -> tuple[SettingsFile, list[Diagnostic]]:
    data, origin, notes = read_toml(file)
    settings, invalid = validate(IncludedFile, data, lambda path: origin)
    return SettingsFile(file.path, origin, settings or IncludedFile()), [*notes, *invalid]


def first_definitions(
    key: str, tables: Iterable[tuple[Origin, Mapping[str, T]]]
) -> tuple[dict[str, tuple[Origin, T]], list[Diagnostic]]:
    """Gather what the files have under `key`, by name. A name in two files is an error."""
    found, diagnostics = dict[str, tuple[Origin, T]](), list[Diagnostic]()
    for file, table in tables:
        for name, value in table.items():
            first, _ = found.setdefault(name, (file / key / name, value))
            if first.file != file.file:
                diagnostics.append(
                    Diagnostic.error("include-duplicate", file / key / name, other=first.file)
                )
    return found, diagnostics


def read_rulesheet_source(
    root: HostPath, original: str | None, language: Language, translation: str | None
) -> tuple[RulesheetSource | None, bool]:
    """Return the rulesheet's Markdown in a language, and whether it is a translation.

    `original` and `translation` are the files that game.toml names, if any. An error here stops
    only the rulesheet, so it is kept in the result and not raised.
    """
    if not language.is_translation:
        return _read_markdown(root, translation or original), False
    if translation := translation or _translated_file(root, original, language.code):
        return _read_markdown(root, translation), True
    return _with_untranslated_note(_read_markdown(root, original), language.code), False


def markdown_text(markdown: RulesheetSource | None) -> str:
    return markdown.text if markdown else ""


def _read_markdown(root: HostPath, name: str | None) -> RulesheetSource | None:
    if not name and not (root / DEFAULT_RULESHEET).is_file():
        return None
    try:
        file = find(root, name or DEFAULT_RULESHEET)
        with locate_errors(Origin(file.name)):
            return RulesheetSource(file, *read_text(file))
    except InputError as error:
        return RulesheetSource(None, "", (error.as_diagnostic(Origin(DEFAULT_RULESHEET)),))


def _translated_file(root: HostPath, name: str | None, code: str) -> str | None:
    """Give a name such as rules.de.md, if there is such a file, even one that cannot be read."""
    translated = translated_name(name or DEFAULT_RULESHEET, code)
    try:
        return find(root, translated).name
    except InputError:
        return translated if (root / translated).exists(follow_links=False) else None


def _with_untranslated_note(markdown: RulesheetSource | None, code: str) -> RulesheetSource | None:
    if not (markdown and markdown.file):
        return markdown
    name = markdown.file.name
    note = Diagnostic.note(
        "translation-rules-missing", Origin(name), file=translated_name(name, code)
    )
    return markdown._replace(diagnostics=(*markdown.diagnostics, note))


def translated_name(name: str, code: str) -> str:
    stem, ending = posixpath.splitext(name)
    return f"{stem}.{code}{ending}"
