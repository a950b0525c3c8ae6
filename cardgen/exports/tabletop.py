"""Export a saved object for Tabletop Simulator, with its sprite sheets of cards."""

import json
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, count
from typing import Any, NamedTuple

from cardgen.core.batches import batches
from cardgen.core.checksums import checksum
from cardgen.core.geometry import Box, box_to_box, rectangle
from cardgen.core.messages import Message
from cardgen.core.progress import Progress
from cardgen.core.scene import Group, Scene
from cardgen.core.shapes.card_shape import CardSize
from cardgen.core.units import INCH
from cardgen.exports.target import ExportPack, ExportTarget
from cardgen.game.model import Card, distinct_faces
from cardgen.host.interface import HostPath
from cardgen.printing.packing import CardSlot
from cardgen.proof.drawn_deck import DrawnDeck
from cardgen.proof.game_proof import Proof
from cardgen.render.pixels import pdf_for_pixels, png_files

# Tabletop Simulator's numbers for the shapes of card.
_SHAPE_TYPES = {"rectangular": 0, "hexagonal": 3, "round": 4}
# Its table is measured in about inches, and a card of scale 1 is about three of them high.
_SCALE_PER_INCH = 0.33
_PILE_GAP = 0.5
# A sheet is 10 by 7 at most, and its last slot is the face shown for a hidden card.
_CARDS_PER_SHEET = 69
_MAX_PIXELS = 4096
# Sheets are drawn with one unit to a pixel, so that every slot has the same whole number of them.
_DPI = INCH


class _Grid(NamedTuple):
    """One picture of card sides, with no gaps between them."""

    file: str
    scene: Scene
    columns: int
    rows: int


class _Sheet(NamedTuple):
    """Up to 69 cards. `backs` has one slot, unless the cards' backs differ."""

    number: int
    cards: Sequence[Card]
    fronts: _Grid
    backs: _Grid


class _Pile(NamedTuple):
    name: str
    size: CardSize
    sheets: Sequence[_Sheet]


@dataclass(frozen=True)
class TabletopTarget(ExportTarget):
    """`url` is the address of the folder that will hold the pictures, if they go online."""

    url: str | None = None

    def pack(self, proof: Proof, folder: HostPath, progress: Progress) -> ExportPack:
        game, folder = proof.game, folder.resolve()
        piles = list(_piles(proof))
        objects = [self._object(pile, x, folder) for pile, x in _side_by_side(piles)]
        saved = json.dumps({"SaveName": game.title, "ObjectStates": objects}, indent=1).encode()
        sheets = [sheet for pile in piles for sheet in pile.sheets]
        scenes = {grid.file: grid.scene for sheet in sheets for grid in (sheet.fronts, sheet.backs)}
        pngs = png_files(list(scenes.values()), _DPI, game.host.workers)
        pictures = zip(scenes, progress(pngs, "Exporting", len(scenes)), strict=True)
        file = f"{game.name}-saved-object.json"
        steps = [
            Message("step-tabletop-install", file=file, url=self.url),
            Message("step-tabletop-online"),
            Message("step-tabletop-update"),
            Message("step-screentop"),
        ]
        return ExportPack(
            chain(pictures, [(file, saved)]),
            steps,
            appendix=[entry for sheet in sheets for entry in _describe_grids(sheet)],
            is_tied_to_folder=not self.url,
        )

    def _object(self, pile: _Pile, x: float, folder: HostPath) -> dict[str, Any]:
        sheets = {str(s.number): self._custom_deck(s, pile.size, folder) for s in pile.sheets}
        shared = {"Transform": _face_down(pile.size, x), "SidewaysCard": pile.size.is_turned}
        cards = [
            {"Name": "Card", "Nickname": card.name, "CardID": 100 * sheet.number + slot, **shared}
            for sheet in pile.sheets
            for slot, card in enumerate(sheet.cards)
            for _ in range(card.count)
        ]
        if len(cards) == 1:
            return cards[0] | {"Name": "CardCustom", "CustomDeck": sheets}
        deck = {"Name": "DeckCustom", "Nickname": pile.name, **shared, "CustomDeck": sheets}
        return deck | {"DeckIDs": [card["CardID"] for card in cards], "ContainedObjects": cards}

    def _custom_deck(self, sheet: _Sheet, size: CardSize, folder: HostPath) -> dict[str, Any]:
        def address(file: str) -> str:
            return f"{self.url.rstrip('/')}/{file}" if self.url else str(folder / file)

        return {
            "FaceURL": address(sheet.fronts.file),
            "BackURL": address(sheet.backs.file),
            "NumWidth": sheet.fronts.columns,
            "NumHeight": sheet.fronts.rows,
            "BackIsHidden": False,
            "UniqueBack": sheet.backs.columns > 1,
            "Type": _SHAPE_TYPES[size.shape.name],
        }


