"""The double-sided page that measures a printer."""

from collections.abc import Iterator

from cardgen.documents import sheet_labels
from cardgen.documents.printing import Printing
from cardgen.geometry import Outline, Point, polyline, shift
from cardgen.layout.labels import GREY, block, line, plain
from cardgen.layout.materials import Kit
from cardgen.render.pdf.document import write_pdf
from cardgen.scene import Group, Op, Scene, Shape, Stroke
from cardgen.sheets.calibration import NUMBERS, PITCH, TRUE, Scale, on_back, scales
from cardgen.sheets.marks import LabelStrip
from cardgen.text.markup import parse
from cardgen.units import BLACK

_INSET = 14
_LINE = Stroke(BLACK, 0.2)
_REACH = (NUMBERS[-1] - TRUE) * PITCH + 2


def calibration_pdf(kit: Kit, printing: Printing) -> bytes:
    page = printing.paper
    front = [op for scale in scales(page) for op in _staircase(kit, scale)]
    ends = ((scale.point(-_REACH, 0), scale.point(_REACH, 0)) for scale in scales(page))
    lines = (polyline(*(on_back(end, page, printing.duplex) for end in pair)) for pair in ends)
    note = line(kit, "Back. Read from the other side.", plain(9, GREY), (_INSET, 20), 70)
    back = Group((Shape(sum(lines, ()), None, _LINE), *note), printing.correction.matrix(page))
    ruler = sheet_labels.ruler(kit, LabelStrip(shift(0, page.height - 20), page.width - _INSET))
    pages = (*front, *_instructions(kit, printing), ruler), (back,)
    scenes = [Scene(page.width, page.height, ops) for ops in pages]
    return write_pdf(scenes, "Printer calibration", printing.duplex)


def _staircase(kit: Kit, scale: Scale) -> Iterator[Op]:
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
        yield from line(
            kit, str(number), style, _around(near.point(0, side * (reach + 1.5)), 0.7), 8
        )
    yield Shape(dashes, None, _LINE)
    yield Shape(threads, None, Stroke(GREY, 0.08))
    name = _around(scale.point(0, -17), 2.5)
    yield from line(kit, scale.name, plain(20, bold=True, align="center"), name, 8)


def _around(centre: Point, drop: float) -> Point:
    return centre[0] - 4, centre[1] + drop


def _instructions(kit: Kit, printing: Printing) -> Iterator[Op]:
    page = printing.paper
    width, right, low = page.width / 2 - 38, page.width / 2 + 24, page.height / 2 + 45
    command = f"cardgen calibrate --printer NAME\n--paper {page.name} --duplex {printing.duplex}"
    texts = {
        (_INSET, 27): f"**1.** Print both sides of one plain sheet at 100%, and {printing.sides}. "
        "Use the tray that you will use for cards.",
        (right, 27): "**2.** Hold it up to a bright light, with this side towards you. A straight "
        "line shows through behind each row of dashes.",
        (_INSET, low): "**3.** On each scale, find the dash that lies exactly on that line, and "
        f"write down its number. A perfect printer reads {TRUE} on all four.\n\n"
        "A ______  B ______  C ______  D ______",
        (
            right,
            low,
        ): f"**4.** Type in the four numbers, with any name for the printer:\n\n{command}"
        "\n--readings A,B,C,D\n\nThat is all one line. "
        "From then on, give each build the same printer name.",
    }
    yield from line(kit, "Line up the backs", plain(18, bold=True), (_INSET, 21), width)
    for at, text in texts.items():
        yield from block(kit, parse(text), plain(10), at, width)[0]
