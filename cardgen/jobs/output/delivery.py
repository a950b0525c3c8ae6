"""Write a game's output: beside other games' files and its own pictures, and over neither."""

import os
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from functools import cache
from itertools import count
from pathlib import Path
from typing import NamedTuple

from cardgen import interrupts
from cardgen.game.art import picture_files
from cardgen.game.cards import slug
from cardgen.game.model import Game
from cardgen.jobs.output import ledger, leftovers
from cardgen.jobs.output.atomic_write import Files, mend, write_all
from cardgen.jobs.output.ledger import Entry, Inputs, Maker
from cardgen.jobs.output.staging_folder import Sums, holds
from cardgen.layout.materials import Kit
from cardgen.problems import Fault, GameError, Problem, listing
from cardgen.source.folder import PICTURE_ENDINGS, find

_OUTPUT = Path("output")


class Destination(NamedTuple):
    """With `replace`, other games' files may be written over. `notes` are on getting it ready."""

    folder: Path
    replace: bool = False
    notes: tuple[Problem, ...] = ()


class Delivered(NamedTuple):
    paths: list[Path]
    notes: tuple[Problem, ...]


def destination_for(
    game: Game, out: Path | None, replace: bool = False, pack: str = ""
) -> Destination:
    """With no `out`, a folder of the game's own under output/, or the folder `pack` in that.

    What a killed run left there is mended now, before anything reads the folder.
    """
    if out is not None:
        return Destination(out, replace, tuple(mend(out)))
    usual = _OUTPUT / game.name
    folder = usual if replace else next(each for each in _folders(game) if _is_free(each, game))
    cause = f"this folder has another game's files, so these go to {folder.as_posix()}"
    note = Problem("note", cause, "To choose a folder, use --out.", usual.as_posix())
    return Destination(folder / pack, replace, (*[note] * (folder != usual), *mend(folder / pack)))


def _folders(game: Game) -> Iterator[Path]:
    yield _OUTPUT / game.name
    stem = slug(Path(game.file).stem)
    if stem not in ("", "game"):
        yield _OUTPUT / f"{game.name}-{stem}"
    yield from (_OUTPUT / f"{game.name}-{number}" for number in count(2))


def _is_free(folder: Path, game: Game) -> bool:
    within = (folder, *(path for path in folder.glob("*") if path.is_dir()))
    makers = {entry.maker for each in within for entry in ledger.entries(each).values()}
    return not makers or any(maker.is_now(Maker.of(game)) for maker in makers)


def deliver(
    kit: Kit,
    files: Files,
    to: Destination,
    clears: Collection[str] = (),
    outdates: Collection[str] = (),
) -> Delivered:
    """Earlier files that are not written again go if they are in `clears` and were never edited.

    Those that stay are named, if they are in `outdates` or the game has changed since.
    """
    folder, maker = to.folder, Maker.of(kit.game)
    before, is_mine = ledger.entries(folder), cache(lambda other: other.is_now(maker))
    mine = {name: entry for name, entry in before.items() if is_mine(entry.maker)}
    artwork = _Artwork(kit)

    def check(sums: Sums) -> None:
        present = (name for name in sums if os.path.lexists(folder / name))
        changed = [name for name in present if not holds(folder / name, sums[name])]
        if art := [name for name in changed if folder / name in artwork]:
            cause = f"{listing(art, 3)} would replace a picture that the game uses"
            raise GameError(Problem("error", cause, "Choose another folder.", str(folder)))
        foreign = [name for name in changed if name not in mine and not to.replace]
        if cause := _whose(kit.game, folder, foreign, before):
            remedy = "Choose another folder with --out, or add --replace to write over them."
            raise GameError(Problem("error", f"this would replace {cause}", remedy, str(folder)))

    sums = write_all(folder, files, check)
    left = {name: entry for name, entry in mine.items() if name not in sums}
    with interrupts.put_off():
        for name in left.keys() & clears:
            if folder / name not in artwork:
                _remove(folder, name, left[name].sha256)
        ledger.save(folder, before | _entries(kit, sums))
    ousted = {before[name].maker for name in sums.keys() & before.keys() - mine.keys()}
    theirs = {name: e for name, e in before.items() if e.maker in ousted and name not in sums}
    old = leftovers.out_of_date(folder, left, outdates, is_mine)
    return Delivered([folder / name for name in sums], (*old, *leftovers.foreign(folder, theirs)))


class _Artwork:
    """The pictures that a game names, in any size. They are looked for only when that matters."""

    def __init__(self, kit: Kit) -> None:
        self._files = cache(
            lambda: {*map(_identity, {*kit.pictures.paths(), *picture_files(kit.game)})}
        )

    def __contains__(self, path: Path) -> bool:
        return path.suffix in PICTURE_ENDINGS and _identity(path) in self._files()


def _identity(path: Path) -> object:
    """The same under any spelling of its name."""
    with suppress(OSError):
        status = path.stat()
        return (status.st_dev, status.st_ino) if status.st_ino else path.resolve()
    return path


def _whose(game: Game, folder: Path, names: list[str], known: Mapping[str, Entry]) -> str:
    """Those that are somebody else's. In the game folder, a picture that no game wrote is."""
    if others := [name for name in names if name in known]:
        return f"{listing(others, 3)}, made from another game ({known[others[0]].maker})"
    home = folder.resolve()
    at_home = home.is_relative_to(game.root) and not home.is_relative_to(_OUTPUT.resolve())
    art = [name for name in names if at_home and name.endswith(PICTURE_ENDINGS)]
    return f"{listing(art, 3)}, which cardgen did not write" if art else ""


def _remove(folder: Path, name: str, digest: str) -> None:
    with suppress(OSError, ValueError):
        path = folder / name
        if path.resolve().is_relative_to(folder.resolve()) and holds(path, digest):
            path.unlink()


def _entries(kit: Kit, sums: Sums) -> dict[str, Entry]:
    """An edit of the rules outdates only the rulesheet."""
    game, maker = kit.game, Maker.of(kit.game)
    cards = ledger.inputs_now({*game.sources, *kit.pictures.paths(), *kit.typesetter.fonts.paths()})
    rules: Inputs = cards
    with suppress(Fault):
        rules = {**cards, **ledger.inputs_now([find(game.root, game.rulesheet or game.file).path])}
    return {
        name: Entry(digest, maker, rules if name.startswith("rulesheet") else cards)
        for name, digest in sums.items()
    }
