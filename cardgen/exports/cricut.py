"""Pictures for Cricut's Print Then Cut, which prints and registers a sheet by itself."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from PIL import Image as Pillow

from cardgen.core.batches import batches
from cardgen.core.colors import BLACK, WHITE
from cardgen.core.diagnostics import InputError
from cardgen.core.geometry import Box, Paper, rectangle
from cardgen.core.progress import Progress
from cardgen.core.scene import Group, Op, Scene, Shape
from cardgen.core.shapes.card_shape import CardSize, Spacing
from cardgen.core.units import INCH
from cardgen.game.model import Card
from cardgen.host.workers import Workers
from cardgen.printing.packing import Arrangement, Slot, arrange, block_of, upright
from cardgen.proof.drawn_deck import DrawnDeck
from cardgen.render.pixels import images
from cardgen.render.png import png_bytes

# The most that one uploaded picture may measure, on either paper.
_AREA = 6.75 * INCH, 9.25 * INCH
_PAPERS = "a4", "letter"
# Cricut's program draws its own bleed into the gaps.
_SPACING = Spacing(0, 3)
_NOTE = (
    "For Cricut's Print Then Cut, upload each cricut-sheet PNG, set its width to {width:.1f} mm "
    "({inches:.3f} in), and switch bleed on. It cuts where the picture is clear; cricut-cut has "
    "the same lines as paths. Fronts and backs are cut apart, to glue together."
)


def cricut_note(plan: Arrangement) -> str:
    width = block_of(plan.slots).width
    return _NOTE.format(width=width, inches=width / INCH)


def cricut_plan(size: CardSize, paper: Paper) -> Arrangement | None:
    """With its slots measured from the corner of the block that they make."""
    if paper.name not in _PAPERS:
        return None
    try:
        plan = upright(arrange(size, paper, _SPACING, areas=[_AREA]))
    except InputError:
        return None
    block = block_of(plan.slots)
    slots = (Slot(box.shifted(-block.x, -block.y), angle) for box, angle in plan.slots)
    return plan._replace(slots=tuple(slots))


def cricut_pictures(
    drawn: DrawnDeck, plan: Arrangement, cards: Sequence[Card], progress: Progress, workers: Workers
) -> Iterator[tuple[str, bytes]]:
    area, size = block_of(plan.slots), plan.size

    @lru_cache(maxsize=8)
    def picture(sides: tuple[Group, ...]) -> bytes:
        pairs = list(zip(sides, plan.slots, strict=False))
        holes = Shape(sum((slot.outline(size) for _, slot in pairs), ()), WHITE)
        image = _pixels(
            area, [Group((s,), slot.matrix(size), size.outline(1)) for s, slot in pairs]
        )
        image.putalpha(_pixels(area, [Shape(rectangle(area.grown(1)), BLACK), holes]).convert("L"))
        return png_bytes(image, 300)

    sheets = {
        f"cricut-sheet-{number}-{side}s.png": tuple(art[card] for card in on_sheet)
        for number, on_sheet in enumerate(batches(cards, len(plan.slots)), 1)
        for side, art in drawn.sides.items()
    }
    data = progress(workers.map(picture, sheets.values()), "Exporting", len(sheets))
    return zip(sheets, data, strict=True)


def _pixels(area: Box, ops: Sequence[Op]) -> Pillow.Image:
    return images([Scene(area.width, area.height, tuple(ops))], 300)[0]
