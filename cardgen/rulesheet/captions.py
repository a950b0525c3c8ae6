"""Group each picture with its text: its caption, or the paragraphs that it floats beside."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from cardgen.rulesheet.blocks import (
    Aside,
    Block,
    CaptionedFigure,
    Figure,
    ListBlock,
    SideFigure,
    TableBlock,
    TextBlock,
    leaves,
    text_blocks,
)

# In characters: the longest caption in plain text, and the longest that is styled as a caption.
_SHORT_LINE, _LONGEST_CAPTION = 100, 400
_NUMBERED = re.compile(r"(fig(ure|\.)?|abb(ildung|\.)|image|picture|diagram) *\d", re.IGNORECASE)
# About this many characters stand beside each millimetre of a floating picture's height.
_CHARACTERS_BESIDE = 6
# In millimetres.
_CELL_PICTURE = 24


def group_in_paragraph(parts: Sequence[TextBlock | Figure]) -> list[Block]:
    """Group each picture with the text after it, or before it if a picture comes last."""
    if parts and isinstance(parts[0], Figure) and parts[0].floats:
        return [parts[0], *group_in_paragraph(parts[1:])]
    if len(parts) < 2:
        return list(parts)
    text_leads = isinstance(parts[0], TextBlock) and isinstance(parts[-1], Figure)
    groups: list[list[TextBlock | Figure]] = [[]]
    for part in parts:
        if len(groups[-1]) > 1 and isinstance(part, TextBlock if text_leads else Figure):
            groups.append([])
        groups[-1].append(part)
    return [block for group in groups for block in _captioned(group)]


def group_leading(blocks: Sequence[Block]) -> list[Block]:
    """Group the pictures and text that open a list's item, or that make up a <figure>."""
    parts: list[TextBlock | Figure] = []
    rest = list(blocks)
    while rest and isinstance(rest[0], TextBlock | Figure | CaptionedFigure):
        parts += leaves([rest.pop(0)])
    pictures = sum(isinstance(part, Figure) for part in parts)
    if not 0 < pictures < min(len(parts), 4):
        return list(blocks)
    return [CaptionedFigure(tuple(parts), origin=parts[0].origin or blocks[0].origin), *rest]


def group_with_captions(blocks: Sequence[Block]) -> list[Block]:
    """Group pictures with the neighbouring paragraphs that read as their captions."""
    grouped: list[Block] = []
    for may_pair, run in groupby(_with_floats(blocks), _may_pair):
        own = list(run)
        grouped += _paired(list(leaves(own))) if may_pair else own
    return grouped


def ungrouped(blocks: Sequence[Block]) -> list[Block]:
    """Take pictures and their captions apart again, where something else holds them together."""
    return [
        replace(part, origin=part.origin or block.origin)
        for block in blocks
        for part in (block.parts if isinstance(block, CaptionedFigure) else [block])
    ]


def cell_contents(blocks: Sequence[Block]) -> tuple[Block, ...]:
    """Prepare a table cell's blocks: a picture of no stated size is small if it is not alone."""
    parts = ungrouped(blocks)
    return tuple(
        part.no_wider_than(_CELL_PICTURE)
        if isinstance(part, Figure) and not part.has_stated_size and len(parts) > 1
        else part
        for part in parts
    )


def is_caption(block: TextBlock) -> bool:
    """Tell whether text is styled as a caption is: italic, small, centred or numbered."""
    visible = (span for span in block.spans if span.text.strip())
    is_set_apart = all(
        span.italic or span.script or (span.overrides and span.overrides.scale < 1)
        for span in visible
    )
    is_marked = is_set_apart or block.align == "center" or bool(_NUMBERED.match(block.text))
    return is_marked and not block.level and len(block.text) <= _LONGEST_CAPTION


def is_caption_of(block: Block, before: Block | None) -> bool:
    """Tell whether a block is the caption of a directive's figure, or a part of its answer."""
    if not (isinstance(before, Figure) and isinstance(block, TextBlock)):
        return False
    return block.origin == before.origin or is_caption(block)


def explains(one: Block, after: Block) -> bool:
    """Tell whether one of two blocks introduces the other's table, or comments on its example."""
    if isinstance(one, Figure | TableBlock | Aside) and isinstance(after, TextBlock):
        return is_caption(after) or one.origin == after.origin
    return isinstance(one, TextBlock) and isinstance(after, TableBlock)


def _may_pair(block: Block) -> bool:
    if isinstance(block, TextBlock):
        return not block.level and (len(block.text) <= _SHORT_LINE or is_caption(block))
    return isinstance(block, Figure) and block.is_picture


def _paired(run: list[TextBlock | Figure]) -> Iterator[Block]:
    """Pair pictures with the captions below them, or with labels if each has one above it."""
    before = [run[n - 1] if n else None for n, part in enumerate(run) if isinstance(part, Figure)]
    labelled = all(isinstance(part, TextBlock) for part in before) and isinstance(run[-1], Figure)
    step, index = (TextBlock, Figure) if labelled else (Figure, TextBlock), 0
    while index < len(run):
        pair = run[index : index + 2]
        leads_on = isinstance(pair[-1], TextBlock) and pair[-1].text.endswith(":")
        is_pair = tuple(map(type, pair)) == step and not leads_on
        yield from _captioned(pair) if is_pair else pair[:1]
        index += 1 + is_pair


def _captioned(parts: Sequence[TextBlock | Figure]) -> list[Block]:
    if len({type(part) for part in parts}) < 2:
        return list(parts)
    return [CaptionedFigure(tuple(parts), origin=parts[0].origin, direction=parts[0].direction)]


def _with_floats(blocks: Sequence[Block]) -> Iterator[Block]:
    index = 0
    while index < len(blocks):
        block, index = blocks[index], index + 1
        if isinstance(block, Figure) and block.floats:
            text = tuple(_text_beside(block, blocks, index))
            index += len(text)
            block = SideFigure(block, text, block.align, origin=block.origin) if text else block
        yield block


def _text_beside(figure: Figure, blocks: Sequence[Block], start: int) -> Iterator[Block]:
    """Yield the blocks from `start` on that would stand level with a floating figure."""
    room = figure.scene.height * _CHARACTERS_BESIDE
    for index in range(start, len(blocks)):
        block = blocks[index]
        is_text = isinstance(block, ListBlock) or (isinstance(block, TextBlock) and not block.level)
        if room <= 0 or not is_text:
            return
        room -= sum(len(text.text) + 20 for text in text_blocks([block]))
        yield block
