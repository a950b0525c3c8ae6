"""The blocks that a rulesheet is made of, whichever format it is written in."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from cardgen.core.geometry import scaling, translation
from cardgen.core.origins import Origin
from cardgen.core.scene import Group, Scene
from cardgen.game.schema.game_file import RulesheetSpec
from cardgen.text.markup import Span
from cardgen.text.typesetter import Direction

# Signs that the lines of a code block are aligned: runs of spaces, bars, rules, box drawing.
_LINED_UP = re.compile(r"\S {3,}\S|\||[-=_]{3}|[─-▟]")


@dataclass(frozen=True)
class _BlockBase:
    """What every block has: its line in the Markdown, and its direction.

    With a `direction` of "auto", a block runs as the rulesheet does, or as its own text does.
    """

    origin: Origin | None = field(default=None, kw_only=True, compare=False)
    direction: Direction = field(default="auto", kw_only=True)


@dataclass(frozen=True)
class TextBlock(_BlockBase):
    """A paragraph, the text of a table cell, or a heading if it has a `level`.

    Links lead to it by its `anchors`. It `is_alt_text` if it holds nothing but the descriptions or
    addresses of pictures.
    """

    spans: tuple[Span, ...]
    level: int = 0
    align: str = ""
    anchors: tuple[str, ...] = ()
    keep_with_next: bool = False
    is_alt_text: bool = False
    in_contents: bool = True

    @property
    def text(self) -> str:
        return "".join(span.text for span in self.spans if not span.icon).strip()

    def without_links(self) -> "TextBlock":
        """Return the bare spans, as an entry in the contents shows a heading."""
        return TextBlock(tuple(span._replace(link="") for span in self.spans))


@dataclass(frozen=True)
class Figure(_BlockBase):
    """A picture or a generated drawing, shown at its own size or smaller if room is short.

    With a `share`, it takes that fraction of the width. If it `floats`, text runs beside it.
    `unlabelled` is the same drawing with no lettering, for a compact table.
    """

    scene: Scene
    alt: str
    has_stated_size: bool = False
    is_picture: bool = False
    share: float | None = None
    align: str = ""
    floats: bool = False
    link: str = ""
    unlabelled: Scene | None = None

    def no_wider_than(self, width: float) -> "Figure":
        scene, scale = self.scene, min(1, width / self.scene.width)
        ops = (Group(scene.ops, scaling(scale)),)
        return replace(self, scene=Scene(scene.width * scale, scene.height * scale, ops))


@dataclass(frozen=True)
class CaptionedFigure(_BlockBase):
    """Pictures and their captions, which no column or page break may separate."""

    parts: tuple[TextBlock | Figure, ...]


@dataclass(frozen=True)
class CompoundCell:
    """A table cell of stacked blocks, which may span several `columns` and `rows`."""

    parts: tuple["Block", ...]
    columns: int = 1
    rows: int = 1
    is_heading: bool = False


# Holds a place in a table that another cell spans.
SPANNED_CELL = CompoundCell((), 0, 0)
TableCell = TextBlock | Figure | CompoundCell


@dataclass(frozen=True)
class CodeBlock(_BlockBase):
    """Lines in a fixed-width font."""

    text: str

    @property
    def text_block(self) -> TextBlock:
        return TextBlock((Span(self.text, code=True),))

    @property
    def width(self) -> int:
        return max(len(line.rstrip()) for line in self.text.split("\n"))

    @property
    def is_drawing(self) -> bool:
        """Tell whether its lines are aligned with one another, so that none may wrap."""
        return "\n" in self.text and bool(_LINED_UP.search(self.text))


@dataclass(frozen=True)
class TableBlock(_BlockBase):
    """A table. `aligns` has "start", "end", "left", "center" or "right" for each column."""

    header: tuple[TableCell, ...]
    rows: tuple[tuple[TableCell, ...], ...]
    aligns: tuple[str, ...]

    @property
    def all_rows(self) -> list[tuple[TableCell, ...]]:
        return [row for row in (self.header, *self.rows) if row]

    @property
    def heading_rows(self) -> int:
        """Count the rows that head the table: the header, and those that its cells span."""
        count = int(bool(self.header))
        for index, row in enumerate((self.header, *self.rows)):
            if index >= count:
                break
            count = max([count, *(index + c.rows for c in row if isinstance(c, CompoundCell))])
        return count


@dataclass(frozen=True)
class ListBlock(_BlockBase):
    """A list. With a `start` it is numbered, in `numerals` of "1", "a", "A", "i" or "I"."""

    items: tuple[tuple["Block", ...], ...]
    start: int | None = None
    numerals: str = "1"


@dataclass(frozen=True)
class IndentedBlock(_BlockBase):
    """Blocks set in from the margin, as a term's definition is."""

    blocks: tuple["Block", ...]


@dataclass(frozen=True)
class Footnotes(_BlockBase):
    items: tuple[tuple["Block", ...], ...]


@dataclass(frozen=True)
class SmallPrint(_BlockBase):
    """A paragraph as small as a footnote, set apart from what is above it."""

    text: TextBlock


