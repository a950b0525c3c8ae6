"""Write a game's output: beside other games' files and its own pictures, and over neither."""

import os
from collections.abc import Collection, Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path

from cardgen import interrupts
from cardgen.checksums import holds
from cardgen.jobs.output import ledger, leftover_notes
from cardgen.jobs.output.atomic_write import Files, write_all
from cardgen.jobs.output.destination import OUTPUT, Destination
from cardgen.jobs.output.ledger import Entry, GameIdentity
from cardgen.jobs.output.protected_pictures import ProtectedPictures
from cardgen.jobs.output.staging_folder import Sums
from cardgen.jobs.preflight import Preflight
from cardgen.jobs.requests import Listener
from cardgen.phrases import listing
from cardgen.problems import GameError, Problem
from cardgen.proof.draw_and_check import Proof
from cardgen.source.folder import PICTURE_ENDINGS

_OF_THE_RULES = ("rulesheet", "leaflet-", "booklet-")


def deliver(
    checked: Preflight,
    files: Files,
    to: Destination,
    listener: Listener,
    clears: Collection[str] = (),
    outdates: Collection[str] = (),
) -> list[Path]:
    """Write the files. Delete earlier ones in `clears`, unless they were edited or rewritten.

    Report earlier files that stay, if they are in `outdates` or the game has changed since.
    """
    proof, folder = checked.proof, to.folder
    if to.receiver:
        to.receiver(files, folder)
        return []
    maker = GameIdentity.of(proof.game)
    before, is_mine = ledger.entries(folder), cache(lambda other: other.is_same_game(maker))
    mine = {name: entry for name, entry in before.items() if is_mine(entry.maker)}
    artwork = ProtectedPictures(checked)

    def check(sums: Sums) -> None:
        present = (name for name in sums if os.path.lexists(folder / name))
        changed = [name for name in present if not holds(folder / name, sums[name])]
        if art := [name for name in changed if folder / name in artwork]:
            cause = f"{listing(art, 3)} would replace a picture that the game uses"
            raise GameError(Problem("error", cause, "Choose another folder.", str(folder)))
        foreign = [name for name in changed if name not in mine and not to.replace]
        if cause := _not_ours(proof.game.root, folder, foreign, before):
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
    old = leftover_notes.out_of_date(folder, left, outdates, is_mine)
    listener.report([*old, *leftover_notes.foreign(folder, theirs)])
    return [folder / name for name in sums]


def _not_ours(root: Path, folder: Path, names: list[str], known: Mapping[str, Entry]) -> str:
    """Describe the files that are not this game's to replace: another game's, or the user's."""
    if others := [name for name in names if name in known]:
        return f"{listing(others, 3)}, made from another game ({known[others[0]].maker})"
    home = folder.resolve()
    at_home = home.is_relative_to(root) and not home.is_relative_to(OUTPUT.resolve())
    art = [name for name in names if at_home and name.endswith(PICTURE_ENDINGS)]
    return f"{listing(art, 3)}, which cardgen did not write" if art else ""


def _remove(folder: Path, name: str, digest: str) -> None:
    with suppress(OSError, ValueError):
        path = folder / name
        if path.resolve().is_relative_to(folder.resolve()) and holds(path, digest):
            path.unlink()


def _entries(proof: Proof, sums: Sums) -> dict[str, Entry]:
    """An edit of the rules outdates only the rulesheet, in any of its formats."""
    game, materials = proof.game, proof.materials
    cards = ledger.inputs_now(
        {*game.sources, *materials.pictures.paths(), *materials.typesetter.fonts.paths()}
    )
    markdown = [game.markdown.file.path] if game.markdown and game.markdown.file else []
    maker, rules = GameIdentity.of(game), {**cards, **ledger.inputs_now(markdown)}
    return {
        name: Entry(digest, maker, rules if name.startswith(_OF_THE_RULES) else cards)
        for name, digest in sums.items()
    }
