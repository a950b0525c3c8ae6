"""A saved object for Tabletop Simulator, with its sheets of cards."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, count
from typing import Any, NamedTuple

from cardgen.core.phrases import plural
from cardgen.core.progress import Progress
from cardgen.core.shapes.card_shape import CardSize
from cardgen.core.units import INCH
from cardgen.exports.tabletop_sheets import DPI, CardGrid, card_grids, upright_trim
from cardgen.exports.target import Pack, Target
from cardgen.game.model import Card, Deck, faces_of
from cardgen.host.interface import HostPath
from cardgen.proof.proof import Proof
from cardgen.render.png import png_files

# Its numbers for the shapes of card.
_TYPES = {"rectangular": 0, "hexagonal": 3, "round": 4}
# The table is measured in about inches, and a card of scale 1 is about three of them high.
_SCALE_AN_INCH = 0.33
_BETWEEN_PILES = 0.5
_NOTE = (
    "Copy the saved object's .json file into Tabletop Simulator's Saves/Saved Objects folder, and "
    "find it under Objects > Saved Objects. It reads the pictures from {base}, so leave them "
    "there.\n"
    'To play online, load it, open Modding > Cloud Manager and press "Upload All". Then save the '
    "game. There is no need to export again.\n"
    "A sheet gets a new name whenever it changes, since the game keeps old pictures for ever. So "
    "after each export, copy the .json file again.\n"
    "Screentop.gg takes the same sheets. Type in their columns and rows, as listed below. A "
    "grid's last slot shows a back."
)


class _Pile(NamedTuple):
    name: str
    size: CardSize
    sheets: Sequence[CardGrid]


@dataclass(frozen=True)
class Tabletop(Target):
    """`url` is the address of the folder that will hold the pictures."""

    url: str | None = None

    def pack(self, proof: Proof, folder: HostPath, progress: Progress) -> Pack:
        title, numbers = proof.game.title, count(1)
        piles = [
            _Pile(name, drawn.size, card_grids(drawn, faces_of(cards), numbers))
            for drawn in proof.drawn
            for name, cards in _piles_of(drawn.deck, title)
        ]
        objects = [self._object(pile, x, folder) for pile, x in _side_by_side(piles)]
        saved = json.dumps({"SaveName": title, "ObjectStates": objects}, indent=1).encode()
        sheets = [sheet for pile in piles for sheet in pile.sheets]
        pictures = {each.file: each.scene for s in sheets for each in (s.fronts, s.backs)}
        data = progress(
            png_files(list(pictures.values()), DPI, proof.game.host.workers),
            "Exporting",
            len(pictures),
        )
        files = chain(
            zip(pictures, data, strict=True), [(f"{proof.game.name}-saved-object.json", saved)]
        )
        note = _NOTE.format(base=self.url or folder.resolve())
        return Pack(files, note, listed=[line for sheet in sheets for line in _grids_of(sheet)])

    def _object(self, pile: _Pile, x: float, folder: HostPath) -> dict[str, Any]:
        looks = {str(sheet.number): self._look(sheet, pile.size, folder) for sheet in pile.sheets}
        shared = {"Transform": _face_down(pile.size, x), "SidewaysCard": pile.size.is_landscape}
        cards = [
            {"Name": "Card", "Nickname": card.name, "CardID": 100 * sheet.number + slot, **shared}
            for sheet in pile.sheets
            for slot, card in enumerate(sheet.cards)
            for _ in range(card.count)
        ]
        if len(cards) == 1:
            return cards[0] | {"Name": "CardCustom", "CustomDeck": looks}
        deck = {"Name": "DeckCustom", "Nickname": pile.name, **shared, "CustomDeck": looks}
        return deck | {"DeckIDs": [card["CardID"] for card in cards], "ContainedObjects": cards}

    def _look(self, sheet: CardGrid, size: CardSize, folder: HostPath) -> dict[str, Any]:
        def address(file: str) -> str:
            return f"{self.url.rstrip('/')}/{file}" if self.url else str(folder.resolve() / file)

        return {
            "FaceURL": address(sheet.fronts.file),
            "BackURL": address(sheet.backs.file),
            "NumWidth": sheet.fronts.columns,
            "NumHeight": sheet.fronts.rows,
            "BackIsHidden": False,
            "UniqueBack": sheet.has_own_backs,
            "Type": _TYPES[size.shape.name],
        }


def _piles_of(deck: Deck, title: str) -> Iterator[tuple[str, Sequence[Card]]]:
    name = f"{title} {deck.name}" if deck.named else title
    yield name, deck.cards
    if deck.reference:
        yield f"{name} reference", deck.reference


def _side_by_side(piles: Sequence[_Pile]) -> Iterator[tuple[_Pile, float]]:
    """Each with the place of its middle."""
    left = -piles[0].size.width / INCH / 2
    for pile in piles:
        yield pile, round(left + pile.size.width / INCH / 2, 3)
        left += pile.size.width / INCH + _BETWEEN_PILES


def _face_down(size: CardSize, x: float) -> dict[str, float]:
    scale = round(_SCALE_AN_INCH * upright_trim(size).height / INCH, 4)
    # Turning a landscape card back by a quarter shows it the right way up.
    facing = {"rotX": 0, "rotY": 90 if size.is_landscape else 180, "rotZ": 180}
    return {
        "posX": x,
        "posY": 1,
        "posZ": 0,
        **facing,
        "scaleX": scale,
        "scaleY": 1,
        "scaleZ": scale,
    }


def _grids_of(sheet: CardGrid) -> Iterator[str]:
    for picture in (sheet.fronts, sheet.backs):
        holds = plural(len(sheet.cards), "card") if picture.columns > 1 else "their common back"
        grid = f"{plural(picture.columns, 'column')}, {plural(picture.rows, 'row')}"
        yield f"{picture.file}: {grid}, {holds}"
