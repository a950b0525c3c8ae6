"""The two files that explain a pack: notes for people, and an index for programs."""

import json
import re
import textwrap
from collections.abc import Iterator
from pathlib import Path

from cardgen.card_shapes.card_shape import CardSize
from cardgen.checksums import checksum
from cardgen.documents.json_format import as_json
from cardgen.exports.target import Pack
from cardgen.game.model import Game

FORMAT = 1
# Files that would mislead if they outlived their cards.
_OF_CARDS = re.compile(r"/|\.png$|-last\.")


def with_notes_and_index(
    pack: Pack, target: str, game: Game, size: CardSize
) -> Iterator[tuple[str, bytes]]:
    listed = []
    for name, data in pack.files:
        listed.append({"path": name, "sha256": checksum(data)})
        yield name, data
    yield f"{target}-notes.txt", _notes(pack, game.title, size).encode()
    about = {"format": FORMAT, "game": game.name, "game_file": game.origin.file, "size": size.name}
    yield f"{target}.json", as_json(about | {"cards": list(pack.cards), "files": listed})


def earlier_card_files(folder: Path, target: str) -> tuple[set[str], str]:
    """The files of cards that an earlier export left in the folder, and their size's name."""
    try:
        earlier = json.loads((folder / f"{target}.json").read_bytes())
        return {*filter(_OF_CARDS.search, (f["path"] for f in earlier["files"]))}, earlier["size"]
    except (OSError, ValueError, KeyError, TypeError):
        return set(), ""


def _notes(pack: Pack, title: str, size: CardSize) -> str:
    parts = [f"{title}: {size.name} cards, {size.description}"]
    parts += [textwrap.fill(paragraph, 80) for paragraph in pack.note.split("\n")]
    counts = [f"{c['count']:>4} x {c['name']}: {c['front']}, {c['back']}" for c in pack.cards]
    return "\n\n".join(filter(None, [*parts, "\n".join(counts)])) + "\n"
