"""Which line each key of a TOML file is on. tomllib reads the values, but keeps no lines."""

import re
import tomllib
from collections import Counter, deque
from collections.abc import Iterator
from typing import NamedTuple

from cardgen.origins import KeyPath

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


class _Token(NamedTuple):
    text: str
    line: int


def key_lines(toml: str) -> dict[KeyPath, int]:
    """For valid TOML: the line of every key and list item, or where a table is first named."""
    lines: dict[KeyPath, int] = {}
    for path, line in _Walker(toml).document():
        for length in range(1, len(path) + 1):
            lines.setdefault(path[:length], line)
    return lines


def line_of_open_quote(toml: str) -> int | None:
    return next((line for text, line in _tokens(toml) if text in ("'", '"')), None)


def _tokens(toml: str) -> Iterator[_Token]:
    line = 1
    for text in _TOKEN.findall(toml + "\n"):
        if text[0] != "#":
            yield _Token(text, line)
        line += text.count("\n")


class _Walker:
    """Each method takes the tokens of one part of the file, and gives the paths in it."""

    def __init__(self, toml: str) -> None:
        self._left = deque(_tokens(toml))
        self._tables_in_list = Counter[KeyPath]()

    def document(self) -> Iterator[tuple[KeyPath, int]]:
        table: KeyPath = ()
        while self._skip("\n", "]"):
            if (first := self._left[0]).text == "[":
                table = self._header()
                yield table, first.line
            else:
                yield from self._pair(table)

    def _header(self) -> KeyPath:
        """Under [[a]], the header [a.b] is that of a table in the last `a`."""
        is_list = self._left[1].text == "["
        self._skip("[")
        *parents, name = self._key(until="]")
        path: KeyPath = ()
        for parent in parents:
            path = self._last_of((*path, parent))
        self._tables_in_list[(*path, name)] += is_list
        return self._last_of((*path, name))

    def _last_of(self, path: KeyPath) -> KeyPath:
        count = self._tables_in_list[path]
        return (*path, count - 1) if count else path

    def _key(self, until: str) -> list[str]:
        parts = []
        while (text := self._left.popleft().text) != until:
            if text != ".":
                parts.append(tomllib.loads(f"key = {text}")["key"] if text[0] in "'\"" else text)
        return parts

    def _pair(self, table: KeyPath) -> Iterator[tuple[KeyPath, int]]:
        yield from self._value((*table, *self._key(until="=")))

    def _value(self, path: KeyPath) -> Iterator[tuple[KeyPath, int]]:
        first = self._left.popleft()
        yield path, first.line
        if first.text not in ("[", "{"):
            while self._left[0].text not in (",", "]", "}", "\n"):
                self._left.popleft()
            return
        index = 0
        while self._skip(",", "\n") and self._left[0].text not in ("]", "}"):
            yield from self._pair(path) if first.text == "{" else self._value((*path, index))
            index += 1
        self._left.popleft()

    def _skip(self, *texts: str) -> bool:
        """Whether anything is left after these."""
        while self._left and self._left[0].text in texts:
            self._left.popleft()
        return bool(self._left)
