"""Rename the headings of the tables that a directive makes."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from cardgen.core.diagnostics import worded_error
from cardgen.core.phrases import plural
from cardgen.rulesheet.blocks import Aside, Block, Table, Words, words


def with_headings(blocks: Sequence[Block], typed: str) -> list[Block]:
    """`typed` has one for each different heading, with commas between. A blank one is kept."""
    present, wanted = list(dict.fromkeys(_headings(blocks))), typed.split(",")
    if not present:
        raise worded_error("this directive makes no table with headings", "Leave out headings=.")
    if len(wanted) != len(present):
        cause = f"the table has {plural(len(present), 'heading')}, not {len(wanted)}"
        raise worded_error(cause, f'Start from the present ones: headings="{",".join(present)}".')
    names = {old: new.strip() for old, new in zip(present, wanted, strict=True) if new.strip()}
    return [_renamed(block, names) for block in blocks]


def _headings(blocks: Sequence[Block]) -> Iterator[str]:
    for block in blocks:
        if isinstance(block, Aside):
            yield from _headings(block.blocks)
        elif isinstance(block, Table):
            yield from (cell.text for cell in block.header if isinstance(cell, Words) and cell.text)


def _renamed(block: Block, names: Mapping[str, str]) -> Block:
    if isinstance(block, Aside):
        return replace(block, blocks=tuple(_renamed(inner, names) for inner in block.blocks))
    if not isinstance(block, Table):
        return block
    header = (
        words(names[cell.text]) if isinstance(cell, Words) and cell.text in names else cell
        for cell in block.header
    )
    return replace(block, header=tuple(header))
