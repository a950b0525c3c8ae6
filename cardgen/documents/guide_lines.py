"""Lines to cut or fold along, which show on any colour."""

from cardgen.colors import BLACK, WHITE, Color
from cardgen.geometry import Outline, Paper
from cardgen.scene import Group, Op, Shape, Stroke
from cardgen.sheets import registration

# Shows on black, yet what is left of it on a cut card is hard to see.
_PALE = Color(0.6, 0.6, 0.6)


def cut_lines(outline: Outline) -> Op:
    halo, mark = Stroke(_PALE, 0.3), Stroke(BLACK, 0.12)
    return Group((Shape(outline, None, halo), Shape(outline, None, mark)))


def tick_marks(outline: Outline) -> Op:
    """For waste paper, where they can be bolder than a cut."""
    halo, mark = Stroke(WHITE, 0.6), Stroke(BLACK, 0.25)
    return Group((Shape(outline, None, halo), Shape(outline, None, mark)))


def registration_marks(page: Paper) -> Op:
    pen = Stroke(BLACK, registration.THICKNESS)
    square, angles = registration.filled_mark(), registration.angle_marks(page)
    return Group((Shape(square, BLACK), Shape(angles, None, pen)))


def dashed_lines(outline: Outline, width: float = 0.12, dash: float = 1) -> Op:
    under, over = Stroke(_PALE, width), Stroke(BLACK, width, (dash, dash))
    return Group((Shape(outline, None, under), Shape(outline, None, over)))
