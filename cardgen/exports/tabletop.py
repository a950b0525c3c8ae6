"""Sheets and a saved object for Tabletop Simulator."""

import json
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from cardgen.exports.target import Pack, Target
from cardgen.game.model import Card, Deck, faces_of
from cardgen.geometry import Box, rectangle, stretch
from cardgen.progress import Progress
from cardgen.proof.draw_and_check import Proof
from cardgen.proof.drawn_deck import DrawnDeck
from cardgen.render.pixels import page_image, pdf_for_pixels
from cardgen.render.png import png_bytes
from cardgen.scene import Group, Scene
from cardgen.units import INCH

# A sheet is 10 by 7 at most, and its last slot is the face shown for a hidden card.
_ON_A_SHEET = 69
_MOST_PIXELS = 4096
# Its numbers for the shapes of card.
_TYPES = {"rectangular": 0, "hexagonal": 3, "round": 4}
_NOTE = (
    "Copy the saved object's .json file into Tabletop Simulator's Saves/Saved Objects folder, and "
    "find it under Objects > Saved Objects.\nIt reads the pictures from {base}, so leave them "
    "there. For other players to see them, put them online and export again with --url ADDRESS."
)


class CardGrid(NamedTuple):
    number: int
    drawn: DrawnDeck
    cards: Sequence[Card]
    own_backs: bool

    @property
    def grid(self) -> tuple[int, int]:
        slots = len(self.cards) + 1
        across = min(10, max(2, math.ceil(math.sqrt(slots * 10 / 7))))
        return across, max(2, math.ceil(slots / across))

    def file(self, side: str) -> str:
        return f"sheet-{self.number}-{side}.png"


@dataclass(frozen=True)
class Tabletop(Target):
    """`url` is the address of the folder that will hold the pictures."""

    url: str | None = None

    def pack(self, proof: Proof, folder: Path, progress: Progress) -> Pack:
        title, base = proof.game.title, self.url or folder.resolve().as_uri()
        numbers = count(1)
        piles = [
            (name, _grids(drawn, faces_of(cards), numbers))
            for drawn in proof.drawn
            for name, cards in _piles_of(drawn.deck, title)
        ]
        objects = [
            _pile(sheets, name, base.rstrip("/"), 3 * place)
            for place, (name, sheets) in enumerate(piles)
        ]
        saved = json.dumps({"SaveName": title, "ObjectStates": objects}, indent=1).encode()
        every = [sheet for _, sheets in piles for sheet in sheets]

        def files() -> Iterator[tuple[str, bytes]]:
            for sheet in progress(every, "Exporting", len(every)):
                yield from _pictures(sheet)
            yield f"{proof.game.name}-saved-object.json", saved

        return Pack(files(), _NOTE.format(base=base))


def _piles_of(deck: Deck, title: str) -> Iterator[tuple[str, Sequence[Card]]]:
    name = f"{title} {deck.name}" if deck.named else title
    yield name, deck.cards
    if deck.reference:
        yield f"{name} reference", deck.reference


def _grids(drawn: DrawnDeck, cards: Sequence[Card], numbers: Iterator[int]) -> list[CardGrid]:
    parts = (cards[start : start + _ON_A_SHEET] for start in range(0, len(cards), _ON_A_SHEET))
    return [
        CardGrid(next(numbers), drawn, part, len({drawn.backs[card] for card in part}) > 1)
        for part in parts
    ]


def _pictures(sheet: CardGrid) -> Iterator[tuple[str, bytes]]:
    drawn = sheet.drawn
    backs = [drawn.backs[card] for card in sheet.cards]
    fronts = [drawn.fronts[card] for card in sheet.cards]
    yield sheet.file("fronts"), _tiled(drawn.size.trim, fronts, backs[0], sheet.grid)
    grid = sheet.grid if sheet.own_backs else (1, 1)
    yield sheet.file("backs"), _tiled(drawn.size.trim, backs * sheet.own_backs, backs[0], grid)


def _tiled(trim: Box, sides: list[Group], last: Group, grid: tuple[int, int]) -> bytes:
    """Drawn with one unit to a pixel, so that every slot has the same whole number of them."""
    across, down = grid
    scale = min(
        300 / INCH, _MOST_PIXELS / (across * trim.width), _MOST_PIXELS / (down * trim.height)
    )
    width, height = int(trim.width * scale + 1e-6), int(trim.height * scale + 1e-6)
    ops = []
    for slot, side in [*enumerate(sides), (across * down - 1, last)]:
        box = Box(slot % across * width, slot // across * height, width, height)
        ops.append(Group((Group((side,), stretch(trim, box)),), clip=rectangle(box)))
    size = across * width, down * height
    return png_bytes(page_image(pdf_for_pixels([Scene(*size, tuple(ops))], INCH), 0, size))


def _pile(sheets: list[CardGrid], name: str, base: str, x: float) -> dict[str, Any]:
    looks = {
        str(sheet.number): {
            "FaceURL": f"{base}/{sheet.file('fronts')}",
            "BackURL": f"{base}/{sheet.file('backs')}",
            "NumWidth": sheet.grid[0],
            "NumHeight": sheet.grid[1],
            "BackIsHidden": False,
            "UniqueBack": sheet.own_backs,
            "Type": _TYPES[sheet.drawn.size.shape.name],
        }
        for sheet in sheets
    }
    face_down = {"posX": x, "posY": 1, "posZ": 0, "rotX": 0, "rotY": 180, "rotZ": 180}
    place = {"Transform": face_down | {"scaleX": 1, "scaleY": 1, "scaleZ": 1}}
    cards = [
        {"Name": "Card", "Nickname": card.name, "CardID": 100 * sheet.number + slot, **place}
        for sheet in sheets
        for slot, card in enumerate(sheet.cards)
        for _ in range(card.count)
    ]
    if len(cards) == 1:
        return cards[0] | {"Name": "CardCustom", "CustomDeck": looks}
    deck = {"Name": "DeckCustom", "Nickname": name, **place, "CustomDeck": looks}
    return deck | {"DeckIDs": [card["CardID"] for card in cards], "ContainedObjects": cards}
