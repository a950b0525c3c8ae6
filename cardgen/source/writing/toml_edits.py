"""Change values in a TOML file, and keep every other byte."""

# Not tomlkit: it regroups [[tables]] that are written apart, gives the comment above one to the
# table before, and does not keep a new key last.

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import Any, NamedTuple

from cardgen.core.diagnostics import InputError, worded_error
from cardgen.core.origins import KeyPath, Origin
from cardgen.source.decoding import normalised
from cardgen.source.writing.stored_text import stored_text, unsafe
from cardgen.source.writing.toml_data import meaning, present_part, storable, value_at
from cardgen.source.writing.toml_steps import Draft, parsed


class Set(NamedTuple):
    """Replace the value, or add the key and any tables that it needs. Old keys keep their order."""

    path: KeyPath
    value: Any


class Remove(NamedTuple):
    """A key, a table with all that is in it, or a list item. It need not be there."""

    path: KeyPath


class Insert(NamedTuple):
    """`path` ends in the index that the new item gets. A missing list is made."""

    path: KeyPath
    value: Any


class Move(NamedTuple):
    """`path` ends in the item's index, and `to` is the index that it gets."""

    path: KeyPath
    to: int


TomlChange = Set | Remove | Insert | Move


def edited_toml(data: bytes, file: str, changes: Sequence[TomlChange]) -> bytes:
    """The changes are made in order."""
    stored = stored_text(data, file)
    draft = _first_draft(stored.whole_lines, file)
    for change in changes:
        draft = _changed(draft, change)
    if not draft.is_sound():
        raise unsafe(file)
    return stored.encoded(stored.ending_as_before(draft.raw))


def _first_draft(raw: str, file: str) -> Draft:
    try:
        return Draft(raw, parsed(normalised(raw)))
    except (ValueError, RecursionError) as error:
        raise worded_error(
            f"{file} is not valid TOML: {error}", "Mend it in a text editor."
        ) from None


def _changed(draft: Draft, change: TomlChange) -> Draft:
    path = tuple(storable(change.path))
    if isinstance(change, Set):
        value = storable(change.value)
        if isinstance(value, dict | list) and present_part(draft.data, path) == path:
            return draft.within(path, lambda part, at: _updated(part, at, value))
        return _set(draft, path, value)
    if not path:
        raise _no_place(path)
    if isinstance(change, Remove):
        return draft.removed(path) if present_part(draft.data, path) == path else draft
    if isinstance(change, Insert):
        return _insert(draft, path, storable(change.value))
    index, to = (_index(draft, (*path[:-1], at), spare=0) for at in (path[-1], change.to))
    return draft if index == to else draft.moved(path[:-1], index, to)


def _insert(draft: Draft, path: KeyPath, value: Any) -> Draft:
    if present_part(draft.data, path[:-1]) != path[:-1]:
        return _set(draft, path, value)
    return draft.inserted(path[:-1], _index(draft, path, spare=1), value)


def _index(draft: Draft, path: KeyPath, spare: int) -> int:
    """The last step, if it is a place in a list that is `spare` items longer."""
    parent, index = path[:-1], path[-1]
    items = value_at(draft.data, parent) if present_part(draft.data, parent) == parent else None
    if isinstance(items, list) and isinstance(index, int) and 0 <= index < len(items) + spare:
        return index
    raise _no_place(path)


def _set(draft: Draft, path: KeyPath, value: Any) -> Draft:
    present = present_part(draft.data, path)
    if present == path:
        return _updated(draft, path, value)
    new = path[: len(present) + 1]
    for step in reversed(path[len(new) :]):
        if isinstance(step, int) and step != 0:
            raise _no_place(path)
        value = {step: value} if isinstance(step, str) else [value]
    if isinstance(value_at(draft.data, present), dict) and isinstance(new[-1], str):
        return draft.added(new, value)
    return draft.inserted(present, _index(draft, new, spare=1), value)


def _updated(draft: Draft, path: KeyPath, value: Any) -> Draft:
    old = value_at(draft.data, path)
    if meaning(old) == meaning(value):
        return draft
    if isinstance(old, dict) and isinstance(value, dict):
        return _updated_table(draft, path, old, value)
    if isinstance(old, list) and isinstance(value, list):
        all_tables = all(isinstance(item, dict) for item in value)
        if all_tables or not draft.has_headers(path):
            return _updated_list(draft, path, old, value)
    if not path:
        raise _no_place(path)
    return draft.replaced(path, value)


def _updated_table(draft: Draft, path: KeyPath, old: dict[str, Any], new: dict[str, Any]) -> Draft:
    """Keys are added first, so that the table is never empty and keeps its style."""
    for key, value in new.items():
        draft = _set(draft, (*path, key), value)
    for key in old:
        draft = draft if key in new else draft.removed((*path, key))
    return draft


def _updated_list(draft: Draft, path: KeyPath, old: list[Any], new: list[Any]) -> Draft:
    """What is before each stretch is as in `new` already, so its indexes are those of `new`."""
    for old_count, start, end in _differences(old, new):
        for index in range(start, end):
            if index < start + old_count:
                draft = _updated(draft, (*path, index), new[index])
            else:
                draft = draft.inserted(path, index, new[index])
        for _ in range(old_count - (end - start)):
            draft = draft.removed((*path, end))
    return draft


def _differences(old: list[Any], new: list[Any]) -> Iterator[tuple[int, int, int]]:
    """How many old items give way to which stretch of the new ones."""
    was, now = list(map(meaning, old)), list(map(meaning, new))
    opcodes = SequenceMatcher(None, was, now, autojunk=False).get_opcodes()
    found = [(end - start, *stretch) for tag, start, end, *stretch in opcodes if tag != "equal"]
    steps = sum(max(count, end - start) for count, start, end in found)
    if len(was) == len(now) and sum(a != b for a, b in zip(was, now, strict=True)) <= steps:
        yield len(was), 0, len(now)
    else:
        yield from ((count, start, end) for count, start, end in found)


def _no_place(path: KeyPath) -> InputError:
    cause = f'the file has no place for "{Origin("", keys=path).key or ""}"'
    return worded_error(cause, "Load the file again, or make the change in a text editor.")
