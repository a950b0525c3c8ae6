"""Find the line of each key in a TOML file. tomli reads the values, but keeps no places."""

import re
import unicodedata
from bisect import bisect_left
from collections import Counter, defaultdict, deque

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


def key_lines(toml: str) -> dict[KeyPath, int]:
    """Return the line of every key and list item in valid TOML. A table's is its first mention."""
    line_ends = [found.start() for found in re.finditer("\n", toml)]
    offsets = _KeyFinder(toml).offsets
    return {path: bisect_left(line_ends, offset) + 1 for path, offset in offsets.items()}


def key_spans(toml: str, path: KeyPath) -> list[tuple[int, int]]:
    """Return where the last key of a path starts and ends, each time that it is written."""
    return _KeyFinder(toml).spans[path]


def comment_lines(toml: str) -> dict[int, str]:
    """Return each comment by its line."""
    comments = (token for token in _TOKEN.finditer(toml) if token[0][0] == "#")
    return {toml.count("\n", 0, token.start()) + 1: token[0] for token in comments}


def line_of_open_quote(toml: str) -> int | None:
    """Return the line of the first quotation mark that is never closed."""
    quotes = (token.start() for token in _tokens(toml) if token[0] in ("'", '"'))
    return next((toml.count("\n", 0, start) + 1 for start in quotes), None)


def _tokens(toml: str) -> list[re.Match[str]]:
    return [token for token in _TOKEN.finditer(toml + "\n") if token[0][0] != "#"]


def _key_name(written: str) -> str:
    is_quoted = written[0] in "'\""
    return (
        unicodedata.normalize("NFC", tomli.loads(f"k = {written}")["k"]) if is_quoted else written
    )


class _KeyFinder:
    """A parser that skips values.

    It records the `offsets` at which each path is first named, and the `spans` of its last key.
    """

    def __init__(self, toml: str) -> None:
        self._tokens = deque(_tokens(toml))
        self.offsets: dict[KeyPath, int] = {}
        self.spans: dict[KeyPath, list[tuple[int, int]]] = defaultdict(list)
        self._table_counts = Counter[KeyPath]()
        table: KeyPath = ()
        while self._skip("\n"):
            if self._next == "[":
                table = self._read_header()
            else:
                self._read_pair(table)

    @property
    def _next(self) -> str:
        return self._tokens[0][0]

    def _read_header(self) -> KeyPath:
        is_list = self._tokens[1][0] == "["
        self._skip("[")
        path = self._read_key((), until="]")
        self._table_counts[path] += is_list
        self._record(path := self._latest_table(path))
        self._skip("]")
        return path

    def _latest_table(self, path: KeyPath) -> KeyPath:
        """Resolve a name in a header: after [[a]], `a` means the last table of that list."""
        count = self._table_counts[path]
        return (*path, count - 1) if count else path

    def _read_key(self, table: KeyPath, until: str) -> KeyPath:
        """Read a key, which may be dotted, and return its path."""
        path = table
        while self._next != until:
            token = self._tokens.popleft()
            if token[0] == ".":
                path = self._latest_table(path)
            else:
                path = *path, _key_name(token[0])
                self.spans[path].append(token.span())
        return path

    def _read_pair(self, table: KeyPath) -> None:
        path = self._read_key(table, until="=")
        self._skip("=")
        self._read_value(path)

    def _read_value(self, path: KeyPath) -> None:
        self._record(path)
        opening, index = self._tokens.popleft()[0], 0
        if opening not in ("[", "{"):
            while self._next not in (",", "]", "}", "\n"):
                self._tokens.popleft()
            return
        while self._skip(",", "\n") and self._next not in ("]", "}"):
            if opening == "{":
                self._read_pair(path)
            else:
                self._read_value((*path, index))
                index += 1
        self._tokens.popleft()

    def _record(self, path: KeyPath) -> None:
        for length in range(1, len(path) + 1):
            self.offsets.setdefault(path[:length], self._tokens[0].start())

    def _skip(self, *texts: str) -> bool:
        """Drop these tokens from the front, and tell whether any token is left."""
        while self._tokens and self._next in texts:
            self._tokens.popleft()
        return bool(self._tokens)
