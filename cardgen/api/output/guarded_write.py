"""Write a game's output, over nothing but what cardgen wrote for the same variant."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cache
from types import MappingProxyType

from cardgen.api.output import record
from cardgen.api.output.destination import Destination
from cardgen.api.output.inputs import GameInputs
from cardgen.api.output.leftover_notes import leftover_notes
from cardgen.api.output.protected_pictures import ProtectedPictures
from cardgen.api.output.record import FileRecord, read_record, record_json
from cardgen.api.output.variant import Variant
from cardgen.api.preflight import Preflight
from cardgen.api.requests import Listener
from cardgen.core.checksums import checksum
from cardgen.core.diagnostics import GameError, worded_diagnostic
from cardgen.core.phrases import listing
from cardgen.game.model import Language
from cardgen.host import signals as interrupts
from cardgen.host.interface import HostPath
from cardgen.host.safe_write import (
    refuse_links_out_of,
    remove_abandoned_files,
    remove_quietly,
    write_files,
)

Files = Iterable[tuple[str, bytes]]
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
) -> list[HostPath]:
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

    def entry_for(name: str, digest: str) -> FileRecord:
        if folder / name in artwork and not (folder / name).has_checksum(digest):
            cause = f"{name} would replace a picture that the game uses"
            raise GameError(
                worded_diagnostic("error", cause, "Choose another folder.", str(folder))
            )
        sources = inputs.of_rules if name.startswith(OF_THE_RULES) else inputs.of_cards
        return FileRecord(digest, variant, sources, extents.get(name, ""))

    written, before = write_recorded(to, files, entry_for, game.language)
    left = {name: entry for name, entry in before.items() if name not in written}
    is_mine = cache(lambda other: other.is_same(variant))
    with interrupts.defer_signals():
        for name in left.keys() & clears:
            if is_mine(left[name].variant) and folder / name not in artwork:
                _remove(folder, name, left[name].sha256)
    replaced = {before[name].variant for name in before.keys() & written}
    listener.report(leftover_notes(folder, left, replaced, outdates, variant, inputs))
    return [folder / name for name in written]


def write_recorded(
    to: Destination,
    files: Files,
    entry_for: Callable[[str, str], FileRecord],
    language: Language | None = None,
) -> tuple[Collection[str], Mapping[str, FileRecord]]:
    """Write the files together with their record. Give their names, and the record as it was.

    `entry_for` takes a file's name and its checksum.
    """
    before: dict[str, FileRecord] = {}

    sums: dict[str, str] = {}

    def with_record() -> Iterator[tuple[HostPath, bytes]]:
        for name, data in files:
            refuse_links_out_of(to.folder, [(to.folder / name).parent])
            sums[name] = checksum(data)
            yield to.folder / name, data
        # Read only now that the files are made, since another run may have written meanwhile.
        before.update(read_record(to.folder, language))
        new = {name: entry_for(name, digest) for name, digest in sums.items()}
        if not to.replace:
            _refuse_what_is_in_the_way(to.folder, new, before)
        if new:
            yield to.folder / record.FILE, record_json(to.folder, before | new)

    write_files(with_record())
    remove_abandoned_files(to.folder / record.FILE)
    return sums, before


def _refuse_what_is_in_the_way(
    folder: HostPath, new: Mapping[str, FileRecord], known: Mapping[str, FileRecord]
) -> None:
    obstacles: dict[str, list[str]] = {}
    for name, entry in new.items():
        if (folder / name).exists(follow_links=False) and (
            why := _obstacle(folder / name, entry, known.get(name))
        ):
            obstacles.setdefault(why, []).append(name)
    causes = (f"this would replace {listing(names, 3)}, {why}" for why, names in obstacles.items())
    if diagnostics := [worded_diagnostic("error", cause, _REMEDY, str(folder)) for cause in causes]:
        raise GameError(*diagnostics)


def _obstacle(path: HostPath, new: FileRecord, old: FileRecord | None) -> str:
    """Say why the file that is there must stay, if it must."""
    digest = checksum(path.read_bytes()) if path.is_file() and not path.is_symlink() else None
    if digest == new.sha256:
        return ""
    if not old:
        return "which cardgen did not write, or has no record of"
    if not old.variant.is_same(new.variant):
        return f"made from {old.variant.described_beside(new.variant)}"
    if old.extent != new.extent:
        return f"made for {old.extent or 'the whole game at its usual size'}"
    return "" if digest == old.sha256 else "changed since cardgen wrote it"


def _remove(folder: HostPath, name: str, digest: str) -> None:
    with suppress(OSError, ValueError):
        path = folder / name
        if path.resolve().is_relative_to(folder.resolve()) and path.has_checksum(digest):
            remove_quietly([path])
