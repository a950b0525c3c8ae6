"""Change values in a TOML file, and keep its comments, its order and every other line.

tomlrt edits the text. Each change is also made to plain data, and the new text is stored only if it
reads back as that data. The order of keys counts, since it is the order of drawing.
"""

import unicodedata
from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager
from difflib import SequenceMatcher
from itertools import groupby
from typing import Any, NamedTuple, cast

import tomli
import tomlrt

from cardgen.core.diagnostics import InputError
from cardgen.core.origins import KeyPath, Origin
from cardgen.source.decoding import normalised
from cardgen.source.toml_lines import key_lines, key_spans
from cardgen.source.writing.editable_text import replace_text, stored_text
from cardgen.source.writing.toml_writing import as_inline, as_section, is_list_of_tables

# Tables of named things, each of which gets a [header] of its own.
_COLLECTIONS = (("layouts",), ("themes",), ("decks",), ("languages",))
_ALWAYS_HEADED = ("layouts", "themes")


class Set(NamedTuple):
    """Replace a value, or add the key and any tables that it needs. Old keys keep their order."""

    path: KeyPath
    value: Any


class Remove(NamedTuple):
    """Remove a key, a whole table or a list item, if it is there."""

    path: KeyPath


class Insert(NamedTuple):
    """Add a list item, at the index that ends `path`. A missing list is made."""

    path: KeyPath
    value: Any


class Move(NamedTuple):
    """Move the list item at `path` to the index `to`."""

    path: KeyPath
    to: int


class Rename(NamedTuple):
    """Give the key at `path` a name that its table does not have yet. It keeps its turn."""

    path: KeyPath
    to: str


class Sort(NamedTuple):
    """Put the keys of a table, or all the indexes of a list, in an order."""

    path: KeyPath
    order: Sequence[str | int]


TomlChange = Sort | Set | Remove | Insert | Move | Rename


class _FloatingKey(str):
    """A new key on a line of its own. TOML puts it ahead of its table's [sub.tables]."""


def edited_toml(data: bytes, file: str, changes: Sequence[TomlChange]) -> bytes:
    """Return the file with the changes made, in order."""
    text = normalised(stored_text(data, file).text)
    missing_line_end = "\n" if text and not text.endswith("\n") else ""
    try:
        editor = _TomlEditor(text + missing_line_end)
    except (ValueError, RecursionError, tomlrt.TOMLError) as error:
        raise InputError("edit-toml-invalid", file=file, reason=str(error)) from None
    try:
        for change in changes:
            editor.apply(change)
        edited = editor.checked_text()
    except (ValueError, RecursionError, tomlrt.TOMLError):
        edited = None
    if edited is None:
        raise InputError("edit-unsafe", file=file)
    return replace_text(data, file, edited.removesuffix(missing_line_end))


