"""Load a game folder. Faults are gathered on the Game; only those that leave no game are raised."""

import re
import tomllib
from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from cardgen import limits
from cardgen.card_shapes import SHAPES
from cardgen.card_shapes.card_shape import SAFE_MARGIN, CardSize
from cardgen.game import art
from cardgen.game import cards as table
from cardgen.game.layouts import Resolver, Written
from cardgen.game.misspelt_conditions import misspelt_values
from cardgen.game.model import Card, Game, Layouts, Node, nodes_in
from cardgen.game.schema.elements import ImageSpec
from cardgen.game.schema.game_file import FORMAT, GameFile, Included
from cardgen.game.schema.validation import defined_twice, validate
from cardgen.game.sizes import card_size
from cardgen.game.themes import chosen_theme, themes_of
from cardgen.game.used_columns import used_columns
from cardgen.problems import Fault, GameError, Problem, UsageError, suggest
from cardgen.source import bundled
from cardgen.source.folder import File, find
from cardgen.source.tables.card_rows import file_rows, inline_rows
from cardgen.units import length

DEFAULT_GAME = "shelldry"
_RULES = "rules.md"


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


def load(game: str | Path | None, theme: str | None = None, art_folder: Path | None = None) -> Game:
    path = locate(game)
    problems: list[Problem] = []
    spec = _game_file(path, problems)
    files = {path.name: spec, **_included(path, spec, problems)}
    written = _layouts(files, problems)
    layouts = {shape: Resolver(written, shape.variant, problems).layouts() for shape in SHAPES}
    rulesheet = spec.rulesheet or (_RULES if (path.parent / _RULES).is_file() else None)
    used = used_columns(nodes_in(*layouts.values()), spec, _markdown(path.parent, rulesheet))
    cards, reference = _cards(path, spec, used, layouts[SHAPES[0]], problems)
    table_file = [spec.cards] if isinstance(spec.cards, str) else []
    themes = themes_of(files, problems)
    loaded = Game(
        name=table.slug(path.parent.name) or "game",
        title=spec.title or path.parent.name,
        root=path.parent,
        file=path.name,
        spec=spec,
        cards=cards,
        reference=reference,
        sizes=_sizes(spec.sizes, path.name, "sizes", problems) or (card_size("standard"),),
        drawn_for=_sizes(spec.drawn_for, path.name, "drawn_for", problems),
        safe_margin=_safe_margin(spec, path.name, problems),
        layouts=layouts,
        themes=tuple(themes),
        theme=chosen_theme(themes, theme or "default"),
        replaced_art={},
        rulesheet=rulesheet,
        problems=(),
        sources=tuple(find(path.parent, name).path for name in (*files, *table_file)),
    )
    problems += misspelt_values(loaded)
    if art_folder is not None:
        loaded = _with_art(loaded, art.replacements(art_folder, art.art_names(loaded), problems))
    return replace(loaded, problems=tuple(dict.fromkeys(problems)))


def _markdown(root: Path, name: str | None) -> str:
    with suppress(Fault):  # Preflight reports it, with the rulesheet's other faults.
        return find(root, name).text().text if name else ""
    return ""


def _toml(file: File, problems: list[Problem]) -> dict[str, Any]:
    text, notes = file.text()
    problems += notes
    try:
        return tomllib.loads(text + "\n")
    except (ValueError, RecursionError) as error:
        raise _not_toml(str(error)) from None


def _not_toml(message: str) -> Fault:
    found = re.fullmatch(r"(.*) \(at line (\d+), column \d+\)", message)
    said, line = (found[1], int(found[2])) if found else (message, None)
    cause, remedy = said, "Look for a missing quote or bracket, or a key given twice."
    if re.search(r"character '\\n'|Unterminated string|Expected \"'", said):
        cause, remedy = "a text has no closing quote", "End it with the quote that it starts with."
    elif "Unescaped" in said or "hex value" in said:
        remedy = "A backslash starts an escape. Write a path with / or in 'single quotes'."
    elif "Invalid value" in said:
        remedy = 'Put text and lengths in straight quotes, as in "9pt". Write true in lower case.'
    return Fault(f"this is not valid TOML: {cause}", remedy, line)


