"""Put back the comments of TOML tables that an edit has written anew in another place."""

from collections import Counter, defaultdict
from collections.abc import Mapping

import tomli

from cardgen.core.origins import KeyPath
from cardgen.source.decoding import normalised
from cardgen.source.toml_lines import comment_lines, key_lines
from cardgen.source.writing.editable_text import replace_text, stored_text


def with_moved_comments(
    old: bytes, new: bytes, file: str, moves: Mapping[KeyPath, KeyPath]
) -> bytes:
    """Return the `new` file, with each lost comment above the line that now has its key."""
    before, after = (normalised(stored_text(data, file).text) for data in (old, new))
    old_lines, new_lines = key_lines(before), key_lines(after)
    comments = comment_lines(before)
    lost = Counter(comments.values()) - Counter(comment_lines(after).values())
    above: dict[int, list[str]] = defaultdict(list)
    for line, comment in comments.items():
        owner = next((path for path, at in old_lines.items() if at >= line), ())
        owners = (path for path, at in old_lines.items() if at == old_lines.get(owner))
        path = next(filter(None, (_moved(path, moves) for path in owners)), ())
        while path and path not in new_lines:
            path = path[:-1]
        if path and lost[comment]:
            lost[comment] -= 1
            above[new_lines[path]].append(comment)
    lines = enumerate(after.split("\n"), 1)
    text = "\n".join(each for number, line in lines for each in (*above[number], line))
    # A line that starts within a long string has no room for a comment above it.
    return replace_text(new, file, text) if tomli.loads(text) == tomli.loads(after) else new


def _moved(path: KeyPath, moves: Mapping[KeyPath, KeyPath]) -> KeyPath:
    found = ((*to, *path[len(old) :]) for old, to in moves.items() if path[: len(old)] == old)
    return next(found, ())
