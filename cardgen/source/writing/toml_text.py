"""The text of a TOML file, with where things are in it on the way to one path."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from cardgen.core.origins import KeyPath
from cardgen.source.toml_lines import TomlSpan, spans
from cardgen.source.writing.stored_text import first_line_end, with_line_feeds


class Splice(NamedTuple):
    start: int
    end: int
    text: str = ""


class TomlText(NamedTuple):
    """`raw` is whole lines, as stored. `view` has the same offsets, and LF ends every line.

    `holder` is the innermost list or inline table that the path leads into, if there is one.
    """

    raw: str
    view: str
    statements: tuple[TomlSpan, ...]
    holder: TomlSpan | None

    @property
    def peers(self) -> tuple[TomlSpan, ...]:
        return self.holder.parts if self.holder else self.statements

    def under(self, path: KeyPath) -> list[TomlSpan]:
        """All that is written of this path, or of anything in it."""
        return [span for span in self.peers if span.path[: len(path)] == path]

    def native(self, text: str) -> str:
        """New text, with the file's line ends."""
        return text.replace("\n", first_line_end(self.raw))

    def spliced(self, *splices: Splice) -> str:
        """Splices may meet or overlap. What any of them covers is gone."""
        pieces, done = list[str](), 0
        for start, end, text in sorted(splices, key=lambda splice: splice[:2]):
            pieces += self.raw[done:start], text
            done = max(done, end)
        return "".join(pieces) + self.raw[done:]

    def line_start(self, at: int) -> int:
        return self.view.rfind("\n", 0, at) + 1

    def next_line(self, at: int) -> int:
        return self.view.index("\n", at) + 1

    def indent(self, at: int) -> str:
        line = self.view[self.line_start(at) : at]
        return line[: len(line) - len(line.lstrip(" \t"))]

    def comments_start(self, at: int, floor: int) -> int:
        """Of the comment lines directly above `at`. What is before `floor` may be in a string."""
        start = self.line_start(at)
        while start > floor and (above := self.line_start(start - 1)) >= floor:
            if not re.match(r"[ \t]*#", self.view[above:start]):
                break
            start = above
        return start


def toml_text(raw: str, path: KeyPath) -> TomlText:
    view = with_line_feeds(raw)
    statements = spans(view, toward=path)
    return TomlText(raw, view, statements, _holder(statements, path))


def _holder(peers: Sequence[TomlSpan], path: KeyPath) -> TomlSpan | None:
    for span in peers:
        if not span.is_header and span.path == path[:-1][: len(span.path)]:
            return _holder(span.parts, path) or span
    return None