class _TomlEditor:
    """A tomlrt document, and the plain data that it is expected to read as."""

    def __init__(self, text: str) -> None:
        self._expected = tomli.loads(text)
        self._document = tomlrt.loads(text)

    def apply(self, change: TomlChange) -> None:
        path = tuple(_storable(change.path))
        if isinstance(change, Set):
            self._set(path, _storable(change.value))
        elif not path:
            raise _no_place(path)
        elif isinstance(change, Remove):
            if self._exists(path):
                self._remove(path)
        elif isinstance(change, Move):
            self._move(path, change.to)
        elif isinstance(change, Sort):
            self._sort(path, change.order)
        elif isinstance(change, Rename):
            self._rename(path, _storable(change.to))
        elif self._exists(path[:-1]):
            self._insert(path, _storable(change.value))
        else:
            self._set(path, _storable(change.value))

    def checked_text(self) -> str | None:
        """Return the new text, or None if it would not read as the expected data."""
        text = self._document.render()
        if _reads_as(text, self._expected):
            return text
        # A table that is written in several places loses its turn when its first part goes.
        _restore_order(document := tomlrt.loads(text), self._expected)
        text = document.render()
        return text if _reads_as(text, self._expected) else None

    def _set(self, path: KeyPath, value: Any) -> None:
        if self._exists(path):
            self._update(path, value)
        elif not self._exists(path[:-1]):
            if isinstance(path[-1], int) and path[-1] != 0:
                raise _no_place(path)
            self._set(path[:-1], {path[-1]: value} if isinstance(path[-1], str) else [value])
        elif isinstance(path[-1], str) and isinstance(_value_at(self._expected, path[:-1]), dict):
            self._add_key(path, value)
        else:
            self._insert(path, value)

    def _update(self, path: KeyPath, new: Any) -> None:
        """Change only the parts that differ, so that the others keep their comments and form."""
        old, written = self._at(path)
        if _comparable(old) == _comparable(new):
            return
        if isinstance(old, dict) and isinstance(new, dict):
            # Keys are added first, so that the table is never empty and keeps its style.
            for key, value in new.items():
                self._set((*path, key), value)
            for key in [key for key in old if key not in new]:
                self._remove((*path, key))
        elif isinstance(old, list) and isinstance(new, list) and _can_hold(written, new):
            self._update_items(path, old, new)
        else:
            self._replace(path, new)

    def _update_items(self, path: KeyPath, old: list[Any], new: list[Any]) -> None:
        """Work from the start, so that the indexes of `new` hold for each run of changes."""
        for old_count, start, end in list(_changed_runs(old, new)):
            for index in range(start, end):
                change = self._update if index < start + old_count else self._insert
                change((*path, index), new[index])
            for _ in range(old_count - (end - start)):
                self._remove((*path, end))

    def _replace(self, path: KeyPath, value: Any) -> None:
        if not path:
            raise _no_place(path)
        (plain, written), step = self._at(path[:-1]), path[-1]
        if isinstance(written, tomlrt.AoT):
            raise _only_tables(path[:-1])
        if isinstance(written[step], tomlrt.AoT):
            # The new line may go far from the old tables, whose neighbours' comments must stay.
            self._remove(path)
            plain, written = self._at(path[:-1])
            plain[_FloatingKey(step)], written[step] = value, as_inline(value)
            return
        if self._has_header(path):
            del plain[step]
            plain[_FloatingKey(step)] = value
            with self._keeping_comments_above(path):
                written[step] = as_inline(value)
            return
        # Dotted keys become one line, which takes over their comments.
        comments = [*written[step].comments.values()] if _is_section(written[step]) else []
        plain[step], written[step] = value, as_inline(value)
        if comments:
            written.comments[step] = " ".join(comments)

    def _add_key(self, path: KeyPath, value: Any) -> None:
        (plain, written), key = self._at(path[:-1]), str(path[-1])
        has_subtables = any(map(written.has_header, written))
        if _is_section(written) and _takes_header(written, path, value, has_subtables):
            is_together = has_subtables and self._is_written_together(path[:-1])
            with self._inserting_below_trailing_comments():
                plain[key], written[key] = value, _under_headers(path, value)
                if is_together:  # This brings the new table up from the end of the file.
                    written.sort(key=list(written).index)
        else:
            plain[_FloatingKey(key) if has_subtables else key] = value
            written[key] = as_inline(value, on_own_line=_is_section(written))

    def _insert(self, path: KeyPath, value: Any) -> None:
        index, (plain, written) = self._index(path, past_the_end=True), self._at(path[:-1])
        if not _can_hold(written, [value]):
            raise _only_tables(path[:-1])
        if isinstance(written, tomlrt.AoT):
            with self._inserting_below_trailing_comments():
                written.insert(index, as_section(value))
        else:
            written.insert(index, as_inline(value))
        plain.insert(index, value)

    def _remove(self, path: KeyPath) -> None:
        """Remove a value. A list of [[tables]] that loses its last becomes an empty list."""
        # Inner tables go one at a time, since other tables and comments may stand between them.
        if isinstance(table := self._at(path)[1], dict):
            for key in [key for key in reversed(table) if self._has_header((*path, key))]:
                self._remove((*path, key))
        elif isinstance(table, tomlrt.AoT):
            for index in range(len(table) - 1, 0, -1):
                self._remove((*path, index))
        plain, written = self._at(path[:-1])
        if isinstance(written, tomlrt.AoT) and len(written) == 1:
            self._replace(path[:-1], [])
            return
        with self._keeping_comments_above(path):
            del plain[path[-1]], written[path[-1]]

    def _move_key(self, path: KeyPath, to: int) -> None:
        if not self._exists(path):
            raise _no_place(path)
        plain, written = self._at(path[:-1])
        keys = [key for key in plain if key != path[-1]]
        keys.insert(to, path[-1])
        for key in keys:
            plain[key] = plain.pop(key)
        written.sort(key=keys.index)

    def _move(self, path: KeyPath, to: int) -> None:
        index, to = self._index(path), self._index((*path[:-1], to))
        order = list(range(len(self._at(path[:-1])[0])))
        order.insert(to, order.pop(index))
        self._sort(path[:-1], order)

    def _sort(self, path: KeyPath, order: Sequence[str | int]) -> None:
        """Sorting takes an item's comments along, which removing and inserting it would not."""
        plain, written = self._at(path)
        ranks = {step: rank for rank, step in enumerate(order)}
        if isinstance(plain, dict):
            # A key that the order lacks goes last.
            keys = sorted(plain, key=lambda key: ranks.get(key, len(ranks)))
            for key in keys:
                plain[key] = plain.pop(key)
            written.sort(key=keys.index)
            return
        plain[:] = [plain[int(index)] for index in order]
        in_turn = (ranks[index] for index in range(len(plain)))
        with _keeping_headings_in_place(written if isinstance(written, tomlrt.AoT) else []):
            written.sort(key=lambda _: next(in_turn))

    def _rename(self, path: KeyPath, to: str) -> None:
        """Rewrite the key in the text, since tomlrt could only remove it, with its comments."""
        if not self._exists(path) or not isinstance(path[-1], str):
            raise _no_place(path)
        text, written = self._document.render(), tomlrt.dumps({to: 0}).removesuffix(" = 0\n")
        for start, end in reversed(key_spans(text, path)):
            text = text[:start] + written + text[end:]
        self._document = tomlrt.loads(text)
        plain = _value_at(self._expected, path[:-1])
        for key in list(plain):
            plain[type(key)(to) if key == path[-1] else key] = plain.pop(key)

    @contextmanager
    def _keeping_comments_above(self, path: KeyPath) -> Iterator[None]:
        """Put back the comments and blank lines that tomlrt deletes with what is below them.

        Only a comment directly above a [header], or above an item in brackets, goes with it.
        """
        owns_comments = self._has_header(path) or not _is_section(self._at(path[:-1])[1])
        before = self._document.render()
        yield
        after = self._document.render()
        if all(after.count(mark) >= before.count(mark) for mark in ("#", "\n\n")):
            return
        old, new = before.split("\n"), after.split("\n")
        end = key_lines(before)[path] - 1
        while owns_comments and end and old[end - 1].lstrip().startswith("#"):
            end -= 1
        start = next((n for n in range(end) if old[n : n + 1] != new[n : n + 1]), end)
        lost, rest = old[start:end], new[start:]
        while lost and not (lost[-1].strip() or "".join(rest[:1]).strip()):
            lost.pop()
        if lost and all(line.strip()[:1] in ("", "#") for line in lost):
            self._document = tomlrt.loads("\n".join([*old[:start], *lost, *rest]))

    @contextmanager
    def _inserting_below_trailing_comments(self) -> Iterator[None]:
        """Leave the comments that end a table with it. tomlrt puts a new table above them."""
        old = self._document.render().split("\n")
        yield
        new = self._document.render().split("\n")
        start = next((n for n in range(len(old)) if old[n : n + 1] != new[n : n + 1]), 0)
        end = next(n for n in range(start, len(old)) if not old[n].lstrip().startswith("#"))
        added = new[start : start + len(new) - len(old)]
        is_trailing = 0 < start < end and old[start - 1].strip() and not old[end].strip()
        if is_trailing and new[start + len(added) :] == old[start:]:
            block = "\n".join(added).strip("\n")
            self._document = tomlrt.loads("\n".join([*old[:end], "", block, *old[end:]]))

    def _is_written_together(self, table: KeyPath) -> bool:
        """Tell whether a table and each of its keys are written in one piece.

        Sorting such a table moves nothing but a new key.
        """
        depth, paths = len(table), key_lines(self._document.render())
        keys = (path[: depth + 1] if path[:depth] == table else None for path in paths)
        runs = [key for key, _ in groupby(keys)]
        inside = runs[runs[0] is None : len(runs) - (runs[-1] is None)]
        return bool(table) and None not in inside and len(inside) == len(set(inside))

    def _has_header(self, path: KeyPath) -> bool:
        parent = self._at(path[:-1])[1]
        if isinstance(parent, list):
            return isinstance(parent, tomlrt.AoT)
        return bool(parent.has_header(path[-1]))

    def _at(self, path: KeyPath) -> tuple[Any, Any]:
        """Return the value at a path twice: as plain data, and as part of the document."""
        return _value_at(self._expected, path), _value_at(self._document, path)

    def _exists(self, path: KeyPath) -> bool:
        value: Any = self._expected
        for step in path:
            steps: Any = range(len(value)) if isinstance(value, list) else value
            if not isinstance(steps, dict | range) or step not in steps:
                return False
            value = value[step]
        return True

    def _index(self, path: KeyPath, past_the_end: bool = False) -> int:
        """Return the last step of a path, which must be a place in a list."""
        items = _value_at(self._expected, path[:-1]) if self._exists(path[:-1]) else None
        if isinstance(items, list) and path[-1] in range(len(items) + past_the_end):
            return int(path[-1])
        raise _no_place(path)