@dataclass(frozen=True)
class Aside(_BlockBase):
    """Blocks on a tinted panel: a quotation, a code block or a worked example."""

    blocks: tuple["Block", ...]


@dataclass(frozen=True)
class Callout(_BlockBase):
    """Blocks on a tinted panel with a coloured bar, and perhaps a title."""

    title: TextBlock | None
    blocks: tuple["Block", ...]


@dataclass(frozen=True)
class SideFigure(_BlockBase):
    """A figure at one `side` of some blocks, or above them if there is no room."""

    figure: Figure
    blocks: tuple["Block", ...]
    side: str


@dataclass(frozen=True)
class FullWidth(_BlockBase):
    """Blocks that span all the columns."""

    blocks: tuple["Block", ...]


@dataclass(frozen=True)
class TableOfContents(_BlockBase):
    """A list of headings. Each entry is a level of indentation and a heading."""

    title: TextBlock | None = None
    entries: tuple[tuple[int, TextBlock], ...] = ()


@dataclass(frozen=True)
class Divider(_BlockBase):
    pass


@dataclass(frozen=True)
class PageBreak(_BlockBase):
    pass


@dataclass(frozen=True)
class ColumnBreak(_BlockBase):
    pass


_Break = Divider | PageBreak | ColumnBreak
_Group = Aside | Callout | FullWidth | IndentedBlock | SideFigure | CaptionedFigure
_List = ListBlock | Footnotes | TableOfContents
Block = TextBlock | Figure | CodeBlock | TableBlock | SmallPrint | _List | _Group | _Break


@dataclass(frozen=True)
class Rulesheet:
    """A game's rules, read and ready to be set in any format."""

    title: TextBlock
    subtitle: str
    banner: Figure
    blocks: tuple[Block, ...]
    file_title: str
    settings: RulesheetSpec
    language: str
    right_to_left: bool
    credits: frozenset[str] = frozenset()

    @cached_property
    def script_words(self) -> frozenset[str]:
        """The words that are raised or lowered, which may be smaller than any other type."""
        texts = text_blocks((self.title, *self.blocks))
        spans = (span for text in texts for span in text.spans if span.script)
        return frozenset(word for span in spans for word in span.text.split())

    @property
    def has_contents(self) -> bool:
        return any(isinstance(block, TableOfContents) for block in _in_one_column(self.blocks))

    def for_small_pages(self, page_breaks: bool) -> "Rulesheet":
        """Return the rules in one column, with or without their page breaks."""
        settings = self.settings.model_copy(update={"columns": None})
        every = _in_one_column(self.blocks)
        blocks = (block for block in every if page_breaks or not isinstance(block, PageBreak))
        return replace(self, blocks=tuple(blocks), settings=settings)


def _in_one_column(blocks: Iterable[Block]) -> Iterator[Block]:
    for block in blocks:
        if isinstance(block, FullWidth):
            yield from _in_one_column(block.blocks)
        elif not isinstance(block, ColumnBreak):
            yield block


def plain_text(text: str, bold: bool = False) -> TextBlock:
    """Make a paragraph of unstyled text."""
    return TextBlock((Span(text, bold),))


def plain_row(texts: Iterable[object]) -> tuple[TextBlock, ...]:
    """Make a table's row of unstyled cells."""
    return tuple(plain_text(str(text)) for text in texts)


def leaves(blocks: Iterable[Block | CompoundCell]) -> Iterator[TextBlock | Figure]:
    """Yield every text and figure in the blocks, however deeply it is nested."""
    for block in blocks:
        if isinstance(block, TableBlock):
            yield from leaves(cell for row in block.all_rows for cell in row)
        elif isinstance(block, CompoundCell | CaptionedFigure):
            yield from leaves(block.parts)
        elif isinstance(block, CodeBlock):
            yield block.text_block
        elif isinstance(block, SmallPrint):
            yield block.text
        elif isinstance(block, ListBlock | Footnotes):
            yield from leaves(inner for item in block.items for inner in item)
        elif isinstance(block, Aside | FullWidth | IndentedBlock):
            yield from leaves(block.blocks)
        elif isinstance(block, Callout):
            yield from leaves(filter(None, (block.title, *block.blocks)))
        elif isinstance(block, SideFigure):
            yield from leaves((block.figure, *block.blocks))
        elif isinstance(block, TableOfContents) and block.title:
            yield block.title
        elif isinstance(block, TextBlock | Figure):
            yield block


def text_blocks(blocks: Iterable[Block | CompoundCell]) -> Iterator[TextBlock]:
    return (part for part in leaves(blocks) if isinstance(part, TextBlock))


def equally_wide(figures: Sequence[Figure], share_before: float) -> list[Figure]:
    """Pad figures to one width, so that a narrow column shrinks them alike.

    `share_before` is the fraction of the padding that goes at the left.
    """
    full = max(figure.scene.width for figure in figures)

    def widened(scene: Scene) -> Scene:
        left = (full - scene.width) * share_before
        return Scene(full, scene.height, (Group(scene.ops, translation(left, 0)),))

    return [replace(figure, scene=widened(figure.scene)) for figure in figures]
