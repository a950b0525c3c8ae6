"""The two files that explain a pack: notes for people, and an index for programs."""

import json
import re
import textwrap
from collections.abc import Collection, Iterator, Sequence
from dataclasses import asdict

from cardgen.core.checksums import checksum
from cardgen.core.file_names import portable_name
from cardgen.core.messages import Message
from cardgen.exports.target import ExportPack
from cardgen.host.interface import HostPath
from cardgen.printing.manifest import as_json, edition_fields
from cardgen.proof.game_proof import Proof

_FORMAT = 1
# These files would mislead if they outlived their cards.
_CARD_FILE = re.compile(r"/|\.png$|\.xml$|-last\.")


def with_notes_and_index(
    pack: ExportPack, target: str, proof: Proof, notices: Sequence[Message]
) -> Iterator[tuple[str, bytes]]:
    """Yield the pack's files, then its notes, which begin with the `notices`, and its index."""
    entries, game = [], proof.game
    for name, data in pack.files:
        entries.append({"path": name, "sha256": checksum(data)})
        yield name, data
    yield f"{target}-notes.txt", _notes(pack, proof, notices).encode()
    index = {
        "format": _FORMAT,
        "game": game.name,
        "game_file": game.origin.file,
        **edition_fields(game),
        "size": proof.drawn[0].size.name,
        "decks": [{"name": drawn.deck.name, "size": drawn.size.name} for drawn in proof.drawn],
        "cards": list(map(asdict, pack.cards)),
        "files": entries,
    }
    yield f"{target}.json", as_json(index)


def _notes(pack: ExportPack, proof: Proof, notices: Sequence[Message]) -> str:
    decks = (f"{each.caption} {each.deck.noun}s, {each.size.description}" for each in proof.drawn)
    heading = f"{proof.game.title}: " + "\n  and ".join(decks)
    wrapper = textwrap.TextWrapper(80, break_long_words=False, break_on_hyphens=False)
    texts = [notice.sentences("document") for notice in notices]
    texts += (step.text("document") for step in pack.steps)
    # A path has an indented line to itself. It stays in one piece, so that it can be copied.
    parts = (line for text in texts for line in text.split("\n"))
    paragraphs = (line if line.startswith(" ") else wrapper.fill(line) for line in parts)
    lines = [f"{card.count:>4} x {card.name}: {card.front}, {card.back}" for card in pack.cards]
    lines += [f"  {entry.text('document')}" for entry in pack.appendix]
    return "\n\n".join(filter(None, [heading, *paragraphs, "\n".join(lines)])) + "\n"


def earlier_card_files(folder: HostPath, target: str, proof: Proof) -> tuple[set[str], set[str]]:
    """Read an earlier export's index. Return the card files to delete, and all that are outdated.

    A file made at another size is outdated but not deleted. The files of a deck that this export
    leaves out are neither.
    """
    new_sizes = {drawn.deck.name: drawn.size.name for drawn in proof.drawn}
    left_out = {deck.name for deck in proof.game.decks} - new_sizes.keys()
    try:
        index = json.loads((folder / f"{target}.json").read_bytes())
        decks = index.get("decks") or [{"name": proof.game.decks[0].name, "size": index["size"]}]
        old_sizes = {deck["name"]: deck["size"] for deck in decks}
        paths = filter(_CARD_FILE.search, (file["path"] for file in index["files"]))
        owners = {path: _deck_of(path, old_sizes) for path in paths}
    except (OSError, ValueError, KeyError, TypeError, AttributeError):
        return set(), set()
    outdated = {path: deck for path, deck in owners.items() if deck not in left_out}
    to_delete = {
        path for path, deck in outdated.items() if new_sizes.get(deck) in (None, old_sizes[deck])
    }
    return to_delete, set(outdated)


def _deck_of(path: str, decks: Collection[str]) -> str:
    """Return the deck whose folder holds the file, or else the first deck."""
    folder = path.partition("/")[0]
    return next((deck for deck in decks if portable_name(deck) == folder), next(iter(decks)))
