"""What every export is given, and how its files are put in place."""

import hashlib
import json
import textwrap
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from cardgen.documents.deck import Deck
from cardgen.documents.manifest import as_json
from cardgen.documents.output import Files, write_all
from cardgen.layout.kit import Kit
from cardgen.progress import Progress


class Source(NamedTuple):
    kit: Kit
    deck: Deck
    progress: Progress


class Pack(NamedTuple):
    """`note` says how to use the files. `cards` says which of them each card has."""

    files: Files
    note: str
    cards: Iterable[dict[str, str | int]] = ()


def write_pack(folder: Path, target: str, source: Source, pack: Pack) -> list[Path]:
    """Clears away what an earlier export left, if that is still exactly as it was written."""
    index, sums = f"{target}.json", dict[str, str]()
    earlier = _listed(folder / index)

    def files() -> Iterator[tuple[str, bytes]]:
        for name, data in pack.files:
            sums[name] = hashlib.sha256(data).hexdigest()
            yield name, data
        yield f"{target}-notes.txt", _note(source, pack).encode()
        listed = [{"path": name, "sha256": digest} for name, digest in sums.items()]
        about = {"format": 1, "game": source.kit.game.name, "size": source.deck.size.name}
        yield index, as_json(about | {"cards": list(pack.cards), "files": listed})

    written = write_all(folder, files())
    for name in earlier.keys() - sums.keys():
        with suppress(OSError, ValueError):
            path = folder / name
            ours = path.resolve().is_relative_to(folder.resolve())
            if ours and hashlib.sha256(path.read_bytes()).hexdigest() == earlier[name]:
                path.unlink()
    return written


def _listed(index: Path) -> dict[str, str]:
    try:
        return {str(f["path"]): f["sha256"] for f in json.loads(index.read_bytes())["files"]}
    except (OSError, ValueError, KeyError, TypeError):
        return {}


def _note(source: Source, pack: Pack) -> str:
    size = source.deck.size
    parts = [f"{source.kit.game.title}: {size.name} cards, {size.measure}"]
    parts += [textwrap.fill(paragraph, 80) for paragraph in pack.note.split("\n")]
    counts = [f"{c['count']:>4} x {c['name']}: {c['front']}, {c['back']}" for c in pack.cards]
    return "\n\n".join(filter(None, [*parts, "\n".join(counts)])) + "\n"
