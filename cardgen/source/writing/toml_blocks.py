"""Find, add, remove and move the blocks of a TOML file: each a header and the keys under it."""

import re
from collections.abc import Sequence

from cardgen.core.origins import KeyPath
from cardgen.source.toml_lines import TomlSpan
from cardgen.source.writing.toml_text import Splice, TomlText

_BLANK_LINES = re.compile(r"(?:[ \t\r]*\n)*")
# Comments that a blank line follows are about what is above them.
_CLOSING_COMMENTS = re.compile(r"(?:[ \t]*#.*\n)++(?=[ \t\r]*\n|\Z)")


def lines_of(toml: TomlText, statement: TomlSpan) -> Splice:
    """A key's lines, or a header's whole block with the comments directly above it."""
    if not statement.is_header:
        return Splice(toml.line_start(statement.start), toml.next_line(statement.end))
    index = toml.statements.index(statement)
    floor = toml.statements[index - 1].end if index else 0
    return Splice(toml.comments_start(statement.start, floor), _block_end(toml, index))


def block_after(toml: TomlText, path: KeyPath, block: str) -> Splice:
    """After all that is written of this path. For the file as a whole, that is at its end."""
    at = len(toml.raw)
    if path:
        at = _block_end(toml, toml.statements.index(toml.under(path)[-1]))
        at = comments.end() if (comments := _CLOSING_COMMENTS.match(toml.view, at)) else at
    return Splice(at, at, toml.native("\n" * (_blanks_start(toml, at) == at > 0) + block))


def block_before(toml: TomlText, path: KeyPath, block: str) -> Splice:
    at = lines_of(toml, toml.under(path)[0]).start
    return Splice(at, at, toml.native(block + "\n"))


def stretches(toml: TomlText, path: KeyPath) -> list[Splice]:
    """The lines of everything in this path. Blocks with only blank lines between are one."""
    found = list[Splice]()
    for statement in toml.under(path):
        if found and statement.start < found[-1].end:
            continue
        lines = lines_of(toml, statement)
        if found and not toml.view[found[-1].end : lines.start].strip():
            lines = lines._replace(start=found.pop().start)
        found.append(lines)
    return found


def cut_out(toml: TomlText, lines: Splice) -> Splice:
    """With the blank lines on one side, if there would be some on both."""
    blanks = _BLANK_LINES.match(toml.view, lines.end)
    end = blanks.end() if blanks else lines.end
    if lines.start == 0:
        return Splice(0, end)
    if end > lines.end or end == len(toml.view):
        return Splice(_blanks_start(toml, lines.start), lines.end)
    return lines


def blocks_moved(toml: TomlText, path: KeyPath, index: int, to: int) -> str:
    """Items of the [[list]] at `path` change places, so the tables among them stay as they are."""
    places = range(min(index, to), max(index, to) + 1)
    slots = [stretches(toml, (*path, place)) for place in places]
    texts = [_joined(toml, slot) for slot in slots]
    texts.insert(to - places.start, texts.pop(index - places.start))
    filled = (slot[0]._replace(text=text) for slot, text in zip(slots, texts, strict=True))
    return toml.spliced(*filled, *(cut_out(toml, lines) for slot in slots for lines in slot[1:]))


def _joined(toml: TomlText, slot: Sequence[Splice]) -> str:
    return toml.native("\n").join(toml.raw[lines.start : lines.end] for lines in slot)


def _block_end(toml: TomlText, index: int) -> int:
    statements = toml.statements
    headers = (at for at in range(index + 1, len(statements)) if statements[at].is_header)
    return toml.next_line(statements[next(headers, len(statements)) - 1].end)


def _blanks_start(toml: TomlText, at: int) -> int:
    while at and not toml.view[(above := toml.line_start(at - 1)) : at].strip():
        at = above
    return at
