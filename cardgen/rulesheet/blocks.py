"""What a rulesheet is made of, whichever format it is written in."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property

from cardgen.core.origins import Origin
from cardgen.core.scene import Scene
from cardgen.game.schema.game_file import RulesheetSpec
from cardgen.rulesheet.page_layouts import PageLayouts
from cardgen.text.markup import Span
from cardgen.text.typesetter import Direction

_LINED_UP = re.compile(r"\S {3,}\S|\||[-=_]{3}|[─-▟]")


@dataclass(frozen=True)
class _Written:
    """`origin` is the line of the Markdown that a block comes from.

    With a `direction` of "auto", it runs as the rulesheet does, or as its own text does.
    """

    origin: Origin | None = field(default=None, kw_only=True, compare=False)
    direction: Direction = field(default="auto", kw_only=True)


@dataclass(frozen=True)
class Words(_Written):
    """A paragraph or a table cell; with a `level`, a heading.

    Links lead to it by its `anchors`. One that `leads` stays with the next block. One that
    `stands_in` has only the descriptions or the addresses of pictures.
    """

    spans: tuple[Span, ...]
    level: int = 0
    align: str = ""
    anchors: tuple[str, ...] = ()
    leads: bool = False
    stands_in: bool = False
    in_contents: bool = True

    @property
    def text(self) -> str:
        return "".join(span.text for span in self.spans if not span.icon).strip()


@dataclass(frozen=True)
class Figure(_Written):
    """Shown at its own size, or smaller where there is no room. An author chose a `sized` one's.

    With a `share`, it takes that much of its room's width. One that `floats` has text beside it.
    """

    scene: Scene
    alt: str
    sized: bool = False
    is_picture: bool = False
    share: float | None = None
    align: str = ""
    floats: bool = False
    link: str = ""


@dataclass(frozen=True)
class Captioned(_Written):
    """Pictures and the words that belong to them, which no column or page may part."""

    parts: tuple[Words | Figure, ...]


@dataclass(frozen=True)
class MixedCell:
    """Blocks in one table cell, one above another. The cell may span `columns` and `rows`."""

    parts: tuple["Block", ...]
    columns: int = 1
    rows: int = 1
    is_heading: bool = False


# Holds a place in a table that another cell spans.
COVERED = MixedCell((), 0, 0)
TableCell = Words | Figure | MixedCell


@dataclass(frozen=True)
class Code(_Written):
    """Lines in a fixed-width font."""

    text: str

    @property
    def words(self) -> Words:
        return Words((Span(self.text, code=True),))

    @property
    def width(self) -> int:
        return max(len(line.rstrip()) for line in self.text.split("\n"))

    @property
    def is_drawing(self) -> bool:
        """Whether its lines are lined up with one another, so that none may wrap."""
        return "\n" in self.text and bool(_LINED_UP.search(self.text))


@dataclass(frozen=True)
class Table(_Written):
    """`aligns` has "start", "end", "left", "center" or "right" for each column."""

    header: tuple[TableCell, ...]
    rows: tuple[tuple[TableCell, ...], ...]
    aligns: tuple[str, ...]

    @property
    def heading_rows(self) -> int:
        """Count the rows at the top that head it: the header, and those tied to that."""
        count = int(bool(self.header))
        for index, row in enumerate((self.header, *self.rows)):
            if index >= count:
                break
            count = max([count, *(index + c.rows for c in row if isinstance(c, MixedCell))])
        return count


@dataclass(frozen=True)
class Items(_Written):
    """A list, numbered from `start` if that is given, in `numerals` of 1, a, A, i or I."""

    items: tuple[tuple["Block", ...], ...]
    start: int | None = None
    numerals: str = "1"


@dataclass(frozen=True)
class Indented(_Written):
    blocks: tuple["Block", ...]


@dataclass(frozen=True)
class Footnotes(_Written):
    items: tuple[tuple["Block", ...], ...]


@dataclass(frozen=True)
class Aside(_Written):
    blocks: tuple["Block", ...]


@dataclass(frozen=True)
class Callout(_Written):
    title: Words | None
    blocks: tuple["Block", ...]


@dataclass(frozen=True)
class Beside(_Written):
    """A figure at one `side` of some blocks, or above them if there is no room."""

    figure: Figure
    blocks: tuple["Block", ...]
    side: str


@dataclass(frozen=True)
class Wide(_Written):
    """Blocks that span all the columns."""

    blocks: tuple["Block", ...]


@dataclass(frozen=True)
class Contents(_Written):
    """Each entry is a heading, and how far it is indented."""

    title: Words | None = None
    entries: tuple[tuple[int, Words], ...] = ()


@dataclass(frozen=True)
class Divider(_Written):
    pass


@dataclass(frozen=True)
class PageBreak(_Written):
    pass


@dataclass(frozen=True)
class ColumnBreak(_Written):
    pass


_Holder = Items | Footnotes | Aside | Callout | Beside | Wide | Indented | Captioned
Block = Words | Figure | Code | Table | Contents | Divider | PageBreak | ColumnBreak | _Holder


@dataclass(frozen=True)
class Rulesheet:
    title: Words
    subtitle: str
    banner: Figure
    blocks: tuple[Block, ...]
    file_title: str
    settings: RulesheetSpec
    layouts: PageLayouts
    language: str
    right_to_left: bool

    @cached_property
    def scripts(self) -> frozenset[str]:
        """Collect the words that are raised or lowered."""
        texts = (part for part in leaves((self.title, *self.blocks)) if isinstance(part, Words))
        spans = (span for text in texts for span in text.spans if span.script)
        return frozenset(word for span in spans for word in span.text.split())

    @property
    def has_contents(self) -> bool:
        return any(isinstance(block, Contents) for block in _in_one_column(self.blocks))

    def for_small_pages(self, page_breaks: bool) -> "Rulesheet":
        """Without the columns of a whole sheet, and perhaps without its page breaks."""
        settings = self.settings.updated({"columns": None})
        kept = (
            b for b in _in_one_column(self.blocks) if page_breaks or not isinstance(b, PageBreak)
        )
        return replace(self, blocks=tuple(kept), settings=settings)


def _in_one_column(blocks: Iterable[Block]) -> Iterator[Block]:
    for block in blocks:
        if isinstance(block, Wide):
            yield from _in_one_column(block.blocks)
        elif not isinstance(block, ColumnBreak):
            yield block


def words(text: str, bold: bool = False) -> Words:
    return Words((Span(text, bold),))


def leaves(blocks: Iterable[Block | MixedCell]) -> Iterator[Words | Figure]:
    for block in blocks:
        if isinstance(block, Table):
            yield from leaves(cell for row in (block.header, *block.rows) for cell in row)
        elif isinstance(block, MixedCell | Captioned):
            yield from leaves(block.parts)
        elif isinstance(block, Code):
            yield block.words
        elif isinstance(block, Items | Footnotes):
            yield from leaves(inner for item in block.items for inner in item)
        elif isinstance(block, Aside | Wide | Indented):
            yield from leaves(block.blocks)
        elif isinstance(block, Callout):
            yield from leaves(filter(None, (block.title, *block.blocks)))
        elif isinstance(block, Beside):
            yield from leaves((block.figure, *block.blocks))
        elif isinstance(block, Contents) and block.title:
            yield block.title
        elif isinstance(block, Words | Figure):
            yield block
