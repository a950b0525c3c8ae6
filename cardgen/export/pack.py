"""What every export is given, and how its files are put in place."""

import hashlib
import json
import re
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

# Files that would mislead if they outlived their cards.
_OF_CARDS = re.compile(r"/|\.png$|-last\.")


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
    """Cards that the deck no longer has are cleared away, unless their files were edited."""
    index, sums = f"{target}.json", dict[str, str]()
    about = {"format": 1, "game": source.kit.game.name, "size": source.deck.size.name}
    earlier = _card_files(folder / index, about)

    def files() -> Iterator[tuple[str, bytes]]:
        for name, data in pack.files:
            sums[name] = hashlib.sha256(data).hexdigest()
            yield name, data
        yield f"{target}-notes.txt", _note(source, pack).encode()
        listed = [{"path": name, "sha256": digest} for name, digest in sums.items()]
        yield index, as_json(about | {"cards": list(pack.cards), "files": listed})

    written = write_all(folder, files(), source.kit.pictures.paths())
    for name in earlier.keys() - sums.keys():
        with suppress(OSError, ValueError):
            path = folder / name
            ours = path.resolve().is_relative_to(folder.resolve())
            if ours and hashlib.sha256(path.read_bytes()).hexdigest() == earlier[name]:
                path.unlink()
    return written


def _card_files(index: Path, about: dict[str, object]) -> dict[str, str]:
    """The checksums of an earlier export of the same deck. Its documents are left alone."""
    try:
        earlier = json.loads(index.read_bytes())
        files = earlier["files"] if about.items() <= earlier.items() else []
        return {f["path"]: f["sha256"] for f in files if _OF_CARDS.search(f["path"])}
    except (OSError, ValueError, KeyError, TypeError, AttributeError):
        return {}


def _note(source: Source, pack: Pack) -> str:
    size = source.deck.size
    parts = [f"{source.kit.game.title}: {size.name} cards, {size.measure}"]
    parts += [textwrap.fill(paragraph, 80) for paragraph in pack.note.split("\n")]
    counts = [f"{c['count']:>4} x {c['name']}: {c['front']}, {c['back']}" for c in pack.cards]
    return "\n\n".join(filter(None, [*parts, "\n".join(counts)])) + "\n"