@contextmanager
def _keeping_headings_in_place(tables: list[tomlrt.Table]) -> Iterator[None]:
    """Leave comments that a blank line parts from the next [[table]] where they are."""
    headings = []
    for table in tables:
        block = table.header_leading_block
        headings.append(block[: len(block) - len(table.header_leading_comments)])
    yield
    if any(map(any, headings)):
        for table, heading in zip(tables, headings, strict=True):
            table.header_leading_block = (*heading, *table.header_leading_comments)


def _takes_header(table: tomlrt.Table, path: KeyPath, value: Any, has_subtables: bool) -> bool:
    """Tell whether a new value goes under a [header], as a person would write it in this table."""
    if not isinstance(value, dict):
        return has_subtables and is_list_of_tables(value)
    if has_subtables or (path[0] in _ALWAYS_HEADED and len(path) <= 2):
        return True
    inline_tables = (each for each in table.values() if isinstance(each, tomlrt.Table))
    return len(path) == 1 and not any(each.is_inline for each in inline_tables)


def _under_headers(path: KeyPath, value: Any) -> tomlrt.Table | tomlrt.AoT:
    if isinstance(value, list):
        return tomlrt.AoT([as_section(item) for item in value])
    if path in _COLLECTIONS and is_list_of_tables(list(value.values())):
        return tomlrt.Table.section({name: as_section(table) for name, table in value.items()})
    return as_section(value)


