"""Write a game's output, over nothing but what cardgen wrote for the same variant."""

import os
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from types import MappingProxyType

from cardgen import interrupts
from cardgen.checksums import file_checksum, holds
from cardgen.game.model import Language
from cardgen.jobs.output import record
from cardgen.jobs.output.atomic_write import Files, write_all
from cardgen.jobs.output.destination import Destination
from cardgen.jobs.output.inputs import GameInputs
from cardgen.jobs.output.leftover_notes import leftover_notes
from cardgen.jobs.output.protected_pictures import ProtectedPictures
from cardgen.jobs.output.record import Entry, read_record, record_json
from cardgen.jobs.output.staging_folder import Sums
from cardgen.jobs.output.variant import Variant
from cardgen.jobs.preflight import Preflight
from cardgen.jobs.requests import Listener
from cardgen.phrases import listing
from cardgen.problems import GameError, Problem

OF_THE_RULES = ("rulesheet", "leaflet-", "booklet-")
_REMEDY = "Choose another folder with --out, or add --replace to write over what is there."


def deliver(
    checked: Preflight,
    files: Files,
    to: Destination,
    listener: Listener,
    clears: Collection[str] = (),
    outdates: Collection[str] = (),
    extents: Mapping[str, str] = MappingProxyType({}),
) -> list[Path]:
    """Write the files. Delete earlier ones in `clears`, unless they were edited or rewritten.

    Report earlier files that stay, if they are in `outdates` or the game has changed since.
    `extents` says what a file is, if it goes by the name of another: "a reprint", say.
    """
    game, folder = checked.proof.game, to.folder
    if to.receiver:
        to.receiver(files, folder)
        return []
    variant, inputs = Variant.of(game), GameInputs(checked.proof)
    artwork = ProtectedPictures(checked)

    def entry_for(name: str, digest: str) -> Entry:
        if folder / name in artwork and not holds(folder / name, digest):
            cause = f"{name} would replace a picture that the game uses"
            raise GameError(Problem("error", cause, "Choose another folder.", str(folder)))
        sources = inputs.of_rules if name.startswith(OF_THE_RULES) else inputs.of_cards
        return Entry(digest, variant, sources, extents.get(name, ""))

    written, before = write_recorded(to, files, entry_for, game.language)
    left = {name: entry for name, entry in before.items() if name not in written}
    is_mine = cache(lambda other: other.is_same(variant))
    with interrupts.put_off():
        for name in left.keys() & clears:
            if is_mine(left[name].variant) and folder / name not in artwork:
                _remove(folder, name, left[name].sha256)
    replaced = {before[name].variant for name in before.keys() & written}
    listener.report(leftover_notes(folder, left, replaced, outdates, variant, inputs))
    return [folder / name for name in written]


def write_recorded(
    to: Destination,
    files: Files,
    entry_for: Callable[[str, str], Entry],
    language: Language | None = None,
) -> tuple[Collection[str], Mapping[str, Entry]]:
    """Write the files together with their record. Give their names, and the record as it was.

    `entry_for` takes a file's name and its checksum.
    """
    before: dict[str, Entry] = {}

    def with_record(sums: Sums) -> Iterator[tuple[str, bytes]]:
        # Read only now that the files are made, since another run may have written meanwhile.
        before.update(read_record(to.folder, language))
        new = {name: entry_for(name, digest) for name, digest in sums.items()}
        if not to.replace:
            _refuse_what_is_in_the_way(to.folder, new, before)
        if new:
            yield record.FILE, record_json(to.folder, before | new)

    return write_all(to.folder, files, with_record), before


def _refuse_what_is_in_the_way(
    folder: Path, new: Mapping[str, Entry], known: Mapping[str, Entry]
) -> None:
    obstacles: dict[str, list[str]] = {}
    for name, entry in new.items():
        if os.path.lexists(folder / name) and (
            why := _obstacle(folder / name, entry, known.get(name))
        ):
            obstacles.setdefault(why, []).append(name)
    causes = (f"this would replace {listing(names, 3)}, {why}" for why, names in obstacles.items())
    if problems := [Problem("error", cause, _REMEDY, str(folder)) for cause in causes]:
        raise GameError(*problems)


def _obstacle(path: Path, new: Entry, old: Entry | None) -> str:
    """Say why the file that is there must stay, if it must."""
    digest = file_checksum(path) if path.is_file() and not path.is_symlink() else None
    if digest == new.sha256:
        return ""
    if not old:
        return "which cardgen did not write, or has no record of"
    if not old.variant.is_same(new.variant):
        return f"made from {old.variant.described_beside(new.variant)}"
    if old.extent != new.extent:
        return f"made for {old.extent or 'the whole game at its usual size'}"
    return "" if digest == old.sha256 else "changed since cardgen wrote it"


def _remove(folder: Path, name: str, digest: str) -> None:
    with suppress(OSError, ValueError):
        path = folder / name
        if path.resolve().is_relative_to(folder.resolve()) and holds(path, digest):
            path.unlink()
