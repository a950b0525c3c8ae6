""".cardgen.json: which files cardgen wrote in a folder, for which variant, and from what.

Its paths are relative, so it is the same on any machine and moves with the folder. Where it has
no entry, as in the output of an earlier release, the folder's manifest or pack index answers.
The folder may come from a stranger, so no link is followed and no path in it is trusted.
"""

import json
import os
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import PurePath, PureWindowsPath
from typing import Any, NamedTuple

from cardgen.api.output.variant import Variant
from cardgen.core import limits
from cardgen.core.checksums import checksum
from cardgen.game.model import Language
from cardgen.host.interface import HostPath
from cardgen.printing.manifest import as_json

FILE = ".cardgen.json"
FORMAT = 1
_PATHS = ("game_path", "art_path")
_UNREADABLE = (OSError, ValueError, KeyError, TypeError, AttributeError, RecursionError)


class FileRecord(NamedTuple):
    """What is known of one file.

    `inputs` has the checksum of each file that it was made from, where those are known.
    `extent` is blank, unless the file stands in for another of its name: "a reprint", say.
    """

    sha256: str
    variant: Variant
    inputs: Mapping[str, str] | None = None
    extent: str = ""


def read_record(folder: HostPath, language: Language | None = None) -> dict[str, FileRecord]:
    """Give an entry for each known file that is still there.

    `language` is the one in hand: a manifest names even the game's own, which is no translation.
    """
    own_language = language.code.casefold() if language and not language.is_translation else ""
    recorded = dict(_recorded(folder))
    known = dict(_indexed(folder, recorded, own_language)) | recorded
    return {
        n: entry
        for n, entry in known.items()
        if _is_within(n) and (folder / n).exists(follow_links=False)
    }


def record_json(folder: HostPath, entries: Mapping[str, FileRecord]) -> bytes:
    """Files that were made together are listed together, since their inputs may be many."""
    runs: dict[object, dict[str, Any]] = {}
    for name, (digest, variant, inputs, extent) in sorted(entries.items()):
        if (key := (variant, id(inputs), extent)) not in runs:
            about = variant._asdict()
            about |= {field: _relative(about[field], folder) for field in _PATHS}
            runs[key] = {"variant": about, "extent": extent, "inputs": inputs, "files": {}}
        runs[key]["files"][name] = digest
    return as_json({"format": FORMAT, "runs": list(runs.values())})


def _recorded(folder: HostPath) -> Iterator[tuple[str, FileRecord]]:
    with suppress(*_UNREADABLE):
        stored = json.loads(_read(folder / FILE))
        for run in stored["runs"] if stored["format"] == FORMAT else ():
            paths = {field: _absolute(run["variant"][field], folder) for field in _PATHS}
            variant = Variant(**run["variant"] | paths)
            hash(variant)  # A list or a table in place of a text makes the record unreadable.
            inputs = None if run["inputs"] is None else dict(run["inputs"].items())
            for name, digest in run["files"].items():
                yield name, FileRecord(digest, variant, inputs, str(run["extent"]))


def _indexed(
    folder: HostPath, recorded: Mapping[str, FileRecord], own_language: str
) -> Iterator[tuple[str, FileRecord]]:
    """A pack's index is found by its notes. Neither lists itself, and nor does a manifest."""
    notes = sorted(path.name for path in folder.children() if path.name.endswith("-notes.txt"))
    packs = [(name.replace("-notes.txt", ".json"), name) for name in notes]
    for names in (*packs, ("manifest.json",)):
        if names[0] in recorded:
            continue
        with suppress(*_UNREADABLE):
            contents = {name: _read(folder / name) for name in names}
            index = json.loads(contents[names[0]])
            variant = _variant_in(index, own_language)
            files = {str(file["path"]): file["sha256"] for file in index["files"]}
            files |= {name: checksum(data) for name, data in contents.items()}
            yield from ((name, FileRecord(digest, variant)) for name, digest in files.items())


def _variant_in(index: Mapping[str, Any], own_language: str) -> Variant:
    if index["format"] != 1:
        raise ValueError("not one of cardgen's")

    def text(key: str) -> str:
        return str(index.get(key) or "")

    language = "" if text("language").casefold() == own_language else text("language").casefold()
    return Variant(
        str(index["game"]),
        text("title"),
        text("game_file"),
        language=language if "language" in index else None,
        theme=text("theme"),
        art=text("art"),
    )


def _read(path: HostPath) -> bytes:
    status = path.status(follow_links=False)
    if not status or status.kind != "file" or status.size > limits.TABLE_BYTES:
        raise ValueError("not one of cardgen's")
    return path.read_bytes()


def _is_within(name: str) -> bool:
    path = PureWindowsPath(name)
    return not path.anchor and ".." not in path.parts


def _relative(path: HostPath | None, folder: HostPath) -> str | None:
    with suppress(ValueError):  # Windows has no way from one drive to another.
        return (
            PurePath(os.path.relpath(path.pure, folder.resolve().pure)).as_posix() if path else None
        )
    return None


def _absolute(relative: str | None, folder: HostPath) -> HostPath | None:
    """On Windows, merely looking for a path such as //host/share would reach the network."""
    if not relative or PureWindowsPath(relative).anchor or "\0" in relative:
        return None
    return folder.host.path(os.path.normpath(folder.resolve().pure / relative))
