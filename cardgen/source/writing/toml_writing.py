"""Keys, values and tables as a person would write them in TOML. Lines end in LF."""

import re
from collections.abc import Mapping
from typing import Any

from cardgen.core.origins import KeyPath

_ESCAPES = {'"': '\\"', "\\": "\\\\", "\n": "\\n", "\t": "\\t", "\r": "\\r"}
# Tables of named things, each of which has a header of its own.
_COLLECTIONS = (("layouts",), ("themes",), ("decks",), ("languages",))


def key_text(path: KeyPath) -> str:
    """A header names no place in a list: it means the latest item."""
    names = (step for step in path if isinstance(step, str))
    return ".".join(
        name if re.fullmatch(r"[A-Za-z0-9_-]+", name) else _basic(name) for name in names
    )


def value_text(value: Any, like: str = "") -> str:
    """A text has the quotes of the value that it is `like`, if they can hold it."""
    if isinstance(value, str):
        return _string(value, like)
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(value_text, value))}]"
    if isinstance(value, dict):
        pairs = ", ".join(pair_text((key,), inner) for key, inner in value.items())
        return f"{{ {pairs} }}" if pairs else "{}"
    return str(value).lower() if isinstance(value, bool) else str(value)


def pair_text(key: KeyPath, value: Any) -> str:
    return f"{key_text(key)} = {value_text(value)}"


def line_text(key: KeyPath, value: Any) -> str:
    """A pair on a line of its own, where a list of tables has room for one on each line."""
    if is_list_of_tables(value) and len(value) > 1:
        items = "".join(f"  {value_text(item)},\n" for item in value)
        return f"{key_text(key)} = [\n{items}]\n"
    return pair_text(key, value) + "\n"


def blocks_text(path: KeyPath, value: Any) -> str:
    """A table, or a list of them, under headers."""
    if isinstance(value, list):
        return "\n".join(_block((*path, at), item) for at, item in enumerate(value))
    if path in _COLLECTIONS and is_list_of_tables(list(value.values())):
        return "\n".join(_block((*path, name), table) for name, table in value.items())
    return _block(path, value)


def is_list_of_tables(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(v, dict) for v in value)


def _block(path: KeyPath, table: Mapping[str, Any]) -> str:
    header = f"[[{key_text(path)}]]" if isinstance(path[-1], int) else f"[{key_text(path)}]"
    return header + "\n" + "".join(line_text((key,), value) for key, value in table.items())


def _string(text: str, like: str) -> str:
    if like.startswith(('"""', "'''")):
        return _long_string(text, like)
    if like.startswith("'") and not re.search(r"['\0-\x1f\x7f]", text):
        return f"'{text}'"
    return _basic(text)


def _long_string(text: str, like: str) -> str:
    """TOML drops a line end that comes straight after the opening quotes."""
    opening = "\n" * (like[3] in "\r\n" or text.startswith("\n"))
    if like[0] == "'" and not re.search(r"'''|[\0-\x08\x0b-\x1f\x7f]", text):
        return f"'''{opening}{text}'''"
    escaped = re.sub(r'"(?="|\Z)|[\\\0-\x08\x0b-\x1f\x7f]', _escape, text)
    return f'"""{opening}{escaped}"""'


def _basic(text: str) -> str:
    return '"' + re.sub(r'["\\\0-\x1f\x7f]', _escape, text) + '"'


def _escape(found: re.Match[str]) -> str:
    return _ESCAPES.get(found[0], f"\\u{ord(found[0]):04X}")
