"""The double-sided page that measures a printer."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cardgen.core.colors import BLACK
from cardgen.core.diagnostics import worded_error
from cardgen.core.geometry import Box, Outline, Paper, Point, polyline, shift
from cardgen.core.scene import Group, Op, Scene, Shape, Stroke
from cardgen.layout.text_boxes import GREY, fit_to_box, label_at, plain, text_box
from cardgen.printing import sheet_labels
from cardgen.printing.duplex import Correction, DuplexMode, mirror_axis, mirrored
from cardgen.printing.marks import LabelStrip
from cardgen.printing.settings import PrintSettings
from cardgen.render.pdf.document import write_pdf
from cardgen.text.markup import parse
from cardgen.text.typesetter import Typesetter

# MERGED: Scales that measure how far a printer's backs miss, and the correction that their readings
# MERGED:
# MERGED: The front has four staircases of numbered dashes. The back has a straight line behind the
# MERGED: of each. Against the light, the dash that the line covers is the reading.

NUMBERS = range(10, 91)
PERFECT_READING = 50
STEP = 0.15
PITCH = 1.1
_FROM_EDGE = 55
_MOST_DISAGREEMENT = 0.6


class Scale(NamedTuple):
    """An `upright` scale runs down the page, and measures shift across it."""

    name: str
    centre: Point
    upright: bool

    def point(self, along: float, aside: float) -> Point:
        x, y = self.centre
        return (x + aside, y + along) if self.upright else (x + along, y + aside)

    def dash(self, number: float) -> Point:
        return self.point((number - PERFECT_READING) * PITCH, (number - PERFECT_READING) * STEP)


def scales(page: Paper) -> tuple[Scale, ...]:
    if page.width < 205 or page.height < 270:
        raise worded_error(
            f"the scales do not fit on {page.title} paper", "Use A4, Letter or larger."
        )
    x, y = page.box.centre
    return (
        Scale("A", (x, _FROM_EDGE), True),
        Scale("B", (_FROM_EDGE, y), False),
        Scale("C", (page.width - _FROM_EDGE, y), False),
        Scale("D", (x, page.height - _FROM_EDGE), True),
    )


def on_back(point: Point, page: Paper, mode: DuplexMode) -> Point:
    return mirrored(Box(*point, 0, 0), page, mirror_axis(page, mode)).centre


def correction_from(readings: Sequence[float], page: Paper, mode: DuplexMode) -> Correction:
    """Each reading is a point that a back line was seen to pass through: fit a shift and a turn."""
    cx, cy = page.box.centre
    pairs = zip(scales(page), readings, strict=True)
    seen = (on_back(scale.dash(reading), page, mode) for scale, reading in pairs)
    (ax, ay), (bx, by), (ex, ey), (dx, dy) = ((x - cx, y - cy) for x, y in seen)
    tall, wide = ay - dy, bx - ex
    skew = ((by - ey) * wide - (ax - dx) * tall) / (tall**2 + wide**2)
    if math.hypot(ax - dx + skew * tall, by - ey - skew * wide) > _MOST_DISAGREEMENT:
        remedy = "Read them again from the front, and give them in the order A, B, C, D."
        raise worded_error("the four readings contradict one another", remedy)
    right = (ax + dx + skew * (ay + dy)) / 2
    down = (by + ey - skew * (bx + ex)) / 2
    return Correction(-right, -down, -math.degrees(math.atan(skew)))


_INSET = 14
_LINE = Stroke(BLACK, 0.2)
_REACH = (NUMBERS[-1] - PERFECT_READING) * PITCH + 2


def calibration_pdf(typesetter: Typesetter, printing: PrintSettings) -> bytes:
    page = printing.paper
    front = [op for scale in scales(page) for op in _staircase(typesetter, scale)]
    ends = ((scale.point(-_REACH, 0), scale.point(_REACH, 0)) for scale in scales(page))
    lines = (polyline(*(on_back(end, page, printing.duplex) for end in pair)) for pair in ends)
    note = label_at(typesetter, "Back. Read from the other side.", plain(9, GREY), (_INSET, 20), 70)
    back = Group((Shape(sum(lines, ()), None, _LINE), *note), printing.correction.matrix(page))
    ruler = sheet_labels.ruler(
        typesetter, LabelStrip(shift(0, page.height - 20), page.width - _INSET)
    )
    pages = (*front, *_instructions(typesetter, printing), ruler), (back,)
    scenes = [Scene(page.width, page.height, ops) for ops in pages]
    return write_pdf(scenes, "Printer calibration", printing.duplex)


def _staircase(typesetter: Typesetter, scale: Scale) -> Iterator[Op]:
    """Numbers take turns on either side, each at the end of a thread from its dash."""
    dashes: Outline = ()
    threads: Outline = ()
    for number in NUMBERS:
        side, centre = (1 if number % 2 else -1), scale.dash(number)
        near = scale._replace(centre=centre)
        dashes += polyline(near.point(-0.42, 0), near.point(0.42, 0))
        # Figures are wider than they are high, so along a level scale they need two tiers.
        reach = 3.5 + 3 * (not scale.upright and number % 4 > 1)
        threads += polyline(near.point(0, side * 0.8), near.point(0, side * reach))
        style = plain(6, bold=number % 10 == 0, align="center")
        yield from label_at(
            typesetter, str(number), style, _around(near.point(0, side * (reach + 1.5)), 0.7), 8
        )
    yield Shape(dashes, None, _LINE)
    yield Shape(threads, None, Stroke(GREY, 0.08))
    name = _around(scale.point(0, -17), 2.5)
    yield from label_at(typesetter, scale.name, plain(20, bold=True, align="center"), name, 8)


def _around(centre: Point, drop: float) -> Point:
    return centre[0] - 4, centre[1] + drop


def _instructions(typesetter: Typesetter, printing: PrintSettings) -> Iterator[Op]:
    page = printing.paper
    width, right, low = page.width / 2 - 38, page.width / 2 + 24, page.height / 2 + 45
    command = f"cardgen calibrate --printer NAME\n--paper {page.name} --duplex {printing.duplex}"
    texts = {
        (_INSET, 27): f"**1.** Print both sides of one plain sheet at 100%, and {printing.sides}. "
        "Use the tray that you will use for cards.",
        (right, 27): "**2.** Hold it up to a bright light, with this side towards you. A straight "
        "line shows through behind each row of dashes.",
        (_INSET, low): "**3.** On each scale, find the dash that lies exactly on that line, and "
        f"write down its number. A perfect printer reads {PERFECT_READING} on all four.\n\n"
        "A ______  B ______  C ______  D ______",
        (right, low): "**4.** Type the four numbers into the studio, or into this command with "
        "any name for the printer:\n\n"
        f"{command}\n--readings A,B,C,D\n\nThat is all one line. "
        "From then on, choose that printer each time you print.",
    }
    yield from label_at(typesetter, "Line up the backs", plain(18, bold=True), (_INSET, 21), width)
    style = plain(10)
    for at, text in texts.items():
        paragraphs = typesetter.paragraphs(parse(text), style)
        fitted = fit_to_box(paragraphs, style, style.size / 2, width, page.height)
        yield from text_box(fitted).at(*at).ops