def _piles(proof: Proof) -> Iterator[_Pile]:
    """Yield a pile for each deck, and another for its reference cards."""
    sheet_numbers = count(1)

    def pile(name: str, drawn: DrawnDeck, cards: Sequence[Card]) -> _Pile:
        parts = batches(distinct_faces(cards), _CARDS_PER_SHEET)
        return _Pile(name, drawn.size, [_sheet(next(sheet_numbers), drawn, part) for part in parts])

    for drawn in proof.drawn:
        deck, title = drawn.deck, proof.game.title
        name = f"{title} {deck.name}" if deck.named else title
        yield pile(name, drawn, deck.cards)
        if deck.reference:
            yield pile(f"{name} reference", drawn, deck.reference)


def _side_by_side(piles: Sequence[_Pile]) -> Iterator[tuple[_Pile, float]]:
    """Yield each pile with the x of its middle on the table."""
    left = -piles[0].size.width / INCH / 2
    for pile in piles:
        yield pile, round(left + pile.size.width / INCH / 2, 3)
        left += pile.size.width / INCH + _PILE_GAP


def _face_down(size: CardSize, x: float) -> dict[str, float]:
    scale = round(_SCALE_PER_INCH * _slot_trim(size).height / INCH, 4)
    position = {"posX": x, "posY": 1, "posZ": 0}
    # Turning a sideways card back by a quarter shows it the right way up.
    rotation = {"rotX": 0, "rotY": 90 if size.is_turned else 180, "rotZ": 180}
    return {**position, **rotation, "scaleX": scale, "scaleY": 1, "scaleZ": scale}


def _slot_trim(size: CardSize) -> Box:
    """Return the shape of a slot, in which a landscape card or a pointy tile lies on its side."""
    return Box(0, 0, size.height, size.width) if size.is_turned else size.trim


def _sheet(number: int, drawn: DrawnDeck, cards: Sequence[Card]) -> _Sheet:
    fronts, backs = ([art[card] for card in cards] for art in (drawn.fronts, drawn.backs))
    unique_backs = backs if len(set(backs)) > 1 else []
    return _Sheet(
        number,
        cards,
        _grid(f"sheet-{number}-fronts", drawn.size, fronts, backs[0]),
        _grid(f"sheet-{number}-backs", drawn.size, unique_backs, backs[0]),
    )


def _grid(stem: str, size: CardSize, sides: list[Group], hidden_face: Group) -> _Grid:
    columns, rows = _columns_and_rows(len(sides) + 1)
    trim = _slot_trim(size)
    scale = min(300 / INCH, _MAX_PIXELS / max(columns * trim.width, rows * trim.height))
    width, height = int(trim.width * scale + 1e-6), int(trim.height * scale + 1e-6)
    turned, ops = CardSlot(trim, 90 * size.is_turned).matrix(size), []
    for slot, side in [*enumerate(sides), (columns * rows - 1, hidden_face)]:
        box = Box(slot % columns * width, slot // columns * height, width, height)
        ops.append(
            Group((Group((side,), turned.then(box_to_box(trim, box))),), clip=rectangle(box))
        )
    scene = Scene(columns * width, rows * height, tuple(ops))
    # Tabletop Simulator caches a picture for ever by its name, so the name follows the content.
    digest = checksum(pdf_for_pixels([scene], _DPI))[:8]
    return _Grid(f"{stem}-{digest}.png", scene, columns, rows)


def _columns_and_rows(slots: int) -> tuple[int, int]:
    if slots == 1:
        return 1, 1
    columns = min(10, max(2, math.ceil(math.sqrt(slots * 10 / 7))))
    return columns, max(2, math.ceil(slots / columns))


def _describe_grids(sheet: _Sheet) -> Iterator[Message]:
    for file, _, columns, rows in (sheet.fronts, sheet.backs):
        cards = len(sheet.cards) if columns > 1 else None
        yield Message("tabletop-grid", file=file, columns=columns, rows=rows, cards=cards)
