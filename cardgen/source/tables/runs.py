"""The stretches of a workbook's cell that are formatted differently from one another."""

from typing import NamedTuple


class Run(NamedTuple):
    """A stretch of a cell's text in one format."""

    text: str
    bold: bool = False
    italic: bool = False
    struck: bool = False
    underlined: bool = False
    raised: bool = False
    lowered: bool = False


Runs = tuple[Run, ...]
