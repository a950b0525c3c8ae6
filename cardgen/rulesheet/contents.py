"""The list of a rulesheet's headings, and the pages that they fall on."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import zip_longest

from cardgen.core.origins import Origin
from cardgen.core.scene import Stroke
from cardgen.layout.boxes import arranged
from cardgen.layout.columns import Column
from cardgen.layout.slices import Slice, ruled_line, stacked, with_underlay
from cardgen.rulesheet.blocks import Block, Contents, Wide, Words, words
from cardgen.rulesheet.captions import untied
from cardgen.rulesheet.figure_layout import linked
from cardgen.rulesheet.styles import Styles
from cardgen.text.typesetter import TextStyle

# By the line of the Markdown.
PageNumbers = Mapping[Origin | None, int]


def with_contents(blocks: Sequence[Block]) -> tuple[Block, ...]:
    """Fill each list of contents with the headings of the two highest levels.

    Those in lists, callouts and the like are left out, as is one that only heads the contents.
    """
    outer = untied([each for b in blocks for each in (b.blocks if isinstance(b, Wide) else [b])])
    headings = [
        block
        for block, following in zip_longest(outer, outer[1:])
        if isinstance(block, Words) and block.level and block.in_contents
        if not isinstance(following, Contents)
    ]
    levels = sorted({heading.level for heading in headings})[:2]
    entries = tuple((levels.index(h.level), h) for h in headings if h.level in levels)

    def filled(block: Block) -> Block:
        if isinstance(block, Wide):
            return replace(block, blocks=tuple(map(filled, block.blocks)))
        return replace(block, entries=entries) if isinstance(block, Contents) else block

    return tuple(filled(b) for b in blocks if entries or not isinstance(b, Contents))


def as_entry(heading: Words) -> Words:
    """Give a heading's words without its own links and anchors."""
    return Words(tuple(span._replace(link="") for span in heading.spans))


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
    figures = replace(styles.body, color=styles.accent, bold=True, align=styles.side("end"))
    dots = Stroke(styles.rule, 0.25, (0.01, 0.9), "round")
    for depth, heading in contents.entries:
        name = stacked(set_text(as_entry(heading), styles.body, width - (2.5 + depth) * em))
        number = stacked(set_text(words(str(numbers.get(heading.origin, 0))), figures, width))
        left = (2.5 if styles.right_to_left else depth) * em
        parts = (name, (left, 0)), (number, (0, name.height - number.height))
        line = arranged(width, 0, [(ruled_line(width, dots), (0, name.height + 0.1 * em))])
        entry = with_underlay(arranged(width, name.height, parts), line)
        slices.append(Slice(linked(entry, f"#{heading.anchors[-1]}"), 0.25 * em))
    return slices
