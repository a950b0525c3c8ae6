"""What every export is given, and how its files are put in place."""

import json
import re
import textwrap
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from cardgen.documents.manifest import as_json
from cardgen.jobs.output.atomic_write import Files
from cardgen.jobs.output.delivery import Delivered, Destination, deliver
from cardgen.jobs.output.staging_folder import checksum
from cardgen.layout.materials import Kit
from cardgen.progress import Progress
from cardgen.proof.drawn_deck import Deck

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


def write_pack(to: Destination, target: str, source: Source, pack: Pack) -> Delivered:
    """Cards that the deck no longer has are cleared away, unless their files were edited."""
    index, game, size = f"{target}.json", source.kit.game, source.deck.size.name
    about = {"format": 1, "game": game.name, "game_file": game.file, "size": size}

    def files() -> Iterator[tuple[str, bytes]]:
        listed = []
        for name, data in pack.files:
            listed.append({"path": name, "sha256": checksum(data)})
            yield name, data
        yield f"{target}-notes.txt", _note(source, pack).encode()
        yield index, as_json(about | {"cards": list(pack.cards), "files": listed})

    earlier, earlier_size = _card_files(to.folder / index)
    return deliver(source.kit, files(), to, earlier if earlier_size == size else (), earlier)


def _card_files(index: Path) -> tuple[set[str], str]:
    """Those of an earlier export, and its size. Its documents are left alone."""
    try:
        earlier = json.loads(index.read_bytes())
        return {*filter(_OF_CARDS.search, (f["path"] for f in earlier["files"]))}, earlier["size"]
    except (OSError, ValueError, KeyError, TypeError):
        return set(), ""


def _note(source: Source, pack: Pack) -> str:
    size = source.deck.size
    parts = [f"{source.kit.game.title}: {size.name} cards, {size.description}"]
    parts += [textwrap.fill(paragraph, 80) for paragraph in pack.note.split("\n")]
    counts = [f"{c['count']:>4} x {c['name']}: {c['front']}, {c['back']}" for c in pack.cards]
    return "\n\n".join(filter(None, [*parts, "\n".join(counts)])) + "\n"
