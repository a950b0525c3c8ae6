""".cardgen.json: which files cardgen wrote in a folder, for which variant, and from what.

Its paths are relative, so it is the same on any machine and moves with the folder. Where it has
no entry, as in the output of an earlier release, the folder's manifest or pack index is used.
The folder may come from a stranger, so no link is followed and no path in it is trusted.
"""

import json
import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import PurePath, PureWindowsPath
from typing import Any, NamedTuple

from cardgen.core import limits
from cardgen.core.checksums import checksum
from cardgen.core.messages import Message
from cardgen.host.interface import HostPath

RECORD_FILE = ".cardgen.json"
_FORMAT = 1
_PATH_FIELDS = ("game_path", "art_path")
_UNREADABLE = (OSError, ValueError, KeyError, TypeError, AttributeError, RecursionError)


class GameVariant(NamedTuple):
    """A game in one language, theme and artwork. What it lacks, or what is not known, is blank.

    `language` is None where an earlier release did not record it.
    `game_path` and `art_path` tell namesakes apart, for as long as those paths exist.
    In each comparison, this is the recorded variant and `current` the one that is being made.
    """

    game: str = ""
    title: str = ""
    game_file: str = ""
    game_path: HostPath | None = None
    is_bundled: bool = False
    language: str | None = ""
    is_translation: bool = False
    theme: str = ""
    art: str = ""
    art_path: HostPath | None = None

    def is_same_game(self, current: "GameVariant") -> bool:
        if self.game_file and self.game_file != current.game_file:
            return False
        if self.is_bundled:
            return current.is_bundled and self.game == current.game
        if not self.game_path:
            return self.game == current.game
        if self.game_path.exists():
            return self.game_path.is_same_file(current.game_path)
        # The game file is gone, so the game may have moved.
        return self.game == current.game or self.title == current.title

    def is_same(self, current: "GameVariant") -> bool:
        return self.is_same_game(current) and not any(self._differences(current))

    def contrast_with(self, current: "GameVariant") -> Message:
        """Describe this variant by what sets it apart from `current`."""
        if not self.is_same_game(current):
            return Message("variant-other-game", game=self.game_path or self.title or self.game)
        return Message("variant-same-game", differences=self._differences(current))

    def _differences(self, current: "GameVariant") -> Iterator[Message]:
        is_either_translated = self.is_translation or current.is_translation
        if is_either_translated and self.language not in (None, current.language):
            yield Message("variant-language", language=self.language if self.is_translation else "")
        if self.theme != current.theme:
            yield Message("variant-theme", theme=self.theme)
        if not self._has_same_art(current):
            yield Message("variant-art", art=self.art and (self.art_path or self.art))

    def _has_same_art(self, current: "GameVariant") -> bool:
        if self.art_path and self.art_path.exists():
            return self.art_path.is_same_file(current.art_path)
        return self.art == current.art


class OutputCoverage(NamedTuple):
    """How a file differs from the usual file of its name, which is for the whole game.

    `box_size` is set for a leaflet that fits the box of another card size than the game's first.
    """

    is_reprint: bool = False
    box_size: str = ""


@dataclass(frozen=True, eq=False)
class Provenance:
    """What the files that were made together have in common. Two are equal only if they are one.

    `inputs` has the checksum of each file that they were made from, if those are known.
    """

    variant: GameVariant
    extent: OutputCoverage
    inputs: Mapping[str, str] | None


class RecordEntry(NamedTuple):
    sha256: str
    provenance: Provenance

    @property
    def variant(self) -> GameVariant:
        return self.provenance.variant


def read_record(folder: HostPath) -> dict[str, RecordEntry]:
    """Return an entry for each known file that is still in the folder."""
    recorded: dict[str, RecordEntry] = {}
    for name, entry in _recorded_entries(folder):
        # A run that was cut short leaves both the old and the new entry of each file.
        if name not in recorded or is_unedited(folder, name, entry):
            recorded[name] = entry
    known = dict(_indexed_entries(folder, recorded)) | recorded
    return {
        name: entry
        for name, entry in known.items()
        if _is_inner_path(name) and (folder / name).exists(follow_links=False)
    }


def is_unedited(folder: HostPath, name: str, entry: RecordEntry) -> bool:
    """Tell whether a file really lies in the folder, and has the bytes that were recorded."""
    path = folder / name
    return (
        _is_inner_path(name)
        and path.exists(follow_links=False)
        and path.resolve().is_relative_to(folder.resolve())
        and path.has_checksum(entry.sha256)
    )


