"""Write the game file and the rules of a new game in a design."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from cardgen.core.origins import KeyPath
from cardgen.game.schema.game_file import FORMAT
from cardgen.host import bundled
from cardgen.scaffold.designs.binding import BoundDesign
from cardgen.source.writing.toml_writing import blocks_text, pair_text

_COMMENTS = {
    "sizes": "`cardgen list` shows the others",
    "drawn_for": "any other size is scaled from the one of its shape",
    "cards": "one row a card",
    "places": "for a change of design; what prints is in the layouts below",
}
_USUAL_SIDES = {"layout": "face", "back": "back"}


class NewDeck(NamedTuple):
    """A deck's keys in the game file. A game's only deck has no `name`."""

    name: str
    settings: Mapping[str, Any]


def designed_game(
    title: str, size: str, decks: Sequence[NewDeck], art: Mapping[str, Any], design: BoundDesign
) -> dict[str, bytes]:
    """Return game.toml, rules.md and the design's own files."""
    top = {"format": FORMAT, "title": title, "sizes": [size], **design.settings}
    blocks = [
        "# Your game. Change anything, here or in a browser with `cardgen studio .`",
        _pairs(top),
    ]
    for deck, sides in zip(decks, design.sides, strict=True):
        own_sides = {key: name for key, name in sides.items() if name != _USUAL_SIDES[key]}
        blocks += _deck_blocks(deck.name, {**deck.settings, **own_sides})
    if all_art := {**art, **design.art}:
        blocks.append(
            f"# Pictures by name. A card's own is ID-picture.\n{blocks_text(('art',), all_art)}"
        )
    game = "\n\n".join(block.strip("\n") for block in (*blocks, design.text))
    rules = bundled.read_bytes(bundled.LAYOUTS / "first-rules.md")
    return {**design.files, bundled.GAME_FILE: f"{game}\n".encode(), "rules.md": rules}


def _deck_blocks(name: str, settings: Mapping[str, Any]) -> Iterator[str]:
    path: KeyPath = ("decks", name) if name else ()
    header = blocks_text(path, {}) if name else ""
    yield header + _pairs({k: v for k, v in settings.items() if v and k != "defaults_by"})
    for heading, kinds in settings.get("defaults_by", {}).items():
        table = blocks_text((*path, "defaults_by", heading), kinds)
        yield f"# The colour of each kind of card.\n{table}"


def _pairs(values: Mapping[str, Any]) -> str:
    return "\n".join(
        pair_text(key, value) + (f" # {_COMMENTS[key]}" if key in _COMMENTS else "")
        for key, value in values.items()
    )
