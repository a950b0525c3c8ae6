"""Put the pictures from an --art folder in place of a game's own."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path

from cardgen.game.model import Card, Game
from cardgen.game.nodes import Layout, Node
from cardgen.game.replaceable_art import art_names, whole_backs, whole_faces
from cardgen.game.schema.elements import ReplacedSide
from cardgen.game.slugs import slug
from cardgen.origins import Origin
from cardgen.problems import Fault, Problem, Severity
from cardgen.source.folder import (
    PDF_ENDINGS,
    PICTURE_ENDINGS,
    PICTURE_KINDS,
    File,
    find,
    visible_files,
)
from cardgen.source.picture_kinds import UNREAD_ENDINGS, unread_kind_fault

# People convert these to PNG or JPEG, and leave them beside the result.
_ORIGINALS = ((".avif", ".gif", ".bmp", ".jfif", ".jpe", ".apng"), PDF_ENDINGS, UNREAD_ENDINGS)


def with_art_from(folder: Path, game: Game) -> tuple[Game, list[Problem]]:
    faces = whole_faces(game)
    files, problems = _replacements(folder, dict.fromkeys((*art_names(game), *faces)))
    backs = {
        name: _whole_side(name, files[slug(name)])
        for name in whole_backs(game)
        if slug(name) in files
    }
    # A front's layout is shared, so a card with a face of its own gets a new one.
    renamed = {faces[name].id: f"--art {name}" for name in files if name in faces}
    fronts = {renamed[faces[n].id]: _whole_side(n, files[n]) for n in files if n in faces}
    layouts = {shape: {**own, **backs, **fronts} for shape, own in game.layouts.items()}
    game = replace(game, art=game.art._replace(replaced=files), layouts=layouts)
    return _with_layouts(game, renamed) if renamed else game, problems


def _with_layouts(game: Game, by_id: Mapping[str, str]) -> Game:
    def changed(cards: Iterable[Card]) -> tuple[Card, ...]:
        return tuple(
            replace(card, layout=by_id[card.id], numbered=changed(card.numbered))
            if card.id in by_id
            else card
            for card in cards
        )

    decks = {
        deck: replace(deck, cards=changed(deck.cards), reference=changed(deck.reference))
        for deck in game.decks
    }
    return replace(game, decks=tuple(decks.values()), dealt=decks[game.dealt])


def _whole_side(name: str, file: File) -> Layout:
    origin = Origin(file.name) / name
    return Layout(origin, (Node(ReplacedSide(type="image", src=name, fit="card"), origin, {}),))


def _replacements(folder: Path, names: Collection[str]) -> tuple[dict[str, File], list[Problem]]:
    found, problems = dict[str, File](), list[Problem]()
    paths = visible_files(folder)
    if not paths:
        remedy = "`cardgen list` shows the file names that the game takes."
        problems.append(Problem("warning", "the art folder is empty", remedy, str(folder)))
    for path in sorted(paths, key=_rank):
        name, shown = slug(path.stem), (folder / path).as_posix()
        if name in found and _rank(path) > _rank(found[name].path):
            cause = f"{found[name].name} is used in place of this file"
            problems.append(Problem("note", cause, "After a change, export it again.", shown))
        elif unread := unread_kind_fault(path.name):
            severity: Severity = "error" if name in names else "warning"
            problems.append(unread.as_problem(Origin(shown), severity))
        elif path.suffix.lower() not in PICTURE_ENDINGS:
            remedy = f"Save it as {PICTURE_KINDS}."
            problems.append(Problem("warning", "this kind of file is not used", remedy, shown))
        elif name not in names:
            problems.append(_unknown_name(name, names, shown))
        elif name in found:
            cause = f'{found[name].name} also replaces "{name}"'
            problems.append(Problem("error", cause, "Keep one of the two.", shown))
        else:
            try:
                file = find(folder.resolve(), path.as_posix())
                found[name] = File(file.path, file.root, shown)
            except Fault as fault:
                problems.append(fault.as_problem(Origin(shown)))
    return found, problems


def _rank(path: Path) -> int:
    """Order the files of one name: an export comes before the file that it was made from."""
    ending = path.suffix.lower()
    return next((rank for rank, endings in enumerate(_ORIGINALS, 1) if ending in endings), 0)


def _unknown_name(name: str, names: Collection[str], file: str) -> Problem:
    nearest = get_close_matches(name, names, 1, 0)
    remedy = f'Did you mean "{nearest[0]}"? ' if nearest else ""
    remedy += "`cardgen list` shows the names."
    return Problem("warning", f'no artwork is named "{name}"', remedy, file)
