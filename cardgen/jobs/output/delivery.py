"""Write a game's output: beside other games' files and its own pictures, and over neither."""

import os
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from functools import cache
from itertools import count
from pathlib import Path
from typing import NamedTuple

from cardgen import interrupts
from cardgen.checksums import holds
from cardgen.game.model import Game
from cardgen.game.slugs import slug
from cardgen.jobs.output import ledger, leftovers
from cardgen.jobs.output.atomic_write import Files, mend, write_all
from cardgen.jobs.output.game_pictures import GamePictures
from cardgen.jobs.output.ledger import Entry, Maker
from cardgen.jobs.output.staging_folder import Sums
from cardgen.jobs.requests import Listener, OutputChoice
from cardgen.problems import GameError, Problem, listing
from cardgen.proof.proof import Proof
from cardgen.source.folder import PICTURE_ENDINGS

_OUTPUT = Path("output")


class Destination(NamedTuple):
    """With `replace`, other games' files may be written over."""

    folder: Path
    replace: bool


def destination_for(
    game: Game, output: OutputChoice, listener: Listener, pack: str = ""
) -> Destination:
    """By default, a folder of the game's own under output/, or the folder `pack` in that.

    What a killed run left there is mended now, before anything reads the folder.
    """
    folder, moved = (
        (output.folder, []) if output.folder else _own_folder(Maker.of(game), output.replace)
    )
    folder = folder if output.folder else folder / pack
    listener.report([*moved, *mend(folder)])
    return Destination(folder, output.replace)


def _own_folder(maker: Maker, replace: bool) -> tuple[Path, list[Problem]]:
    usual = _OUTPUT / maker.name
    folder = usual if replace else next(each for each in _folders(maker) if _is_free(each, maker))
    cause = f"this folder has another game's files, so these go to {folder.as_posix()}"
    note = Problem("note", cause, "To choose a folder, use --out.", usual.as_posix())
    return folder, [note] if folder != usual else []


def _folders(maker: Maker) -> Iterator[Path]:
    yield _OUTPUT / maker.name
    stem = slug(Path(maker.file).stem)
    if stem not in ("", "game"):
        yield _OUTPUT / f"{maker.name}-{stem}"
    yield from (_OUTPUT / f"{maker.name}-{number}" for number in count(2))


def _is_free(folder: Path, maker: Maker) -> bool:
    within = (folder, *(path for path in folder.glob("*") if path.is_dir()))
    makers = {entry.maker for each in within for entry in ledger.entries(each).values()}
    return not makers or any(other.is_now(maker) for other in makers)


def deliver(
    proof: Proof,
    files: Files,
    to: Destination,
    listener: Listener,
    clears: Collection[str] = (),
    outdates: Collection[str] = (),
) -> list[Path]:
    """Earlier files that are not written again go if they are in `clears` and were never edited.

    Those that stay are named, if they are in `outdates` or the game has changed since.
    """
    folder, maker = to.folder, Maker.of(proof.game)
    before, is_mine = ledger.entries(folder), cache(lambda other: other.is_now(maker))
    mine = {name: entry for name, entry in before.items() if is_mine(entry.maker)}
    artwork = GamePictures(proof)

    def check(sums: Sums) -> None:
        present = (name for name in sums if os.path.lexists(folder / name))
        changed = [name for name in present if not holds(folder / name, sums[name])]
        if art := [name for name in changed if folder / name in artwork]:
            cause = f"{listing(art, 3)} would replace a picture that the game uses"
            raise GameError(Problem("error", cause, "Choose another folder.", str(folder)))
        foreign = [name for name in changed if name not in mine and not to.replace]
        if cause := _whose(proof.game.root, folder, foreign, before):
            remedy = "Choose another folder with --out, or add --replace to write over them."
            raise GameError(Problem("error", f"this would replace {cause}", remedy, str(folder)))

    sums = write_all(folder, files, check)
    left = {name: entry for name, entry in mine.items() if name not in sums}
    with interrupts.put_off():
        for name in left.keys() & clears:
            if folder / name not in artwork:
                _remove(folder, name, left[name].sha256)
        ledger.save(folder, before | _entries(proof, sums))
    ousted = {before[name].maker for name in sums.keys() & before.keys() - mine.keys()}
    theirs = {name: e for name, e in before.items() if e.maker in ousted and name not in sums}
    old = leftovers.out_of_date(folder, left, outdates, is_mine)
    listener.report([*old, *leftovers.foreign(folder, theirs)])
    return [folder / name for name in sums]


def _whose(root: Path, folder: Path, names: list[str], known: Mapping[str, Entry]) -> str:
    """Those that are somebody else's. In the game folder, a picture that no game wrote is."""
    if others := [name for name in names if name in known]:
        return f"{listing(others, 3)}, made from another game ({known[others[0]].maker})"
    home = folder.resolve()
    at_home = home.is_relative_to(root) and not home.is_relative_to(_OUTPUT.resolve())
    art = [name for name in names if at_home and name.endswith(PICTURE_ENDINGS)]
    return f"{listing(art, 3)}, which cardgen did not write" if art else ""


def _remove(folder: Path, name: str, digest: str) -> None:
    with suppress(OSError, ValueError):
        path = folder / name
        if path.resolve().is_relative_to(folder.resolve()) and holds(path, digest):
            path.unlink()


def _entries(proof: Proof, sums: Sums) -> dict[str, Entry]:
    """An edit of the rules outdates only the rulesheet."""
    game, materials = proof.game, proof.materials
    cards = ledger.inputs_now(
        {*game.sources, *materials.pictures.paths(), *materials.typesetter.fonts.paths()}
    )
    markdown = [game.markdown.file.path] if game.markdown and game.markdown.file else []
    maker, rules = Maker.of(game), {**cards, **ledger.inputs_now(markdown)}
    return {
        name: Entry(digest, maker, rules if name.startswith("rulesheet") else cards)
        for name, digest in sums.items()
    }
