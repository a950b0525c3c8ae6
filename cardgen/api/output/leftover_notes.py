"""Name the printable files that a run leaves in its folder and that should not be printed."""

from collections.abc import Collection, Iterator, Mapping

from cardgen.api.output.destination import packs_in
from cardgen.api.output.inputs import GameInputs
from cardgen.api.output.record import FileRecord, read_record
from cardgen.api.output.variant import Variant
from cardgen.core.diagnostics import Diagnostic, worded_diagnostic
from cardgen.core.phrases import listing
from cardgen.host.interface import HostPath

_PRINTABLE = (".pdf", ".png", ".svg", ".dxf", ".html")


def leftover_notes(
    folder: HostPath,
    left: Mapping[str, FileRecord],
    replaced: Collection[Variant],
    outdated: Collection[str],
    variant: Variant,
    inputs: GameInputs,
) -> list[Diagnostic]:
    """Look over the files `left` by a run that wrote over some of the `replaced` variants'."""
    ousted = {other for other in replaced if not other.is_same(variant)}
    theirs = {name: entry for name, entry in left.items() if entry.variant in ousted}
    others = {name: entry for name, entry in left.items() if name not in theirs}
    old = _out_of_date(folder, others, outdated, variant, inputs)
    return [*old, *_foreign(folder, theirs, variant)]


def _out_of_date(
    folder: HostPath,
    left: Mapping[str, FileRecord],
    outdated: Collection[str],
    variant: Variant,
    inputs: GameInputs,
) -> Iterator[Diagnostic]:
    """Name this game's files that are `outdated` or older than it, and its old packs."""
    own = _of_the_game(left, variant)
    names = _printable(folder, _changed(own, inputs) | (own.keys() & outdated))
    for pack in packs_in(folder):
        dated = {name: entry for name, entry in read_record(pack).items() if entry.inputs}
        if _printable(pack, _changed(_of_the_game(dated, variant), inputs)):
            names.append(f"{pack.name}/")
    if names:
        cause = f"these files are from an earlier run, and out of date: {listing(names, 12)}"
        remedy = "Do not print them: delete them, or make them again."
        yield worded_diagnostic("note", cause, remedy, str(folder))


def _foreign(
    folder: HostPath, left: Mapping[str, FileRecord], variant: Variant
) -> Iterator[Diagnostic]:
    """Name what is `left` of another variant, whose other files have been written over."""
    if names := _printable(folder, left):
        whose = left[names[0]].variant.described_beside(variant)
        cause = f"these files are left from {whose}: {listing(names, 12)}"
        yield worded_diagnostic("note", cause, "Move or delete them before you print.", str(folder))


def _of_the_game(entries: Mapping[str, FileRecord], variant: Variant) -> dict[str, FileRecord]:
    own = {each for each in {e.variant for e in entries.values()} if each.is_same_game(variant)}
    return {name: entry for name, entry in entries.items() if entry.variant in own}


def _changed(entries: Mapping[str, FileRecord], inputs: GameInputs) -> set[str]:
    """The files of one run share their inputs, which are compared once."""
    runs = {id(entry.inputs): entry.inputs for entry in entries.values()}
    changed = {run for run, recorded in runs.items() if inputs.differ_from(recorded)}
    return {name for name, entry in entries.items() if id(entry.inputs) in changed}


def _printable(folder: HostPath, names: Collection[str]) -> list[str]:
    return sorted(n for n in names if n.endswith(_PRINTABLE) and (folder / n).exists())
