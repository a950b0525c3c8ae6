"""Cut paths for a cutting machine, with the sheets that they fit."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from PIL import Image as Pillow

from cardgen.card_shapes.card_shape import CardSize, Spacing
from cardgen.documents.card_sheets import sheet_files
from cardgen.documents.printing import Printing
from cardgen.export.pack import Pack, Source
from cardgen.game.model import Card
from cardgen.geometry import Box, Outline, moved, rectangle, shift
from cardgen.jobs.build import chosen_cards
from cardgen.problems import Fault
from cardgen.render.dxf import write_dxf
from cardgen.render.pixels import images
from cardgen.render.png import png_bytes
from cardgen.render.svg import new_drawing, path_data, svg_bytes
from cardgen.scene import Group, Op, Scene, Shape
from cardgen.sheets.packing import Arrangement, Slot, arrange, block_of, upright
from cardgen.units import BLACK, INCH, WHITE

_CRICUT_INCHES = {"letter": (7.44, 9.94), "a4": (7.2, 10.62)}
# Cricut's program draws its own bleed into the gaps.
_CRICUT_SPACING = Spacing(0, 3)
_NOTE = (
    "Print {sheets} at 100%. The cut files lie on its front pages, measured from the corner of the "
    "paper; those named 'last' are for a part-filled last sheet.\nThe frame is the whole page, "
    "{page.width:g} x {page.height:g} mm. Check that your program shows that size, line it up "
    "with the paper, and leave it uncut."
)
_CRICUT_NOTE = (
    "For Cricut's Print Then Cut, upload each cricut-sheet PNG, set its width to {width:.1f} mm "
    "({inches:.3f} in), and switch bleed on. It cuts where the picture is clear; cricut-cut has "
    "the same lines as paths. Fronts and backs are cut apart, to glue together."
)


def cutter_pack(source: Source, printing: Printing) -> Pack:
    cards = chosen_cards(source.kit.game)
    sheets = sheet_files(source.kit, source.deck, cards, printing)
    plan = sheets[0].plan
    note = _NOTE.format(sheets=" and ".join(file.name for file in sheets), page=plan.page)
    small = _cricut_plan(source.deck.size, printing)
    if small:
        width = block_of(small.slots).width
        note += "\n" + _CRICUT_NOTE.format(width=width, inches=width / INCH)
    else:
        note += (
            "\nThere is no Cricut layout: that needs A4 or Letter, and a card that fits its area."
        )

    def files() -> Iterator[tuple[str, bytes]]:
        yield from ((file.name, file.pdf(source.progress)) for file in sheets)
        stem = f"cut-{plan.size.name}-{printing.paper.name}"
        yield from _paths(stem, plan.page.box, plan.size, plan.slots)
        if left := len(cards) % len(plan.slots):
            yield from _paths(f"{stem}-last", plan.page.box, plan.size, plan.slots[:left])
        if small:
            yield from _cricut(source, small, cards)

    return Pack(files(), note)


def _outline(size: CardSize, slot: Slot) -> Outline:
    return moved(size.outline(), slot.matrix(size))


def _paths(
    stem: str, frame: Box, size: CardSize, slots: Sequence[Slot]
) -> Iterator[tuple[str, bytes]]:
    drawing = new_drawing(frame.width, frame.height)
    pen = {"fill": "none", "stroke_width": 0.1}
    drawing.add(drawing.path(path_data(rectangle(frame)), id="frame", stroke="blue", **pen))
    cuts = drawing.add(drawing.g(id="cut", stroke="red", **pen))
    for slot in slots:
        cuts.add(drawing.path(path_data(_outline(size, slot))))
    yield f"{stem}.svg", svg_bytes(drawing)
    yield f"{stem}.dxf", write_dxf(frame, [slot.box for slot in slots], size.shape)


def _cricut_plan(size: CardSize, printing: Printing) -> Arrangement | None:
    """With its slots measured from the corner of the block that they make."""
    if printing.paper.name not in _CRICUT_INCHES:
        return None
    area = Box(0, 0, *(side * INCH for side in _CRICUT_INCHES[printing.paper.name]))
    try:
        plan = upright(arrange(size, printing.paper, _CRICUT_SPACING, area=area))
    except Fault:
        return None
    block = block_of(plan.slots)
    back = shift(-block.x, -block.y)
    slots = (Slot(Box.around(map(back.apply, box.corners)), angle) for box, angle in plan.slots)
    return plan._replace(slots=tuple(slots))


def _cricut(
    source: Source, plan: Arrangement, cards: Sequence[Card]
) -> Iterator[tuple[str, bytes]]:
    area, room, size = block_of(plan.slots), len(plan.slots), plan.size
    yield from _paths("cricut-cut", area, size, plan.slots)

    @lru_cache(maxsize=2)
    def picture(sides: tuple[Group, ...]) -> bytes:
        pairs = list(zip(sides, plan.slots, strict=False))
        holes = Shape(sum((_outline(size, slot) for _, slot in pairs), ()), WHITE)
        image = _pixels(
            area, [Group((s,), slot.matrix(size), size.outline(1)) for s, slot in pairs]
        )
        image.putalpha(_pixels(area, [Shape(rectangle(area.grown(1)), BLACK), holes]).convert("L"))
        return png_bytes(image, 300)

    starts = range(0, len(cards), room)
    for number, start in enumerate(source.progress(starts, "Exporting", len(starts)), 1):
        for side, art in source.deck.sides.items():
            sides = tuple(art[card] for card in cards[start : start + room])
            yield f"cricut-sheet-{number}-{side}s.png", picture(sides)


def _pixels(area: Box, ops: Sequence[Op]) -> Pillow.Image:
    return images([Scene(area.width, area.height, tuple(ops))], 300)[0]
