"""Print a PDF on both sides, fold the paper, and read what lands where. It uses no cardgen code."""

from typing import NamedTuple

import pdfplumber
import pypdf
from measure import MM


class Letter(NamedTuple):
    """Seen from above: `up` is the way its top points, and `ahead` the way it runs."""

    text: str
    x: float
    y: float
    ahead: tuple
    up: tuple

    def mirrored(self, axis, at):
        flip = (-1, 1) if axis == "x" else (1, -1)
        ahead, up = ((way[0] * flip[0], way[1] * flip[1]) for way in (self.ahead, self.up))
        return self._replace(**{axis: 2 * at - getattr(self, axis)}, ahead=ahead, up=up)


class Leaf(NamedTuple):
    """One layer of paper, with the letters on its `upper` and `lower` faces."""

    x: tuple
    y: tuple
    upper: list
    lower: list

    def turned(self, axis, at):
        low, high = getattr(self, axis)
        upper, lower = ([c.mirrored(axis, at) for c in face] for face in (self.lower, self.upper))
        return self._replace(**{axis: (2 * at - high, 2 * at - low)}, upper=upper, lower=lower)

    def part(self, axis, low, high):
        low, high = max(low, getattr(self, axis)[0]), min(high, getattr(self, axis)[1])
        upper, lower = (
            [c for c in face if low <= getattr(c, axis) < high] for face in (self.upper, self.lower)
        )
        part = self._replace(**{axis: (low, high)}, upper=upper, lower=lower)
        return [part] if high - low > 0.1 else []

    @property
    def reading(self):
        """Its upper face, which must be upright and not in mirror writing."""
        assert {(c.ahead, c.up) for c in self.upper} <= {((1, 0), (0, -1))}
        return "".join(c.text for c in sorted(self.upper, key=lambda c: (round(c.y, 1), c.x)))


def _letter(char, height):
    a, b, c, d, x, y = char["matrix"]
    ahead, up = (
        tuple(round(part / max(map(abs, way))) for part in way) for way in ((a, -b), (c, -d))
    )
    return Letter(char["text"], x * MM, height - y * MM, ahead, up)


def printed(pdf):
    """A pile of sheets, the first on top, from a printer that flips them as the file asks."""
    flip = pypdf.PdfReader(pdf).trailer["/Root"]["/ViewerPreferences"]["/Duplex"]
    with pdfplumber.open(pdf) as document:
        width, height = document.pages[0].width * MM, document.pages[0].height * MM
        sides = [
            [_letter(char, height) for char in page.chars if char["text"].strip()]
            for page in document.pages
        ]
    sides += [[]] * (len(sides) == 1)
    long_edge_is_upright = height > width
    hinge_is_upright = (
        long_edge_is_upright == ({"/DuplexFlipLongEdge": True, "/DuplexFlipShortEdge": False}[flip])
    )
    axis, at = ("x", width / 2) if hinge_is_upright else ("y", height / 2)
    return [
        Leaf((0, width), (0, height), front, [c.mirrored(axis, at) for c in back])
        for front, back in zip(sides[::2], sides[1::2], strict=True)
    ]


def turned_over(pile, axis="x", at=0):
    return [leaf.turned(axis, at) for leaf in reversed(pile)]


def folded_behind(pile, axis, at, keep):
    """What lies on the other side of the line from the point `keep` goes under the rest."""
    halves = (-1e4, at), (at, 1e4)
    stays, moves = (
        [part for leaf in pile for part in leaf.part(axis, *half)]
        for half in (halves if keep < at else halves[::-1])
    )
    return stays + turned_over(moves, axis, at)


def zigzag(pile, axis, creases):
    """With the first strip on top. `creases` are where they lay on the flat sheet."""
    at, way = 0, 1
    for before, crease in zip([0, *creases], creases, strict=False):
        at += way * (crease - before)
        pile, way = folded_behind(pile, axis, at, creases[0] / 2), -way
    return pile


def ticks(pdf):
    """Where the short grey lines on the front ask for folds: across the sheet, and down it."""
    with pdfplumber.open(pdf) as document:
        grey = [
            line
            for line in document.pages[0].lines
            if max(line["width"], line["height"]) * MM < 4 and len({*line["stroking_color"]}) == 1
        ]
    xs = {round(line["x0"] * MM, 2) for line in grey if line["width"] < 0.01}
    return sorted(xs), sorted({round(line["top"] * MM, 2) for line in grey if line["width"] > 1})
