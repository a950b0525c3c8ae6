"""Where each key of a TOML file is written. tomli reads the values, but keeps no places."""

import re
import unicodedata
from bisect import bisect_left
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import tomli

from cardgen.core.origins import KeyPath

_TOKEN = re.compile(
    r"""\#.*                              # a comment
    | \"{3}(?:\\[\s\S]|[^\\])*?\"{3,5}    # the four kinds of string
    | '{3}[\s\S]*?'{3,5}
    | "(?:\\.|[^"\\\n])*+"
    | '[^'\n]*+'
    | [\w-]+                              # a bare key, or part of a number
    | \S | \n""",
    re.VERBOSE,
)
_NESTING = {"[": 1, "{": 1, "]": -1, "}": -1}


class TomlSpan(NamedTuple):
    """A header, a key with its value, or a list item, by its offsets in the text.

    The first `given` steps of the path come from the header or the brackets that it is under.
    `parts` are what a list or an inline table holds.
    """

    path: KeyPath
    start: int
    end: int
    value_start: int = 0
    given: int = 0
    parts: tuple["TomlSpan", ...] = ()
    is_header: bool = False


def spans(toml: str, toward: KeyPath | None = None) -> tuple[TomlSpan, ...]:
    """For valid TOML: its headers and keys. To save time, only those `toward` a path have parts."""
    return tuple(_Walker(toml, toward).document())


def key_lines(toml: str) -> dict[KeyPath, int]:
    """For valid TOML: the line of every key and list item, or where a table is first named."""
    line_ends = [found.start() for found in re.finditer("\n", toml)]
    lines: dict[KeyPath, int] = {}
    for span in _with_parts(spans(toml)):
        line = bisect_left(line_ends, span.start) + 1
        for length in range(1, len(span.path) + 1):
            lines.setdefault(span.path[:length], line)
    return lines


def line_of_open_quote(toml: str) -> int | None:
    quotes = (token.start() for token in _tokens(toml) if token[0] in ("'", '"'))
    return next((toml.count("\n", 0, start) + 1 for start in quotes), None)


def _with_parts(outer: Iterable[TomlSpan]) -> Iterator[TomlSpan]:
    for span in outer:
        yield span
        yield from _with_parts(span.parts)


def _tokens(toml: str) -> list[re.Match[str]]:
    return [token for token in _TOKEN.finditer(toml + "\n") if token[0][0] != "#"]


def _unquoted(key: str) -> str:
    return unicodedata.normalize("NFC", tomli.loads(f"key = {key}")["key"])


class _Walker:
    """Each method takes the tokens of one part of the file, and gives the spans in it."""

    def __init__(self, toml: str, toward: KeyPath | None) -> None:
        self._left = deque(_tokens(toml))
        self._toward = toward
        self._tables_in_list = Counter[KeyPath]()

    def document(self) -> Iterator[TomlSpan]:
        table: KeyPath = ()
        while self._skip("\n"):
            span = self._header() if self._left[0][0] == "[" else self._pair(table)
            table = span.path if span.is_header else table
            yield span

    def _header(self) -> TomlSpan:
        """Under [[a]], the header [a.b] is that of a table in the last `a`."""
        start, is_list = self._left[0].start(), self._left[1][0] == "["
        self._skip("[")
        *parents, name = self._key(until="]")
        path: KeyPath = ()
        for parent in parents:
            path = self._last_of((*path, parent))
        self._tables_in_list[(*path, name)] += is_list
        return TomlSpan(self._last_of((*path, name)), start, self._end_of("\n"), is_header=True)

    def _last_of(self, path: KeyPath) -> KeyPath:
        count = self._tables_in_list[path]
        return (*path, count - 1) if count else path

    def _key(self, until: str) -> list[str]:
        parts = []
        while self._left[0][0] != until:
            if (text := self._left.popleft()[0]) != ".":
                parts.append(_unquoted(text) if text[0] in "'\"" else text)
        return parts

    def _pair(self, table: KeyPath) -> TomlSpan:
        start, path = self._left[0].start(), (*table, *self._key(until="="))
        self._left.popleft()
        return self._value(path, start, len(table))

    def _value(self, path: KeyPath, start: int, given: int) -> TomlSpan:
        first, parts = self._left[0], list[TomlSpan]()
        if first[0] not in ("[", "{"):
            return TomlSpan(path, start, self._end_of(",", "]", "}", "\n"), first.start(), given)
        if self._toward is not None and self._toward[: len(path)] != path:
            return TomlSpan(path, start, self._end_of_brackets(), first.start(), given)
        self._left.popleft()
        while self._skip(",", "\n") and (token := self._left[0])[0] not in ("]", "}"):
            if first[0] == "{":
                parts.append(self._pair(path))
            else:
                parts.append(self._value((*path, len(parts)), token.start(), len(path)))
        return TomlSpan(path, start, self._left.popleft().end(), first.start(), given, tuple(parts))

    def _end_of(self, *followers: str) -> int:
        """Of at least one token, and all that come before one of the `followers`."""
        last = self._left.popleft()
        while self._left[0][0] not in followers:
            last = self._left.popleft()
        return last.end()

    def _end_of_brackets(self) -> int:
        depth = 0
        while depth := depth + _NESTING.get((token := self._left.popleft())[0], 0):
            pass
        return token.end()

    def _skip(self, *texts: str) -> bool:
        """Whether anything is left after these."""
        while self._left and self._left[0][0] in texts:
            self._left.popleft()
        return bool(self._left)
