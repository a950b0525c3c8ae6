"""Which game wrote each file in a folder, and from what.

It is kept in the cache, since it holds absolute paths and output must be the same on any machine.
Where it has no entry, the folder's own manifest or index answers as far as it can.
"""

import json
import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from cardgen import limits
from cardgen.checksums import checksum, holds
from cardgen.disk_cache import store
from cardgen.game.model import Game
from cardgen.source import bundled
from cardgen.user_folders import cache_folder

# Each file that a game was read from, and what it was like.
Inputs = Mapping[str, str]
_UNREADABLE = (OSError, ValueError, KeyError, TypeError, AttributeError, IndexError, RecursionError)


class GameIdentity(NamedTuple):
    """A game. What is not known of it is blank."""

    name: str
    title: str
    file: str
    path: str

    @classmethod
    def of(cls, game: Game) -> "GameIdentity":
        own = not bundled.includes(game.root)
        return cls(
            game.name,
            game.title,
            game.origin.file,
            str(game.root / game.origin.file) if own else "bundled",
        )

    def is_same_game(self, other: "GameIdentity") -> bool:
        """If the recorded game file is gone, the game may have moved: go by name or title."""
        if self.file and self.file != other.file:
            return False
        if not self.path or self.path == other.path == "bundled":
            return self.name == other.name
        if self.path == "bundled" or Path(self.path).exists():
            return other.path != "bundled" and _same_file(self.path, other.path)
        return self.name == other.name or self.title == other.title

    def __str__(self) -> str:
        return self.path if self.path not in ("", "bundled") else self.title or self.name


class Entry(NamedTuple):
    sha256: str
    maker: GameIdentity
    inputs: Inputs | None = None

    @property
    def is_out_of_date(self) -> bool:
        return self.inputs is None or self.inputs != inputs_now(map(Path, self.inputs))


def _same_file(first: str, second: str) -> bool:
    with suppress(OSError):
        return Path(first).samefile(second)
    return False


def inputs_now(paths: Iterable[Path]) -> Inputs:
    return {str(path): _state(path) for path in paths}


def _state(path: Path) -> str:
    """Photographs are too slow to read again, so a large file goes by its size and its time."""
    try:
        status = path.stat()
        if status.st_size > limits.MEGABYTE:
            return f"{status.st_size} {status.st_mtime_ns}"
        return checksum(path.read_bytes())
    except OSError:
        return ""


def entries(folder: Path) -> dict[str, Entry]:
    """For the files that are still there."""
    indexed, kept = dict(_indexed(folder)), {}
    with suppress(*_UNREADABLE):
        stored = json.loads(_file_for(folder).read_bytes())
        runs = [(GameIdentity(*maker), inputs) for maker, inputs in stored["runs"]]
        kept = {name: Entry(digest, *runs[run]) for name, (digest, run) in stored["files"].items()}
    # Where the two disagree, the file itself tells which is the older.
    differing = (n for n, entry in indexed.items() if n in kept and entry.sha256 != kept[n].sha256)
    newer = {n: indexed[n] for n in differing if not holds(folder / n, kept[n].sha256)}
    return {
        n: entry for n, entry in (indexed | kept | newer).items() if os.path.lexists(folder / n)
    }


def _indexed(folder: Path) -> Iterator[tuple[str, Entry]]:
    """An export's index has its notes beside it."""
    packs = (path.name.removesuffix("-notes.txt") for path in sorted(folder.glob("*-notes.txt")))
    for stem in (*packs, "manifest"):
        with suppress(*_UNREADABLE):
            data = (folder / f"{stem}.json").read_bytes()
            index = json.loads(data)
            maker = GameIdentity(
                index["game"], index.get("title", ""), index.get("game_file", ""), ""
            )
            yield from (
                (str(file["path"]), Entry(file["sha256"], maker)) for file in index["files"]
            )
            yield f"{stem}.json", Entry(checksum(data), maker)


def save(folder: Path, files: Mapping[str, Entry]) -> None:
    """Files of one run share its list of inputs, which may be long."""
    runs = {
        (entry.maker, id(entry.inputs)): (entry.maker, entry.inputs) for entry in files.values()
    }
    numbers = {key: number for number, key in enumerate(runs)}
    listed = {name: (e.sha256, numbers[e.maker, id(e.inputs)]) for name, e in files.items()}
    stored: dict[str, Any] = {"runs": list(runs.values()), "files": listed}
    path = _file_for(folder)
    store(path, json.dumps(stored).encode())


def _file_for(folder: Path) -> Path:
    return cache_folder() / f"folder-1-{checksum(os.fsencode(folder.resolve()))}.json"
