"""The names under which a game's artwork can be replaced, and the files that replace it."""

from collections.abc import Iterator
from contextlib import suppress
from difflib import get_close_matches
from pathlib import Path, PurePosixPath

from cardgen.game.cards import slug
from cardgen.game.model import Game
from cardgen.game.placeholders import fill
from cardgen.game.schema.elements import ImageSpec
from cardgen.problems import Fault, Problem, UsageError
from cardgen.source.folder import PICTURE_ENDINGS, File, find


def art_name(source: str) -> str:
    """The name of a picture: "art/Red Dragon.png" is "red-dragon"."""
    path = PurePosixPath(source.replace("\\", "/"))
    return slug(path.stem if path.suffix.lower() in PICTURE_ENDINGS else path.name)


def picture_names(game: Game) -> list[str]:
    """The names in [art], then those of the files that the layouts use."""
    return list(dict.fromkeys(filter(None, map(art_name, (*game.spec.art, *_placed(game))))))


def picture_files(game: Game) -> Iterator[Path]:
    """Every picture that it names, whether or not any card at this size shows it."""
    yield from (file.path for file in game.replaced_art.values())
    for source in (*game.spec.art.values(), *_placed(game)):
        with suppress(Fault):
            yield find(game.root, source).path


def _placed(game: Game) -> list[str]:
    sources: dict[str, None] = {}
    for template in dict.fromkeys(e.src for e in game.elements() if isinstance(e, ImageSpec)):
        for card in game.printed if "{" in template else game.printed[:1]:
            with suppress(Fault):  # Preflight reports a missing column.
                sources[fill(template, card.cells)] = None
    return list(sources)


def whole_backs(game: Game) -> list[str]:
    """Backs with no picture of their name: a file of that name replaces the whole side."""
    pictures = picture_names(game)
    backs = dict.fromkeys(card.back for card in game.cards)
    return [back for back in backs if slug(back) not in pictures]


def art_names(game: Game) -> list[str]:
    return picture_names(game) + [slug(back) for back in whole_backs(game)]


def visible_files(folder: Path) -> list[Path]:
    """The files under a folder, less those that operating systems leave about."""
    if not folder.is_dir():
        raise UsageError(f"{folder} is not a folder. Name the folder that holds your pictures.")
    paths = (path.relative_to(folder) for path in folder.rglob("*") if not path.is_dir())
    litter = ("thumbs.db", "desktop.ini", "__macosx")
    return sorted(
        path
        for path in paths
        if not any(part.startswith(".") or part.lower() in litter for part in path.parts)
    )


def replacements(folder: Path, names: list[str], problems: list[Problem]) -> dict[str, File]:
    found: dict[str, File] = {}
    paths = visible_files(folder)
    if not paths:
        remedy = "`cardgen list` shows the file names that the game takes."
        problems.append(Problem("warning", "the art folder is empty", remedy, str(folder)))
    for path in paths:
        name, shown = slug(path.stem), (folder / path).as_posix()
        if path.suffix.lower() not in PICTURE_ENDINGS:
            remedy = "Save it as PNG, JPEG, WebP, TIFF or SVG."
            problems.append(Problem("warning", "this kind of file is not used", remedy, shown))
        elif name not in names:
            nearest = get_close_matches(name, names, 1, 0)
            remedy = f'Did you mean "{nearest[0]}"? ' if nearest else ""
            remedy += "`cardgen list` shows the names."
            problems.append(Problem("warning", f'no artwork is named "{name}"', remedy, shown))
        elif name in found:
            cause = f'{found[name].name} also replaces "{name}"'
            problems.append(Problem("error", cause, "Keep one of the two.", shown))
        else:
            try:
                file = find(folder.resolve(), path.as_posix())
                found[name] = File(file.path, file.root, shown)
            except Fault as fault:
                problems.append(fault.at(shown))
    return found
