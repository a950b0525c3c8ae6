"""Name the printable files that a run leaves in its folder and that should not be printed."""

from collections.abc import Callable, Collection, Iterator, Mapping
from pathlib import Path

from cardgen.jobs.output import ledger
from cardgen.jobs.output.ledger import Entry, GameIdentity
from cardgen.phrases import listing
from cardgen.problems import Problem

_PRINTABLE = (".pdf", ".png", ".svg", ".dxf", ".html")


def out_of_date(
    folder: Path,
    left: Mapping[str, Entry],
    outdated: Collection[str],
    is_mine: Callable[[GameIdentity], bool],
) -> Iterator[Problem]:
    """Those of `left` that are `outdated` or older than the game, and old packs in subfolders."""
    names = _printable(folder, _changed(left) | (left.keys() & outdated))
    for pack in sorted(path for path in folder.glob("*") if path.is_dir()):
        entries = ledger.entries(pack).items()
        mine = {name: entry for name, entry in entries if entry.inputs and is_mine(entry.maker)}
        if _printable(pack, _changed(mine)):
            names.append(f"{pack.name}/")
    if names:
        cause = f"these files are from an earlier run, and out of date: {listing(names, 12)}"
        remedy = "Do not print them: delete them, or make them again."
        yield Problem("note", cause, remedy, str(folder))


def foreign(folder: Path, left: Mapping[str, Entry]) -> Iterator[Problem]:
    """What is `left` of a game whose other files have been written over."""
    if names := _printable(folder, left):
        maker = left[names[0]].maker
        cause = f"these files are left from another game ({maker}): {listing(names, 12)}"
        yield Problem("note", cause, "Move or delete them before you print.", str(folder))


def _changed(entries: Mapping[str, Entry]) -> set[str]:
    """The files of one run share their inputs, which are compared once."""
    runs = {id(entry.inputs): entry for entry in entries.values()}
    changed = {run for run, entry in runs.items() if entry.is_out_of_date}
    return {name for name, entry in entries.items() if id(entry.inputs) in changed}


def _printable(folder: Path, names: Collection[str]) -> list[str]:
    return sorted(n for n in names if n.endswith(_PRINTABLE) and (folder / n).exists())
