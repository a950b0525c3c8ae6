"""The list of a rulesheet's headings, and the pages that they fall on."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace

from cardgen.layout.boxes import arranged
from cardgen.layout.columns import Column
from cardgen.layout.decorations import ruled_line
from cardgen.layout.stacks_and_slices import Slice, stacked, with_underlay
from cardgen.origins import Origin
from cardgen.rulesheet.blocks import Block, Contents, Wide, Words, words
from cardgen.rulesheet.styles import Styles
from cardgen.scene import Stroke
from cardgen.text.typesetter import TextStyle

# By the line of the Markdown.
PageNumbers = Mapping[Origin | None, int]


def contents_of(blocks: Iterable[Block], title: str) -> Contents:
    """The headings of the two highest levels, apart from those in lists, callouts and the like."""
    outer = (
        each for block in blocks for each in (block.blocks if isinstance(block, Wide) else [block])
    )
    headings = [block for block in outer if isinstance(block, Words) and block.level]
    levels = sorted({heading.level for heading in headings})[:2]
    entries = tuple((levels.index(h.level), h) for h in headings if h.level in levels)
    return Contents(replace(words(title), level=2), entries)


def page_numbers(columns: Sequence[Column], first: int, to_a_page: int) -> PageNumbers:
    """The page that each block starts on."""
    backwards = reversed(list(enumerate(columns)))
    return {each.origin: first + n // to_a_page for n, column in backwards for each in column}


def entry_slices(
    contents: Contents,
    numbers: PageNumbers,
    width: float,
    styles: Styles,
    set_text: Callable[[Words, TextStyle, float], list[Slice]],
) -> list[Slice]:
    """They take the same room whatever the `numbers`, so those can come from a first layout."""
    em, slices = styles.body.size, list[Slice]()
    figures = replace(styles.body, color=styles.accent, bold=True, align="right")
    dots = Stroke(styles.rule, 0.25, (0.01, 0.9), "round")
    for depth, heading in contents.entries:
        name = stacked(set_text(heading, styles.body, width - (2.5 + depth) * em))
        number = stacked(set_text(words(str(numbers.get(heading.origin, 0))), figures, width))
        parts = (name, (depth * em, 0)), (number, (0, name.height - number.height))
        line = arranged(width, 0, [(ruled_line(width, dots), (0, name.height + 0.1 * em))])
        slices.append(Slice(with_underlay(arranged(width, name.height, parts), line), 0.25 * em))
    return slices
