"""Find the printable files that earlier runs left in a folder, and that should not be printed."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple

from cardgen.core.checksums import checksum
from cardgen.core.diagnostics import Diagnostic, InputError
from cardgen.core.origins import Origin
from cardgen.host.confined_files import find
from cardgen.host.interface import HostPath
from cardgen.host.output_record import GameVariant, RecordEntry, pack_folders, read_record

_PRINTABLE = (".pdf", ".png", ".svg", ".dxf", ".html")
# In the record, this sets the art folder's files apart from the game folder's.
_ART_PREFIX = "--art/"


class InputFiles(NamedTuple):
    """The files that a game's output is made from. `of_rules` are read by its rulesheet alone.

    `find_pictures` lists every picture that the game names, used in this run or not. It is slow.
    """

    game_folder: HostPath
    art_folder: HostPath | None
    of_cards: Collection[HostPath]
    of_rules: Collection[HostPath]
    find_pictures: Callable[[], Collection[HostPath]]


class InputChecksums:
    """The checksums of a game's files as they are now, by name. Bundled assets are left out."""

    def __init__(self, files: InputFiles) -> None:
        self._files = files
        self.of_cards = self._checksums(files.of_cards)
        self.of_rules = self.of_cards | self._checksums(files.of_rules)
        self._known = dict(self.of_rules)

    def differ_from(self, recorded: Mapping[str, str] | None) -> bool:
        """Tell whether any recorded input has changed. Unknown inputs count as changed."""
        if recorded is None:
            return True
        # Another run's art folder is not ours to read.
        names = (n for n in recorded if n in self._known or not n.startswith(_ART_PREFIX))
        return any(self._checksum_of(name) != recorded[name] for name in names)

    def _checksum_of(self, name: str) -> str:
        if name not in self._known:
            self._known[name] = ""
            with suppress(InputError, OSError):
                self._known[name] = checksum(find(self._files.game_folder, name).path.read_bytes())
        return self._known[name]

    def _checksums(self, paths: Iterable[HostPath]) -> dict[str, str]:
        named = {name: path for path in paths if (name := self._name_of(path))}
        return {name: checksum(named[name].read_bytes()) for name in sorted(named)}

    def _name_of(self, path: HostPath) -> str | None:
        game_folder, art_folder = self._files.game_folder, self._files.art_folder
        if path.is_relative_to(game_folder):
            return path.relative_to(game_folder).as_posix()
        if art_folder and path.is_relative_to(art_folder):
            return _ART_PREFIX + path.relative_to(art_folder).as_posix()
        return None


def leftover_notes(
    folder: HostPath,
    earlier: Mapping[str, RecordEntry],
    written: Collection[str],
    superseded: Collection[str],
    variant: GameVariant,
    inputs: InputChecksums,
) -> Iterator[Diagnostic]:
    """Name those of the `earlier` files that a run has left, and that would now mislead.

    They are this game's, if `superseded` or made before it changed; or they are the rest of
    another variant's, some of which have been written over.
    """
    overwritten = {entry.variant for name, entry in earlier.items() if name in written}
    displaced = {other for other in overwritten if not other.is_same(variant)}
    leftovers = {name: entry for name, entry in earlier.items() if name not in written}
    orphans = {name for name, entry in leftovers.items() if entry.variant in displaced}
    own = _of_same_game({n: e for n, e in leftovers.items() if n not in orphans}, variant)
    stale = _printable(folder, _with_changed_inputs(own, inputs) | (own.keys() & superseded))
    stale += (f"{pack.name}/" for pack in pack_folders(folder) if _is_stale(pack, variant, inputs))
    if stale:
        yield Diagnostic.note("output-out-of-date", Origin(str(folder)), names=stale)
    if names := _printable(folder, orphans):
        other = leftovers[names[0]].variant.contrast_with(variant)
        yield Diagnostic.note("output-left-over", Origin(str(folder)), names=names, variant=other)


def _is_stale(pack: HostPath, variant: GameVariant, inputs: InputChecksums) -> bool:
    dated = {name: entry for name, entry in read_record(pack).items() if entry.provenance.inputs}
    return bool(_printable(pack, _with_changed_inputs(_of_same_game(dated, variant), inputs)))


def _of_same_game(
    entries: Mapping[str, RecordEntry], variant: GameVariant
) -> dict[str, RecordEntry]:
    variants = {entry.variant for entry in entries.values()}
    own = {other for other in variants if other.is_same_game(variant)}
    return {name: entry for name, entry in entries.items() if entry.variant in own}


def _with_changed_inputs(entries: Mapping[str, RecordEntry], inputs: InputChecksums) -> set[str]:
    provenances = {entry.provenance for entry in entries.values()}
    changed = {provenance for provenance in provenances if inputs.differ_from(provenance.inputs)}
    return {name for name, entry in entries.items() if entry.provenance in changed}


def _printable(folder: HostPath, names: Collection[str]) -> list[str]:
    return sorted(name for name in names if name.endswith(_PRINTABLE) and (folder / name).exists())
