"""The double-sided page that measures a printer, and the correction that its readings give.

The front has four scales, each a staircase of numbered dashes. The back has a straight line behind
the middle of each. Against the light, the dash that the line covers is the reading.
"""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cardgen.core.colors import BLACK
from cardgen.core.diagnostics import InputError
from cardgen.core.geometry import Box, Outline, Paper, Point, polyline, rotation, translation
from cardgen.core.scene import Group, Op, Scene, Shape, Stroke
from cardgen.layout.text_boxes import GREY, fit_to_box, label_at, label_style, text_box
from cardgen.printing import sheet_labels
from cardgen.printing.packing import mirrored
from cardgen.printing.settings import DuplexCorrection, DuplexMode, PrintSettings, mirror_axis
from cardgen.printing.sheet_labels import LabelStrip
from cardgen.render.pdf.document import write_pdf
from cardgen.text.markup import parse
from cardgen.text.typesetter import Typesetter

READING_RANGE = range(10, 91)
PERFECT_READING = 50
# Each dash lies this far along its scale from the last, and this far to the side.
_PITCH, _STEP = 1.1, 0.15
_HALF_LENGTH = (READING_RANGE[-1] - PERFECT_READING) * _PITCH + 2
_SCALE_INSET = 55
_TEXT_INSET = 14
_MAX_DISAGREEMENT = 0.6
_LINE = Stroke(BLACK, 0.2)
_SAVING = (
    "**4.** Type the four numbers into the studio, or into the command that was shown when this "
    "page was made. From then on, choose that printer each time you print."
)
_REFINING = (
    f"**4.** If all four are within 1 of {PERFECT_READING}, you are done. If not, type them into "
    "the studio and say that they are from the **corrected page**, or into the command that was "
    "shown when this page was made.\n\n"
    "They are added to the correction, so use them once, and then throw this sheet away."
)


class CalibrationScale(NamedTuple):
    """A staircase of dashes. A vertical one measures how far the backs shift across the page."""

    name: str
    centre: Point
    is_vertical: bool

    def point(self, along: float, aside: float) -> Point:
        x, y = self.centre
        return (x + aside, y + along) if self.is_vertical else (x + along, y + aside)

    def dash(self, number: float) -> Point:
        return self.point((number - PERFECT_READING) * _PITCH, (number - PERFECT_READING) * _STEP)


def scales(page: Paper) -> tuple[CalibrationScale, ...]:
    if page.width < 205 or page.height < 270:
        raise InputError("calibration-paper-too-small", paper=page.title)
    x, y = page.box.centre
    return (
        CalibrationScale("A", (x, _SCALE_INSET), True),
        CalibrationScale("B", (_SCALE_INSET, y), False),
        CalibrationScale("C", (page.width - _SCALE_INSET, y), False),
        CalibrationScale("D", (x, page.height - _SCALE_INSET), True),
    )


def on_back(point: Point, page: Paper, duplex: DuplexMode) -> Point:
    return mirrored(Box(*point, 0, 0), page, mirror_axis(page, duplex)).centre


def correction_from_readings(
    readings: Sequence[float], page: Paper, duplex: DuplexMode
) -> DuplexCorrection:
    """Fit a shift and a turn to the four points that the back's lines were seen to pass through."""
    cx, cy = page.box.centre
    pairs = zip(scales(page), readings, strict=True)
    seen = (on_back(scale.dash(reading), page, duplex) for scale, reading in pairs)
    (ax, ay), (bx, by), (ex, ey), (dx, dy) = ((x - cx, y - cy) for x, y in seen)
    tall, wide = ay - dy, bx - ex
    skew = ((by - ey) * wide - (ax - dx) * tall) / (tall**2 + wide**2)
    if math.hypot(ax - dx + skew * tall, by - ey - skew * wide) > _MAX_DISAGREEMENT:
        raise InputError("calibration-readings-disagree")
    right = (ax + dx + skew * (ay + dy)) / 2
    down = (by + ey - skew * (bx + ex)) / 2
    return DuplexCorrection(-right, -down, -math.degrees(math.atan(skew)))


