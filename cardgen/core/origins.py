"""Where a value was written: its file, its key and its line."""

from collections.abc import Callable
from typing import NamedTuple

# The steps to a value in a TOML file. A number is a place in a list, counted from 0.
KeyPath = tuple[str | int, ...]


class Origin(NamedTuple):
    """A place in a file. Messages show `keys`, with the line of `keys` and `subkeys` together.

    A TOML file has `find_line`, so that its lines are counted only when something is wrong.
    """

    file: str
    known_line: int | None = None
    keys: KeyPath = ()
    subkeys: KeyPath = ()
    find_line: Callable[[KeyPath], int] | None = None

    def __truediv__(self, step: str | int) -> "Origin":
        return Origin(self.file, None, (*self.keys, step), (), self.find_line)

    def joined(self, *steps: str | int) -> "Origin":
        return self._replace(keys=(*self.keys, *steps))

    def sibling(self, name: str) -> "Origin":
        return self._replace(keys=(*self.keys[:-1], name))

    def at_subkey(self, *steps: str | int) -> "Origin":
        """Locate a part of this value, which has the same key in messages but its own line."""
        return Origin(
            self.file, self.known_line, self.keys, (*self.subkeys, *steps), self.find_line
        )

    def on_line(self, line: int) -> "Origin":
        return Origin(self.file, line)

    @property
    def key(self) -> str | None:
        """The dotted key, with list items counted from 1: ranking.hands[1]."""
        steps = (f"[{step + 1}]" if isinstance(step, int) else f".{step}" for step in self.keys)
        return "".join(steps).removeprefix(".") or None

    @property
    def line(self) -> int | None:
        steps = *self.keys, *self.subkeys
        return self.find_line(steps) if self.find_line and steps else self.known_line


class LocatedText(str):
    """A text from a game file. It knows its origin wherever it is passed, until it is changed."""

    __slots__ = ("origin",)
    origin: Origin


def located_text(text: str, origin: Origin) -> LocatedText:
    located = LocatedText(text)
    located.origin = origin
    return located


def origin_of(value: object) -> Origin | None:
    return value.origin if isinstance(value, LocatedText) else None
