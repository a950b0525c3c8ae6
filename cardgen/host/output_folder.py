"""Choose an output folder and write to it, over nothing but cardgen's files of the same variant."""

from collections.abc import Collection, Hashable, Iterable, Mapping
from functools import cached_property
from itertools import chain, islice
from pathlib import PurePath
from typing import NamedTuple

from cardgen.core.checksums import checksum
from cardgen.core.diagnostics import Diagnostic, GameError
from cardgen.core.file_kinds import PICTURE_ENDINGS
from cardgen.core.file_names import numbered_names, portable_name, slug
from cardgen.core.messages import Message
from cardgen.core.origins import Origin
from cardgen.host.interface import Host, HostPath
from cardgen.host.output_leftovers import InputChecksums, InputFiles, leftover_notes
from cardgen.host.output_record import (
    RECORD_FILE,
    GameVariant,
    OutputCoverage,
    Provenance,
    RecordEntry,
    is_unedited,
    pack_folders,
    read_record,
    record_bytes,
)
from cardgen.host.safe_write import (
    FileBatch,
    refuse_links_out_of,
    remove_abandoned_files,
    reporting_write_errors,
)

DEFAULT_FOLDER = "output"


class Destination(NamedTuple):
    """Where output is to go. `notes` say why that is not the usual folder, if it is not.

    With `replace`, files that are not this variant's own may be written over.
    """

    folder: HostPath
    is_named_by_user: bool
    replace: bool
    notes: tuple[Diagnostic, ...] = ()


class OutputFile(NamedTuple):
    """A finished file, named by its path in the folder. Only rules are outdated by the Markdown."""

    name: str
    data: bytes
    is_rules: bool = False
    extent: OutputCoverage = OutputCoverage()


class PendingOutput(NamedTuple):
    """A command's files, which may be made as they are read, and what is to be recorded of them.

    Earlier files named in `obsolete` are deleted, unless they were edited or are written again.
    Those in `superseded` are reported if they stay. Output that is of no game has no `inputs`.
    """

    destination: Destination
    files: Iterable[OutputFile]
    variant: GameVariant = GameVariant()
    inputs: InputFiles | None = None
    obsolete: Collection[str] = ()
    superseded: Collection[str] = ()


class WrittenOutput(NamedTuple):
    paths: list[HostPath]
    notes: list[Diagnostic]


def default_destination(host: Host, variant: GameVariant, replace: bool) -> Destination:
    """Choose the variant's own folder under output/, or a spare one if another has that."""
    language = variant.language if variant.is_translation else ""
    edition = (slug(part) for part in (language, variant.theme, variant.art) if part)
    name, parent = "-".join(filter(None, (variant.game, *edition))), host.path(DEFAULT_FOLDER)
    usual = parent / portable_name(name)
    if replace or not (occupant := _other_occupant(usual, variant)):
        return Destination(usual, False, replace)
    stem = slug(PurePath(variant.game_file).stem)
    by_file = [] if stem in ("", "game") else [f"{name}-{stem}"]
    spares = (parent / spare for spare in chain(by_file, islice(numbered_names(name), 1, None)))
    folder = next(spare for spare in spares if not _other_occupant(spare, variant))
    note = Diagnostic.note(
        "output-folder-taken",
        Origin(usual.as_posix()),
        is_same_game=occupant.is_same_game(variant),
        folder=folder.as_posix(),
    )
    return Destination(folder, False, replace, (note,))


def _other_occupant(folder: HostPath, variant: GameVariant) -> GameVariant | None:
    """Find whose the folder is, unless it is this variant's or nobody's."""
    records = map(read_record, (folder, *pack_folders(folder)))
    occupants = dict.fromkeys(entry.variant for record in records for entry in record.values())
    is_ours = any(occupant.is_same(variant) for occupant in occupants)
    return None if is_ours else next(iter(occupants), None)