def _is_section(written: Any) -> bool:
    """Tell whether a value is a table that is not in braces."""
    is_table = isinstance(written, tomlrt.Table)
    return not written.is_inline if is_table else isinstance(written, tomlrt.Document)


def _can_hold(written: list[Any], items: list[Any]) -> bool:
    return not isinstance(written, tomlrt.AoT) or all(isinstance(item, dict) for item in items)


def _changed_runs(old: list[Any], new: list[Any]) -> Iterator[tuple[int, int, int]]:
    """Yield how many old items give way to which range of the new ones, in the fewest steps."""
    before, after = list(map(_comparable, old)), list(map(_comparable, new))
    opcodes = SequenceMatcher(None, before, after, autojunk=False).get_opcodes()
    runs = [(end - start, low, high) for tag, start, end, low, high in opcodes if tag != "equal"]
    steps = sum(max(count, high - low) for count, low, high in runs)
    if len(old) == len(new) and sum(a != b for a, b in zip(before, after, strict=True)) <= steps:
        yield len(old), 0, len(new)
    else:
        yield from runs


def _restore_order(written: Any, expected: Any) -> None:
    if isinstance(written, dict) and isinstance(expected, dict) and {*written} == {*expected}:
        if not _is_in_order(written, expected):
            cast(tomlrt.Table, written).sort(key=list(expected).index)
        for key, inner in written.items():
            _restore_order(inner, expected[key])
    elif isinstance(written, list) and isinstance(expected, list):
        for pair in zip(written, expected, strict=False):
            _restore_order(*pair)


def _is_in_order(found: dict[str, Any], expected: dict[str, Any]) -> bool:
    fixed = dict.fromkeys(key for key in expected if not isinstance(key, _FloatingKey))
    return [key for key in found if key in fixed] == list(fixed)


def _reads_as(text: str, expected: dict[str, Any]) -> bool:
    return _is_as_expected(tomli.loads(normalised(text)), expected)


def _is_as_expected(found: Any, expected: Any) -> bool:
    if isinstance(found, dict) and isinstance(expected, dict):
        return (
            found.keys() == expected.keys()
            and _is_in_order(found, expected)
            and all(_is_as_expected(found[key], expected[key]) for key in found)
        )
    if isinstance(found, list) and isinstance(expected, list):
        return len(found) == len(expected) and all(map(_is_as_expected, found, expected))
    # A repr tells 1 from 1.0 and from true, and finds nan equal to itself.
    return repr(found) == repr(expected)


def _comparable(value: Any) -> Hashable:
    """Return a form in which 1 equals 1.0 but not true, and the order of keys does not count."""
    if isinstance(value, dict):
        return frozenset((key, _comparable(inner)) for key, inner in value.items())
    if isinstance(value, list):
        return tuple(map(_comparable, value))
    return isinstance(value, bool), value if value == value else None


def _storable(value: Any) -> Any:
    """Return a copy as cardgen will read it back: in plain types, and with composed accents."""
    if isinstance(value, str):
        return unicodedata.normalize("NFC", str(value))
    if isinstance(value, dict):
        return {_storable(str(key)): _storable(inner) for key, inner in value.items()}
    if isinstance(value, list | tuple):
        return [_storable(inner) for inner in value]
    if value is None:
        raise InputError("edit-toml-empty-value")
    return value


def _value_at(data: Any, path: KeyPath) -> Any:
    for step in path:
        data = data[step]
    return data


def _no_place(path: KeyPath) -> InputError:
    return InputError("edit-toml-no-place", key=Origin("", keys=path).key or "")


def _only_tables(path: KeyPath) -> InputError:
    return InputError("edit-toml-only-tables", names=[s for s in path if isinstance(s, str)])
