"""Add, remove and move the parts of a list or an inline table, with their commas and comments."""

import re
from typing import NamedTuple

from cardgen.source.toml_lines import TomlSpan
from cardgen.source.writing.toml_text import Splice, TomlText, toml_text

_REST_OF_LINE = re.compile(r"(?P<comma>[ \t]*,)?(?P<comment>[ \t]*#[^\r\n]*)?[ \t\r]*\n")
_COMMA = re.compile(r"(?:\s|#.*)*+,")


class Part(NamedTuple):
    """`above` is whole lines of comment, and `comment` is the one at the end of its line."""

    text: str
    above: str = ""
    comment: str = ""


class Brackets(NamedTuple):
    toml: TomlText
    span: TomlSpan

    def inserted(self, index: int, part: Part) -> str:
        return self.toml.spliced(*self._insertion(index, part))

    def removed(self, index: int) -> str:
        return self.toml.spliced(*self._removal(index))

    def moved(self, index: int, to: int) -> str:
        parts = self.span.parts
        if any("#" in self._gap(at) for at in range(len(parts) + 1)):
            rest = toml_text(self.removed(index), parts[index].path)
            assert rest.holder
            return Brackets(rest, rest.holder).inserted(to, self._part(index))
        texts = [self.toml.raw[part.start : part.end] for part in parts]
        texts.insert(to, texts.pop(index))
        slots = zip(parts, texts, strict=True)
        return self.toml.spliced(*(Splice(slot.start, slot.end, text) for slot, text in slots))

    def _insertion(self, index: int, part: Part) -> list[Splice]:
        parts = self.span.parts
        if not parts:
            return [self._only_part(part)]
        near = min(index, len(parts) - 1)
        if part.above or part.comment or self._has_own_lines(near):
            return [self._line_before(index, part)] if index == near else self._last_line(part)
        comma = "," if len(parts) > 1 and self._gap(1) == "," else ", "
        if index == near:
            return [Splice(parts[near].start, parts[near].start, part.text + comma)]
        if (rest := self._rest_of_line(near)) and rest["comment"]:
            return self._last_line(part)
        return [Splice(parts[near].end, parts[near].end, comma + part.text)]

    def _only_part(self, part: Part) -> Splice:
        start, end = self.span.value_start + 1, self.span.end - 1
        if "\n" in self._gap(0):
            at = self.toml.line_start(end)
            return Splice(at, at, self._lines(part, self.toml.indent(end) + "  ", ","))
        return Splice(start, end, f" {part.text} " if self.toml.view[end] == "}" else part.text)

    def _line_before(self, index: int, part: Part) -> Splice:
        start = self.span.parts[index].start
        indent = self.toml.indent(start)
        if self._starts_line(index):
            at = self._comments_start(index)
            return Splice(at, at, self._lines(part, indent, ","))
        return Splice(
            start, start, self.toml.native("\n") + self._lines(part, indent, ",") + indent
        )

    def _last_line(self, part: Part) -> list[Splice]:
        """The list ends in a comma if it did before."""
        last = self.span.parts[-1]
        indent, comma = self.toml.indent(last.start), _COMMA.match(self.toml.view, last.end)
        line = self._lines(part, indent, "," if comma else "")
        at = comma.end() if comma else last.end
        if rest := _REST_OF_LINE.match(self.toml.view, at):
            added = Splice(rest.end(), rest.end(), line)
        else:
            added = Splice(at, at, self.toml.native("\n") + line)
        return [added] if comma else [Splice(at, at, ","), added]

    def _lines(self, part: Part, indent: str, comma: str) -> str:
        return part.above + indent + part.text + comma + part.comment + self.toml.native("\n")

    def _removal(self, index: int) -> list[Splice]:
        parts, part = self.span.parts, self.span.parts[index]
        before, after, is_last = self._gap(index), self._gap(index + 1), index == len(parts) - 1
        if self._has_own_lines(index):
            lines = Splice(self._comments_start(index), self.toml.next_line(part.end))
            ends_bare = is_last and index and not _COMMA.match(after)
            return [lines, *self._comma_after(index - 1)] if ends_bare else [lines]
        if len(parts) == 1 and "#" not in before + after:
            return [Splice(self.span.value_start + 1, self.span.end - 1)]
        if index and "\n" not in before and (is_last or "\n" in after):
            return [Splice(parts[index - 1].end, part.end)]
        if not is_last and "#" not in after:
            return [Splice(part.start, parts[index + 1].start)]
        if index and is_last and "#" not in before + after:
            return [Splice(parts[index - 1].end, part.end)]
        return self._removal_among_comments(index)

    def _removal_among_comments(self, index: int) -> list[Splice]:
        span, part = self.span.parts[index], self._part(index)
        gone = [Splice(span.start, span.end), *self._comma_after(index)]
        if part.above:
            gone.append(Splice(self._comments_start(index), self.toml.line_start(span.start)))
        if part.comment and (rest := self._rest_of_line(index)):
            gone.append(Splice(*rest.span("comment")))
        return gone

    def _comma_after(self, index: int) -> list[Splice]:
        comma = _COMMA.match(self.toml.view, self.span.parts[index].end)
        return [Splice(comma.end() - 1, comma.end())] if comma else []

    def _part(self, index: int) -> Part:
        """Comments are its own only if no other part shares its line."""
        span, raw = self.span.parts[index], self.toml.raw
        part = Part(raw[span.start : span.end])
        opens = index == 0 or "\n" in self._gap(index)
        closes = index == len(self.span.parts) - 1 or "\n" in self._gap(index + 1)
        if not (opens and closes):
            return part
        rest = self._rest_of_line(index)
        above = raw[self._comments_start(index) : self.toml.line_start(span.start)]
        return part._replace(above=above, comment=(rest and rest["comment"]) or "")

    def _gap(self, index: int) -> str:
        """What is between this part and the one before, or the bracket."""
        parts = self.span.parts
        end = parts[index].start if index < len(parts) else self.span.end - 1
        return self.toml.view[self._gap_start(index) : end]

    def _gap_start(self, index: int) -> int:
        return self.span.parts[index - 1].end if index else self.span.value_start + 1

    def _comments_start(self, index: int) -> int:
        return self.toml.comments_start(self.span.parts[index].start, self._gap_start(index))

    def _starts_line(self, index: int) -> bool:
        return self._gap(index).rstrip(" \t").endswith("\n")

    def _rest_of_line(self, index: int) -> re.Match[str] | None:
        return _REST_OF_LINE.match(self.toml.view, self.span.parts[index].end)

    def _has_own_lines(self, index: int) -> bool:
        rest = self._rest_of_line(index)
        if not rest or not self._starts_line(index):
            return False
        return bool(rest["comma"]) or not _COMMA.match(self._gap(index + 1))
