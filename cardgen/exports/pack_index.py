"""The two files that explain a pack: notes for people, and an index for programs."""

import json
import re
import textwrap
from collections.abc import Collection, Iterator
from dataclasses import asdict

from cardgen.core.checksums import checksum
from cardgen.core.file_names import portable_name
from cardgen.exports.target import Pack
from cardgen.host.interface import HostPath
from cardgen.printing.manifest import as_json, edition_of
from cardgen.proof.proof import Proof

FORMAT = 1
# Files that would mislead if they outlived their cards.
_OF_CARDS = re.compile(r"/|\.png$|\.xml$|-last\.")


def with_notes_and_index(pack: Pack, target: str, proof: Proof) -> Iterator[tuple[str, bytes]]:
    listed, game = [], proof.game
    for name, data in pack.files:
        listed.append({"path": name, "sha256": checksum(data)})
        yield name, data
    yield f"{target}-notes.txt", _notes(pack, proof).encode()
    decks = [{"name": drawn.deck.name, "size": drawn.size.name} for drawn in proof.drawn]
    about = {"format": FORMAT, "game": game.name, "game_file": game.origin.file}
    about |= edition_of(game)
    cards = list(map(asdict, pack.cards))
    parts = {"size": decks[0]["size"], "decks": decks, "cards": cards, "files": listed}
    yield f"{target}.json", as_json(about | parts)


def earlier_card_files(folder: HostPath, target: str, proof: Proof) -> tuple[set[str], set[str]]:
    """The files of cards that an earlier export left: those to clear away, and all that this one
    outdates. It clears none made at another size, and outdates none of a deck that it leaves out.
    """
    now = {drawn.deck.name: drawn.size.name for drawn in proof.drawn}
    left_out = {deck.name for deck in proof.game.decks} - now.keys()
    try:
        earlier = json.loads((folder / f"{target}.json").read_bytes())
        decks = earlier.get("decks") or [
            {"name": proof.game.decks[0].name, "size": earlier["size"]}
        ]
        sizes = {deck["name"]: deck["size"] for deck in decks}
        paths = filter(_OF_CARDS.search, (file["path"] for file in earlier["files"]))
        owners = {path: _deck_of(path, sizes) for path in paths}
    except (OSError, ValueError, KeyError, TypeError, AttributeError):
        return set(), set()
    outdated = {path: deck for path, deck in owners.items() if deck not in left_out}
    same_size = {path for path, deck in outdated.items() if now.get(deck) in (None, sizes[deck])}
    return same_size, set(outdated)


def _deck_of(path: str, decks: Collection[str]) -> str:
    """Files outside the decks' folders are the first deck's."""
    folder = path.partition("/")[0]
    return next((deck for deck in decks if portable_name(deck) == folder), next(iter(decks)))


def _notes(pack: Pack, proof: Proof) -> str:
    sizes = (f"{d.caption} cards, {d.size.description}" for d in proof.drawn)
    parts = [f"{proof.game.title}: " + "\n  and ".join(sizes)]
    # A path stays in one piece, so that it can be copied.
    wrapper = textwrap.TextWrapper(80, break_long_words=False, break_on_hyphens=False)
    parts += map(wrapper.fill, pack.note.split("\n"))
    lines = [f"{card.count:>4} x {card.name}: {card.front}, {card.back}" for card in pack.cards]
    lines += [f"  {line}" for line in pack.listed]
    return "\n\n".join(filter(None, [*parts, "\n".join(lines)])) + "\n"
