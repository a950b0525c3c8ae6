"""Replace whole tables of a TOML file by new text, quickly, however many headers they have."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple

import tomli

from cardgen.source.decoding import normalised
from cardgen.source.toml_lines import key_lines
from cardgen.source.writing.editable_text import replace_text, stored_text
from cardgen.source.writing.toml_edits import Remove, Set, TomlChange, edited_toml

# A table in a collection, such as ("layouts", "face").
TablePath = tuple[str, str]


class TableBlocks(NamedTuple):
    """The text that takes each table's place, which is blank to remove it, and text to append."""

    replaced: Mapping[TablePath, str]
    appended: str = ""


def with_table_blocks(data: bytes, file: str, blocks: TableBlocks) -> bytes:
    """Return the file with the changes. Tables that have no headers are changed key by key."""
    text = normalised(stored_text(data, file).text)
    new = _tables(tomli.loads("\n".join((*blocks.replaced.values(), blocks.appended))))
    old = tomli.loads(text)
    kept = {path: table for path, table in _tables(old).items() if path not in blocks.replaced}
    spliced = _spliced(text, blocks)
    with suppress(tomli.TOMLDecodeError):
        if _tables(tomli.loads(spliced)) == kept | new:
            return replace_text(data, file, spliced)
    changes: list[TomlChange] = [Remove(path) for path in blocks.replaced]
    changes += (Set(path, table) for path, table in new.items())
    return edited_toml(data, file, changes)


def _tables(document: Mapping[str, Any]) -> dict[tuple[str, ...], Any]:
    """Return the values of the second level by their paths, and the plain ones of the first."""
    found: dict[tuple[str, ...], Any] = {}
    for key, value in document.items():
        is_table = isinstance(value, dict)
        found |= {(key, name): value[name] for name in value} if is_table else {(key,): value}
    return found


def _spliced(text: str, blocks: TableBlocks) -> str:
    lines, waiting = text.split("\n"), dict(blocks.replaced)
    numbered = key_lines(text).items()
    headers = {n - 1: path for path, n in numbered if lines[n - 1].lstrip().startswith("[")}
    tops = sorted(headers)
    starts = [_start_of_comments(lines, top) for top in tops]
    kept = lines[: starts[0]] if starts else lines
    for top, start, end in zip(tops, starts, [*starts[1:], len(lines)], strict=False):
        path: Any = headers[top][:2]
        if path not in blocks.replaced:
            kept += lines[start:end]
        elif new := waiting.pop(path, ""):
            kept += [*lines[start:top], new.strip("\n")]
    parts = ("\n".join(kept), *waiting.values(), blocks.appended)
    return "\n\n".join(part.strip("\n") for part in parts if part.strip()) + "\n"


def _start_of_comments(lines: list[str], header: int) -> int:
    """Go up over the comments about a table. Those that touch the table before are that one's."""
    start = header
    while start and lines[start - 1].lstrip()[:1] in ("", "#"):
        start -= 1
    return next((at for at in range(start, header) if not lines[at].strip()), start)
