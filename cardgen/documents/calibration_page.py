"""The double-sided page that measures a printer."""

from collections.abc import Iterator

from cardgen.colors import BLACK
from cardgen.documents import sheet_labels
from cardgen.documents.print_settings import Printing
from cardgen.geometry import Outline, Point, polyline, shift
from cardgen.layout.labels import GREY, label_at, plain
from cardgen.layout.text_boxes import fit_to_box, text_box
from cardgen.render.pdf.document import write_pdf
from cardgen.scene import Group, Op, Scene, Shape, Stroke
from cardgen.sheets.calibration import NUMBERS, PERFECT_READING, PITCH, Scale, on_back, scales
from cardgen.sheets.marks import LabelStrip
from cardgen.text.markup import parse
from cardgen.text.typesetter import Typesetter

_INSET = 14
_LINE = Stroke(BLACK, 0.2)
_REACH = (NUMBERS[-1] - PERFECT_READING) * PITCH + 2


def calibration_pdf(typesetter: Typesetter, printing: Printing) -> bytes:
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


def _instructions(typesetter: Typesetter, printing: Printing) -> Iterator[Op]:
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
