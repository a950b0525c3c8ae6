"""What a rulesheet is made of, whichever format it is written in."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from cardgen.origins import Origin
from cardgen.scene import Scene
from cardgen.text.markup import Span

_LINED_UP = re.compile(r"\S {3,}\S|\||[-=_]{3}|[─-▟]")


@dataclass(frozen=True)
class _Written:
    """`origin` is the line of the Markdown that a block comes from."""

    origin: Origin | None = field(default=None, kw_only=True, compare=False)


@dataclass(frozen=True)
class Words(_Written):
    """A paragraph or a table cell; with a `level`, a heading."""

    spans: tuple[Span, ...]
    level: int = 0

    @property
    def text(self) -> str:
        return "".join(span.text for span in self.spans if not span.icon).strip()


@dataclass(frozen=True)
class Figure(_Written):
    """Shown at its own size, or smaller where there is no room. An author chose a `sized` one's."""

    scene: Scene
    alt: str
    sized: bool = False


@dataclass(frozen=True)
class MixedCell:
    """Pictures and words in one table cell, one above another."""

    parts: tuple[Words | Figure, ...]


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
    """`aligns` has "left", "center" or "right" for each column."""

    header: tuple[TableCell, ...]
    rows: tuple[tuple[TableCell, ...], ...]
    aligns: tuple[str, ...]


@dataclass(frozen=True)
class Items(_Written):
    """A list, numbered from `start` if that is given."""

    items: tuple[tuple["Block", ...], ...]
    start: int | None = None


@dataclass(frozen=True)
class Aside(_Written):
    blocks: tuple["Block", ...]


@dataclass(frozen=True)
class Divider(_Written):
    pass


@dataclass(frozen=True)
class PageBreak(_Written):
    pass


Block = Words | Figure | Code | Table | Items | Aside | Divider | PageBreak


@dataclass(frozen=True)
class Rulesheet:
    title: Words
    subtitle: str
    banner: Figure
    blocks: tuple[Block, ...]
    file_title: str


def words(text: str, bold: bool = False) -> Words:
    return Words((Span(text, bold),))


def leaves(blocks: Iterable[Block | MixedCell]) -> Iterator[Words | Figure]:
    for block in blocks:
        if isinstance(block, Table):
            yield from leaves(cell for row in (block.header, *block.rows) for cell in row)
        elif isinstance(block, MixedCell):
            yield from block.parts
        elif isinstance(block, Code):
            yield block.words
        elif isinstance(block, Items):
            yield from leaves(inner for item in block.items for inner in item)
        elif isinstance(block, Aside):
            yield from leaves(block.blocks)
        elif isinstance(block, Words | Figure):
            yield block
