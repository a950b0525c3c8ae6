"""Cards in gapless grids, as virtual tables take them."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cardgen.core.batches import batches
from cardgen.core.checksums import checksum
from cardgen.core.geometry import Box, rectangle, stretch
from cardgen.core.scene import Group, Scene
from cardgen.core.shapes.card_shape import CardSize
from cardgen.core.units import INCH
from cardgen.game.model import Card
from cardgen.printing.packing import Slot
from cardgen.proof.drawn_deck import DrawnDeck
from cardgen.render.pixels import pdf_for_pixels

# A sheet is 10 by 7 at most, and its last slot is the face shown for a hidden card.
_ON_A_SHEET = 69
_MOST_PIXELS = 4096
# Sheets are drawn with one unit to a pixel, so that every slot has the same whole number of them.
DPI = INCH


class GridPicture(NamedTuple):
    file: str
    scene: Scene
    columns: int
    rows: int


class CardGrid(NamedTuple):
    """`backs` has one slot, unless the cards' backs differ."""

    number: int
    cards: Sequence[Card]
    fronts: GridPicture
    backs: GridPicture

    @property
    def has_own_backs(self) -> bool:
        return self.backs.columns > 1


def upright_trim(size: CardSize) -> Box:
    """A landscape card lies on its side in its slot."""
    return Box(0, 0, size.height, size.width) if size.is_landscape else size.trim


def card_grids(drawn: DrawnDeck, cards: Sequence[Card], numbers: Iterator[int]) -> list[CardGrid]:
    return [_card_grid(next(numbers), drawn, part) for part in batches(cards, _ON_A_SHEET)]


def _card_grid(number: int, drawn: DrawnDeck, cards: Sequence[Card]) -> CardGrid:
    fronts, backs = ([art[card] for card in cards] for art in (drawn.fronts, drawn.backs))
    own_backs = backs if len(set(backs)) > 1 else []
    return CardGrid(
        number,
        cards,
        _picture(f"sheet-{number}-fronts", drawn.size, fronts, backs[0]),
        _picture(f"sheet-{number}-backs", drawn.size, own_backs, backs[0]),
    )


def _picture(stem: str, size: CardSize, sides: list[Group], last: Group) -> GridPicture:
    """Named for what it shows, since Tabletop Simulator keeps a picture for ever by its name."""
    columns, rows = _grid_for(len(sides) + 1)
    trim = upright_trim(size)
    scale = min(300 / INCH, _MOST_PIXELS / max(columns * trim.width, rows * trim.height))
    width, height = int(trim.width * scale + 1e-6), int(trim.height * scale + 1e-6)
    turned, ops = Slot(trim, 90 * size.is_landscape).matrix(size), []
    for slot, side in [*enumerate(sides), (columns * rows - 1, last)]:
        box = Box(slot % columns * width, slot // columns * height, width, height)
        ops.append(Group((Group((side,), turned.then(stretch(trim, box))),), clip=rectangle(box)))
    scene = Scene(columns * width, rows * height, tuple(ops))
    mark = checksum(pdf_for_pixels([scene], DPI))[:8]
    return GridPicture(f"{stem}-{mark}.png", scene, columns, rows)


def _grid_for(slots: int) -> tuple[int, int]:
    if slots == 1:
        return 1, 1
    columns = min(10, max(2, math.ceil(math.sqrt(slots * 10 / 7))))
    return columns, max(2, math.ceil(slots / columns))
