"""The rules as a booklet: pages of half a sheet, in the order that folds and staples."""

from typing import NamedTuple

from cardgen.core.diagnostics import worded_usage_error
from cardgen.core.geometry import Paper, shift
from cardgen.core.phrases import plural
from cardgen.core.scene import Bookmark, Group, Scene
from cardgen.layout.resources import Resources
from cardgen.render.pdf.document import write_pdf
from cardgen.rulesheet.blocks import Rulesheet
from cardgen.rulesheet.pages import SMALLEST_PAGE, rulesheet_pages

# MERGED: Which pages share each side of a booklet's sheets.

TO_A_SHEET = 4


def spreads(pages: int) -> list[tuple[int, int]]:
    """The left and right page, from 0, of each side in turn, from the outermost sheet's outside.

    They run on to a multiple of four, so the last few may be past the end.
    """
    last = pages + -pages % TO_A_SHEET - 1
    return [(n, last - n) if n % 2 else (last - n, n) for n in range((last + 1) // 2)]


class Booklet(NamedTuple):
    title: str
    paper: Paper
    sides: list[Scene]
    bookmarks: list[Bookmark]
    language: str
    right_to_left: bool

    @property
    def file_name(self) -> str:
        return f"booklet-{self.paper.name}.pdf"

    @property
    def steps(self) -> list[str]:
        sheets = len(self.sides) // 2
        printing = (
            f"Print at 100% on both sides of {plural(sheets, 'sheet')}, flipping on the short edge."
            " Leave the printer's own booklet setting off."
        )
        outside = "the title outside" + " and the fold at its right" * self.right_to_left
        if sheets == 1:
            return [printing, f"Fold the sheet in half, with {outside}."]
        return [
            printing,
            "Pile the sheets in order, title on top, each with its first side up.",
            f"Fold the pile in half with {outside}, and staple through the fold.",
        ]

    def pdf(self) -> bytes:
        return write_pdf(
            self.sides,
            self.title,
            "short",
            self.bookmarks,
            language=self.language,
            right_to_left=self.right_to_left,
        )


def booklet(sheet: Rulesheet, paper: Paper, resources: Resources) -> Booklet:
    short, long = sorted(paper.box.size)
    half = Paper(paper.name, long / 2, short)
    if half.width < SMALLEST_PAGE[0] or half.height < SMALLEST_PAGE[1]:
        least = f"{SMALLEST_PAGE[1]}x{2 * SMALLEST_PAGE[0]}mm"
        raise worded_usage_error(f"A booklet does not fit on {paper.title}. Use {least} or larger.")
    made = rulesheet_pages(sheet.for_small_pages(page_breaks=True), half, resources, TO_A_SHEET)
    order = [pair[::-1] if sheet.right_to_left else pair for pair in spreads(len(made.pages))]

    def side(pages: tuple[int, int]) -> Scene:
        present = ((across, page) for across, page in enumerate(pages) if page < len(made.pages))
        ops = (
            Group(made.pages[page].ops, shift(across * half.width, 0)) for across, page in present
        )
        return Scene(long, short, tuple(ops))

    side_of = {page: index for index, pages in enumerate(order) for page in pages}
    bookmarks = [each._replace(page=side_of[each.page]) for each in made.bookmarks]
    sides = list(map(side, order))
    return Booklet(made.title, paper, sides, bookmarks, sheet.language, sheet.right_to_left)