def write_output(output: PendingOutput) -> WrittenOutput:
    """Write the files together with their record, or raise a GameError and change nothing."""
    destination, folder = output.destination, output.destination.folder
    if not destination.is_named_by_user:
        # The current folder may be a stranger's game, with a link in the place of output/.
        refuse_links_out_of(folder.host.path(), [folder])
    inputs = InputChecksums(output.inputs) if output.inputs else None
    pictures = _GamePictures(output.inputs)
    with FileBatch(durable=False) as batch:
        new = _stage_files(batch, output, inputs)
        # The record is read only now, since another run may have written meanwhile.
        earlier = read_record(folder)
        for name, entry in new.items():
            if folder / name in pictures and not (folder / name).has_checksum(entry.sha256):
                origin = Origin(str(folder))
                raise GameError(Diagnostic.error("output-replaces-picture", origin, name=name))
        if not destination.replace:
            _refuse_files_in_the_way(folder, new, earlier)
        if new:
            # If the renames are cut short, the first record knows each file, old or new.
            both = record_bytes(folder, [*earlier.items(), *new.items()])
            batch.add(folder / RECORD_FILE, both, first=True)
            batch.add(folder / RECORD_FILE, record_bytes(folder, (earlier | new).items()))
        batch.commit(then_remove=_deletable_files(output, earlier, new, pictures))
    paths, notes = [folder / name for name in new], list(destination.notes)
    for path in {path.parent: path for path in (*paths, folder / RECORD_FILE)}.values():
        remove_abandoned_files(beside=path)
    if inputs:
        notes += leftover_notes(folder, earlier, new, output.superseded, output.variant, inputs)
    return WrittenOutput(paths, notes)


class _GamePictures:
    """The pictures that a game names. They are listed only if output is to replace a picture."""

    def __init__(self, inputs: InputFiles | None) -> None:
        self._inputs = inputs

    def __contains__(self, path: HostPath) -> bool:
        status = path.suffix in PICTURE_ENDINGS and path.status()
        return bool(status and status.identity in self._identities)

    @cached_property
    def _identities(self) -> set[Hashable]:
        paths = self._inputs.find_pictures() if self._inputs else ()
        return {status.identity for path in paths if (status := path.status())}


def _stage_files(
    batch: FileBatch, output: PendingOutput, inputs: InputChecksums | None
) -> dict[str, RecordEntry]:
    """Add the files to the batch one at a time, and return their entries for the record."""
    folder, entries = output.destination.folder, dict[str, RecordEntry]()
    provenances, checked_folders = dict[tuple[bool, OutputCoverage], Provenance](), set[HostPath]()
    for name, data, is_rules, extent in output.files:
        path = folder / name
        if path.parent not in checked_folders:
            refuse_links_out_of(folder, [path.parent])
            checked_folders.add(path.parent)
        if (is_rules, extent) not in provenances:
            checksums = (inputs.of_rules if is_rules else inputs.of_cards) if inputs else None
            provenances[is_rules, extent] = Provenance(output.variant, extent, checksums)
        batch.add(path, data)
        entries[name] = RecordEntry(checksum(data), provenances[is_rules, extent])
    return entries


def _refuse_files_in_the_way(
    folder: HostPath, new: Mapping[str, RecordEntry], earlier: Mapping[str, RecordEntry]
) -> None:
    in_the_way: dict[Message, list[str]] = {}
    for name, entry in new.items():
        if reason := _reason_to_keep(folder / name, entry, earlier.get(name)):
            in_the_way.setdefault(reason, []).append(name)
    errors = [
        Diagnostic.error("output-in-the-way", Origin(str(folder)), names=names, reason=reason)
        for reason, names in in_the_way.items()
    ]
    if errors:
        raise GameError(*errors)


def _reason_to_keep(path: HostPath, new: RecordEntry, old: RecordEntry | None) -> Message | None:
    """Say why the file that is there must not be replaced, if there is one and it must not."""
    if not (status := path.status(follow_links=False)):
        return None
    with reporting_write_errors(path):
        present = checksum(path.read_bytes()) if status.kind == "file" else None
    if present == new.sha256:
        return None
    if not old:
        return Message("output-not-recorded")
    if not old.variant.is_same(new.variant):
        return Message("output-of-other-variant", variant=old.variant.contrast_with(new.variant))
    if (extent := old.provenance.extent) != new.provenance.extent:
        return Message("output-of-other-extent", is_reprint=extent.is_reprint, size=extent.box_size)
    return None if present == old.sha256 else Message("output-edited")


def _deletable_files(
    output: PendingOutput,
    earlier: Mapping[str, RecordEntry],
    new: Mapping[str, RecordEntry],
    pictures: _GamePictures,
) -> list[HostPath]:
    """List the obsolete files that are this variant's, unedited, and no picture of the game's."""
    folder = output.destination.folder
    obsolete = {name: earlier[name] for name in (earlier.keys() - new.keys()) & {*output.obsolete}}
    return [
        folder / name
        for name, entry in obsolete.items()
        if entry.variant.is_same(output.variant)
        and folder / name not in pictures
        and is_unedited(folder, name, entry)
    ]