def record_bytes(folder: HostPath, entries: Iterable[tuple[str, RecordEntry]]) -> bytes:
    """Return the record's JSON, grouped by provenance, since a game may have many inputs."""
    groups: dict[Provenance, dict[str, str]] = {}
    for name, (sha256, provenance) in sorted(entries, key=lambda pair: pair[0]):
        groups.setdefault(provenance, {})[name] = sha256
    runs = [
        {
            "variant": provenance.variant._asdict()
            | {key: _relative(getattr(provenance.variant, key), folder) for key in _PATH_FIELDS},
            "extent": provenance.extent._asdict(),
            "inputs": provenance.inputs,
            "files": files,
        }
        for provenance, files in groups.items()
    ]
    return (json.dumps({"format": _FORMAT, "runs": runs}, indent=1) + "\n").encode()


def pack_folders(folder: HostPath) -> list[HostPath]:
    """List the subfolders, where exports keep records of their own."""
    return [path for path in folder.children() if path.is_dir() and not path.is_symlink()]


def _recorded_entries(folder: HostPath) -> Iterator[tuple[str, RecordEntry]]:
    with suppress(*_UNREADABLE):
        stored = json.loads(_read_plain_file(folder / RECORD_FILE))
        for run in stored["runs"] if stored["format"] == _FORMAT else ():
            paths = {key: _absolute(run["variant"][key], folder) for key in _PATH_FIELDS}
            # Earlier releases recorded a language only if it was a translation.
            implied = {"is_translation": bool(run["variant"]["language"])}
            variant, extent = (
                GameVariant(**implied | run["variant"] | paths),
                _extent(run["extent"]),
            )
            hash((variant, extent))  # This raises if a list or a table stands in for a text.
            inputs = None if run["inputs"] is None else dict(run["inputs"].items())
            provenance = Provenance(variant, extent, inputs)
            for name, sha256 in run["files"].items():
                yield name, RecordEntry(sha256, provenance)


def _extent(stored: Any) -> OutputCoverage:
    """Read an extent, which earlier releases wrote as "", "a reprint" or "a box of SIZE cards"."""
    if not isinstance(stored, str):
        return OutputCoverage(**stored)
    if stored == "a reprint":
        return OutputCoverage(is_reprint=True)
    return OutputCoverage(box_size=stored.removeprefix("a box of ").removesuffix(" cards"))


def _indexed_entries(
    folder: HostPath, recorded: Mapping[str, RecordEntry]
) -> Iterator[tuple[str, RecordEntry]]:
    """Yield the files in each manifest or pack index that the record does not know.

    A pack's index is found by its notes. An index lists neither itself nor those notes.
    """
    notes = [path.name for path in folder.children() if path.name.endswith("-notes.txt")]
    packs = [(name.replace("-notes.txt", ".json"), name) for name in notes]
    for names in (*packs, ("manifest.json",)):
        if names[0] in recorded:
            continue
        with suppress(*_UNREADABLE):
            contents = {name: _read_plain_file(folder / name) for name in names}
            index = json.loads(contents[names[0]])
            provenance = Provenance(_variant_in_index(index), OutputCoverage(), inputs=None)
            files = {str(file["path"]): file["sha256"] for file in index["files"]}
            files |= {name: checksum(data) for name, data in contents.items()}
            yield from ((name, RecordEntry(sha256, provenance)) for name, sha256 in files.items())


def _variant_in_index(index: Mapping[str, Any]) -> GameVariant:
    if index["format"] != 1:
        raise ValueError("not one of cardgen's")

    def text(key: str) -> str:
        return str(index.get(key) or "")

    return GameVariant(
        str(index["game"]),
        text("title"),
        text("game_file"),
        language=text("language").casefold() if "language" in index else None,
        # An index does not say. If this is the game's own language, its code will match anyway.
        is_translation=bool(text("language")),
        theme=text("theme"),
        art=text("art"),
    )


def _read_plain_file(path: HostPath) -> bytes:
    status = path.status(follow_links=False)
    if not status or status.kind != "file" or status.size > limits.TABLE_BYTES:
        raise ValueError("not one of cardgen's")
    return path.read_bytes()


def _is_inner_path(name: str) -> bool:
    path = PureWindowsPath(name)
    return not path.anchor and ".." not in path.parts


def _relative(path: HostPath | None, folder: HostPath) -> str | None:
    if path:
        with suppress(ValueError):  # Windows has no way from one drive to another.
            return PurePath(os.path.relpath(path.pure, folder.resolve().pure)).as_posix()
    return None


def _absolute(relative: str | None, folder: HostPath) -> HostPath | None:
    # On Windows, merely looking for a path such as //host/share would reach the network.
    if not relative or PureWindowsPath(relative).anchor or "\0" in relative:
        return None
    return folder.host.path(os.path.normpath(folder.resolve().pure / relative))
