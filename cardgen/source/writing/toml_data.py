"""What a TOML file should read as after a change. No value is changed in place."""

import unicodedata
from collections.abc import Collection, Hashable
from typing import Any

from cardgen.core.diagnostics import worded_error
from cardgen.core.origins import KeyPath


def storable(value: Any) -> Any:
    """As cardgen will read it back: in plain types, and with composed accents."""
    if isinstance(value, str):
        return unicodedata.normalize("NFC", str(value))
    if isinstance(value, dict):
        return {storable(str(key)): storable(inner) for key, inner in value.items()}
    if isinstance(value, list | tuple):
        return [storable(inner) for inner in value]
    if value is None:
        raise worded_error(
            "a TOML file cannot hold an empty value", "Give a value, or remove the key."
        )
    return value


def meaning(value: Any) -> Hashable:
    """Equal for equal values: 1 is 1.0 but not true, and the order of keys does not count."""
    if isinstance(value, dict):
        return frozenset((key, meaning(inner)) for key, inner in value.items())
    if isinstance(value, list):
        return tuple(map(meaning, value))
    return isinstance(value, bool), value if value == value else None


def present_part(data: Any, path: KeyPath) -> KeyPath:
    """As much of the path as is there."""
    for depth, step in enumerate(path):
        in_list = isinstance(data, list) and isinstance(step, int) and 0 <= step < len(data)
        if not (in_list or (isinstance(data, dict) and step in data)):
            return path[:depth]
        data = data[step]
    return path


def value_at(data: Any, path: KeyPath) -> Any:
    for step in path:
        data = data[step]
    return data


def with_value(data: Any, path: KeyPath, value: Any) -> Any:
    if not path:
        return value
    copy = data.copy()
    copy[path[0]] = with_value(data[path[0]], path[1:], value) if path[1:] else value
    return copy


def with_key(data: Any, path: KeyPath, value: Any, ahead_of: Collection[object]) -> Any:
    """The key is the last of its table, but for those that it is `ahead_of`."""
    others = [pair for pair in value_at(data, path[:-1]).items() if pair[0] != path[-1]]
    earlier = {key: inner for key, inner in others if key not in ahead_of}
    later = {key: inner for key, inner in others if key in ahead_of}
    return with_value(data, path[:-1], {**earlier, path[-1]: value, **later})


def with_item(data: Any, path: KeyPath, index: int, value: Any) -> Any:
    items = value_at(data, path)
    return with_value(data, path, [*items[:index], value, *items[index:]])


def without(data: Any, path: KeyPath) -> Any:
    parent = value_at(data, path[:-1]).copy()
    del parent[path[-1]]
    return with_value(data, path[:-1], parent)
