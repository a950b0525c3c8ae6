"""Work out from their names which pictures in a folder are cards, and which are whose backs."""

import re
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from cardgen.game.slugs import slug
from cardgen.phrases import listing
from cardgen.problems import Problem, UsageError
from cardgen.source.folder import PICTURE_ENDINGS, File, find, visible_files

_COMMON = ("back", "card-back", "cardback")
_BACK_FOLDERS = ("back", "backs")


class PicturedCard(NamedTuple):
    name: str
    front: File
    back: File | None


def cards_in(folder: Path) -> tuple[list[PicturedCard], list[Problem]]:
    """The cards, in the order that a file manager shows them.

    "Fight Back.png" is a front, unless there is a card called "Fight".
    """
    files = visible_files(folder)
    paths = sorted((p for p in files if p.suffix.lower() in PICTURE_ENDINGS), key=_natural)
    problems = [_left_out(path) for path in files if path.suffix.lower() not in PICTURE_ENDINGS]
    names = {slug(name) for path in paths if not _back_of(path) for name in _front_names(path)}
    names.discard("")
    own: dict[str, list[Path]] = {}
    loose, fronts = list[Path](), list[Path]()
    for path in paths:
        if _back_of(path) in names:
            own.setdefault(_back_of(path), []).append(path)
        else:
            (loose if _is_loose_back(path) else fronts).append(path)
    if not fronts:
        raise UsageError(f"{folder} has no pictures of card fronts. Name the folder that does.")
    backs = {path: _back_for(path, own, loose) for path in fronts}
    problems += _doubts(folder, backs, [*chain(*own.values()), *loose])
    marked = all(_without("front", path.stem) is not None for path in fronts)

    def card(path: Path, back: Path | None) -> PicturedCard:
        name = _front_names(path)[-1 if marked or (back and _back_of(back) in own) else 0]
        root = folder.resolve()
        return PicturedCard(
            name, find(root, path.as_posix()), find(root, back.as_posix()) if back else None
        )

    return [card(*pair) for pair in backs.items()], problems


def _left_out(path: Path) -> Problem:
    remedy = "If it is a card, save it as PNG, JPEG, WebP, TIFF or SVG."
    return Problem("warning", "this file is left out", remedy, path.as_posix())


def _natural(path: Path) -> list[str]:
    parts = re.split(r"(\d+)", path.as_posix().casefold())
    return [part.rjust(12, "0") if part.isdecimal() else part for part in parts]


def _without(side: str, stem: str) -> str | None:
    """The rest of a name that starts or ends with the word `side`."""
    found = re.fullmatch(rf"(?:(.*?)[-_ .]+)?{side}|{side}[-_ .]+(.*)", stem, re.IGNORECASE)
    return found and (found[1] or found[2] or "")


def _front_names(path: Path) -> tuple[str, ...]:
    """As it stands, and then without the word "front"."""
    rest = _without("front", path.stem)
    return (path.stem,) if rest is None else (path.stem, rest or path.parent.name or path.stem)


def _back_of(path: Path) -> str:
    """Both "dragon-back.png" and "backs/dragon.png" would be the back of "dragon"."""
    in_backs = path.parent.name.lower() in _BACK_FOLDERS
    return slug(_without("back", path.stem) or path.stem * in_backs)


def _is_loose_back(path: Path) -> bool:
    return slug(path.stem) in _COMMON or path.parent.name.lower() in _BACK_FOLDERS


def _back_for(front: Path, own: dict[str, list[Path]], loose: list[Path]) -> Path | None:
    """Its own, or else the common back of the nearest folder, or the only one that there is."""
    named = (path for name in _front_names(front) for path in own.get(slug(name), ()))
    mine = sorted(named, key=lambda path: path.parent != front.parent)
    common = (path for folder in front.parents for path in loose if path.parent == folder)
    only = loose if len(loose) == 1 and loose[0].parent.name.lower() in _BACK_FOLDERS else []
    return next(iter((*mine, *common, *only)), None)


def _doubts(folder: Path, backs: dict[Path, Path | None], every: list[Path]) -> Iterator[Problem]:
    remedy = "Call the common back back.png, and name a card's own like dragon-back.png."
    doubts = {
        "these have no back": [front for front, back in backs.items() if back is None],
        "these backs belong to no card": sorted({*every} - {*backs.values()}),
        "these are taken as cards, not backs": [front for front in backs if _back_of(front)],
    }
    for cause, paths in doubts.items():
        if paths:
            named = listing((path.as_posix() for path in paths), 5)
            yield Problem("warning", f"{cause}: {named}", remedy, str(folder))
