""".cardgen.json: which files cardgen wrote in a folder, for which variant, and from what.

Its paths are relative, so it is the same on any machine and moves with the folder. Where it has
no entry, as in the output of an earlier release, the folder's manifest or pack index answers.
The folder may come from a stranger, so no link is followed and no path in it is trusted.
"""

import json
import os
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path, PureWindowsPath
from typing import Any, NamedTuple

from cardgen import limits
from cardgen.checksums import checksum
from cardgen.documents.json_format import as_json
from cardgen.game.model import Language
from cardgen.jobs.output.variant import Variant

FILE = ".cardgen.json"
FORMAT = 1
_PATHS = ("game_path", "art_path")
_UNREADABLE = (OSError, ValueError, KeyError, TypeError, AttributeError, RecursionError)


class Entry(NamedTuple):
    """What is known of one file.

    `inputs` has the checksum of each file that it was made from, where those are known.
    `extent` is blank, unless the file stands in for another of its name: "a reprint", say.
    """

    sha256: str
    variant: Variant
    inputs: Mapping[str, str] | None = None
    extent: str = ""


def read_record(folder: Path, language: Language | None = None) -> dict[str, Entry]:
    """Give an entry for each known file that is still there.

    `language` is the one in hand: a manifest names even the game's own, which is no translation.
    """
    own_language = language.code.casefold() if language and not language.is_translation else ""
    recorded = dict(_recorded(folder))
    known = dict(_indexed(folder, recorded, own_language)) | recorded
    return {n: entry for n, entry in known.items() if _is_within(n) and os.path.lexists(folder / n)}


def record_json(folder: Path, entries: Mapping[str, Entry]) -> bytes:
    """Files that were made together are listed together, since their inputs may be many."""
    runs: dict[object, dict[str, Any]] = {}
    for name, (digest, variant, inputs, extent) in sorted(entries.items()):
        if (key := (variant, id(inputs), extent)) not in runs:
            about = variant._asdict()
            about |= {field: _relative(about[field], folder) for field in _PATHS}
            runs[key] = {"variant": about, "extent": extent, "inputs": inputs, "files": {}}
        runs[key]["files"][name] = digest
    return as_json({"format": FORMAT, "runs": list(runs.values())})


def _recorded(folder: Path) -> Iterator[tuple[str, Entry]]:
    with suppress(*_UNREADABLE):
        stored = json.loads(_read(folder / FILE))
        for run in stored["runs"] if stored["format"] == FORMAT else ():
            paths = {field: _absolute(run["variant"][field], folder) for field in _PATHS}
            variant = Variant(**run["variant"] | paths)
            hash(variant)  # A list or a table in place of a text makes the record unreadable.
            inputs = None if run["inputs"] is None else dict(run["inputs"].items())
            for name, digest in run["files"].items():
                yield name, Entry(digest, variant, inputs, str(run["extent"]))


def _indexed(
    folder: Path, recorded: Mapping[str, Entry], own_language: str
) -> Iterator[tuple[str, Entry]]:
    """A pack's index is found by its notes. Neither lists itself, and nor does a manifest."""
    notes = sorted(path.name for path in folder.glob("*-notes.txt"))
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
            yield from ((name, Entry(digest, variant)) for name, digest in files.items())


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


def _read(path: Path) -> bytes:
    if path.is_symlink() or not path.is_file() or path.stat().st_size > limits.TABLE_BYTES:
        raise ValueError("not one of cardgen's")
    return path.read_bytes()


def _is_within(name: str) -> bool:
    path = PureWindowsPath(name)
    return not path.anchor and ".." not in path.parts


def _relative(path: Path | None, folder: Path) -> str | None:
    with suppress(ValueError):  # Windows has no way from one drive to another.
        return Path(os.path.relpath(path, folder.resolve())).as_posix() if path else None
    return None


def _absolute(relative: str | None, folder: Path) -> Path | None:
    """On Windows, merely looking for a path such as //host/share would reach the network."""
    if not relative or PureWindowsPath(relative).anchor or "\0" in relative:
        return None
    return Path(os.path.normpath(folder.resolve() / relative))