def combined(first: DuplexCorrection, second: DuplexCorrection) -> DuplexCorrection:
    """Return the correction that moves a back as the two do, one after the other."""
    right, down = rotation(second.degrees).apply((first.right, first.down))
    return DuplexCorrection(
        right + second.right, down + second.down, first.degrees + second.degrees
    )


def calibration_pdf(typesetter: Typesetter, settings: PrintSettings, printer: str | None) -> bytes:
    """Make the test page, or the corrected page of a `printer`. Their headings tell them apart."""
    page = settings.paper
    front = [op for scale in scales(page) for op in _staircase(typesetter, scale)]
    ends = ((scale.point(-_HALF_LENGTH, 0), scale.point(_HALF_LENGTH, 0)) for scale in scales(page))
    lines = (polyline(*(on_back(end, page, settings.duplex) for end in pair)) for pair in ends)
    note = label_at(
        typesetter, "Back. Read from the other side.", label_style(9, GREY), (_TEXT_INSET, 20), 70
    )
    back = Group((Shape(sum(lines, ()), None, _LINE), *note), settings.correction.matrix(page))
    ruler = sheet_labels.ruler(
        typesetter, LabelStrip(translation(0, page.height - 20), page.width - _TEXT_INSET)
    )
    pages = (*front, *_instructions(typesetter, settings, printer), ruler), (back,)
    scenes = [Scene(page.width, page.height, ops) for ops in pages]
    return write_pdf(scenes, "Printer calibration", settings.duplex)


def _staircase(typesetter: Typesetter, scale: CalibrationScale) -> Iterator[Op]:
    """Draw a scale. Its numbers alternate sides, each at the end of a leader from its dash."""
    dashes: Outline = ()
    leaders: Outline = ()
    for number in READING_RANGE:
        side, centre = (1 if number % 2 else -1), scale.dash(number)
        near = scale._replace(centre=centre)
        dashes += polyline(near.point(-0.42, 0), near.point(0.42, 0))
        # Figures are wider than they are high, so along a level scale they need two tiers.
        reach = 3.5 + 3 * (not scale.is_vertical and number % 4 > 1)
        leaders += polyline(near.point(0, side * 0.8), near.point(0, side * reach))
        style = label_style(6, bold=number % 10 == 0, align="center")
        x, y = near.point(0, side * (reach + 1.5))
        yield from label_at(typesetter, str(number), style, (x - 4, y + 0.7), 8)
    yield Shape(dashes, None, _LINE)
    yield Shape(leaders, None, Stroke(GREY, 0.08))
    (x, y), style = scale.point(0, -17), label_style(20, bold=True, align="center")
    yield from label_at(typesetter, scale.name, style, (x - 4, y + 2.5), 8)


def _instructions(
    typesetter: Typesetter, settings: PrintSettings, printer: str | None
) -> Iterator[Op]:
    page = settings.paper
    width, right, low = page.width / 2 - 38, page.width / 2 + 24, page.height / 2 + 45
    flip = settings.duplex_advice.text()
    corners = (_TEXT_INSET, 27), (right, 27), (_TEXT_INSET, low), (right, low)
    texts = (
        f"**1.** Print both sides of one plain sheet at 100%, and {flip}. "
        "Use the tray that you will use for cards.",
        "**2.** Hold it up to a bright light, with this side towards you. "
        "A straight line shows through behind each row of dashes.",
        "**3.** On each scale, find the dash that lies exactly on that line, and "
        f"write down its number. A perfect printer reads {PERFECT_READING} on all four.\n\n"
        "A ______  B ______  C ______  D ______",
        _REFINING if printer else _SAVING,
    )
    heading = "Corrected page" if printer else "Test page"
    yield from label_at(typesetter, heading, label_style(18, bold=True), (_TEXT_INSET, 21), width)
    about = f"For the printer “{printer}”" if printer else "To line up the backs"
    yield from label_at(typesetter, about, label_style(10, GREY), (right, 21), width)
    style = label_style(10)
    for at, text in zip(corners, texts, strict=True):
        paragraphs = typesetter.paragraphs(parse(text), style)
        fitted = fit_to_box(paragraphs, style, style.size / 2, width, page.height)
        yield from text_box(fitted).at(*at).ops