def _game_file(path: Path, problems: list[Problem]) -> GameFile:
    try:
        data = _toml(find(path.parent, path.name), problems)
        _check_depth(data)
    except Fault as fault:
        raise GameError(fault.at(path.name)) from None
    version = data.get("format")
    if isinstance(version, int) and version > FORMAT:
        cause = f"the game has format {version}, and this cardgen reads up to {FORMAT}"
        raise GameError(Problem("error", cause, "Upgrade cardgen.", path.name, key="format"))
    if version is None:
        remedy = f"Start the file with the line: format = {FORMAT}"
        problems.append(Problem("error", '"format" is missing', remedy, path.name, key="format"))
    spec = validate(GameFile, {"format": FORMAT} | data, path.name, "", problems)
    if spec is None:
        raise GameError(*problems)
    return spec


def _check_depth(value: Any, depth: int = 0) -> None:
    if depth > 2 * limits.NESTING:
        raise Fault(f"groups are nested over {limits.NESTING} deep", "Flatten them.")
    if isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            _check_depth(inner, depth + 1)


def _included(path: Path, spec: GameFile, problems: list[Problem]) -> dict[str, Included]:
    files = {}
    for name in spec.include:
        try:
            file = find(path.parent, name)
        except Fault as fault:
            problems.append(fault.at(path.name, "include"))
            continue
        try:
            data = _toml(file, problems)
            _check_depth(data)
        except Fault as fault:
            raise GameError(*problems, fault.at(file.name)) from None
        files[file.name] = validate(Included, data, file.name, "", problems) or Included()
    return files


def _layouts(files: Mapping[str, Included], problems: list[Problem]) -> dict[str, Written]:
    written: dict[str, Written] = {}
    for file, content in files.items():
        for name, layout in content.layouts.items():
            first = written.setdefault(name, Written(file, f"layouts.{name}", layout))
            if first.file != file:
                problems.append(defined_twice(file, first.key, first.file))
    for name, (file, key, _) in written.items():
        if "back" not in written and sorted(name.lower().rstrip("s")) == sorted("back"):
            cause, remedy = "no layout is called back, so backs are white", suggest(name, ["back"])
            problems.append(Problem("warning", cause, remedy, file, key=key))
    # A game that draws no back has a plain one.
    written.setdefault("back", Written(next(iter(files)), "layouts.back", {}))
    return written


def _cards(
    path: Path, spec: GameFile, used: set[str], layouts: Layouts, problems: list[Problem]
) -> tuple[tuple[Card, ...], tuple[Card, ...]]:
    source, key, ids = path.name, "cards", Counter[str]()
    try:
        if isinstance(spec.cards, str):
            file = find(path.parent, spec.cards)
            source, key = file.name, ""
            rows = file_rows(file, spec, used)
        else:
            rows = inline_rows(spec.cards, spec.columns, used, f"{source} {key}")
        columns, misread = table.freed_sides(rows, spec.columns, layouts)
        cards, faulty = table.make_cards(rows, columns, False, ids)
        problems += (*rows.problems, *misread, *faulty)
        if not cards:
            raise Fault("there are no cards to print", "Add a row under the header, with a count.")
        source, key = path.name, "reference"
        rows = inline_rows(spec.reference, spec.columns, used, f"{source} {key}")
        reference, faulty = table.make_cards(rows, spec.columns, True, ids)
        problems += faulty
        table.check_total(sum(card.count for card in cards + reference))
    except Fault as fault:
        raise GameError(*problems, fault.at(source, key or None)) from None
    return cards, reference


def _sizes(
    names: Iterable[str], file: str, key: str, problems: list[Problem]
) -> tuple[CardSize, ...]:
    sizes = []
    for name in names:
        try:
            sizes.append(card_size(name))
        except Fault as fault:
            problems.append(fault.at(file, key))
    return tuple(dict.fromkeys(sizes))


def _safe_margin(spec: GameFile, file: str, problems: list[Problem]) -> float:
    try:
        return length(spec.safe_margin)
    except Fault as fault:
        problems.append(fault.at(file, "safe_margin"))
        return SAFE_MARGIN


def _with_art(game: Game, files: Mapping[str, File]) -> Game:
    sides: Layouts = {
        back: (Node(file.name, back, ImageSpec(type="image", src=back, fit="card"), (), (), 1),)
        for back in art.whole_backs(game)
        if (file := files.get(table.slug(back)))
    }
    return replace(
        game,
        replaced_art=files,
        layouts={shape: {**own, **sides} for shape, own in game.layouts.items()},
    )
