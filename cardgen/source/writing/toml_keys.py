"""Add, replace and remove a key, in the way that its table is written."""

from typing import Any, NamedTuple

from cardgen.core.origins import KeyPath
from cardgen.source.toml_lines import TomlSpan
from cardgen.source.writing import toml_blocks as blocks
from cardgen.source.writing import toml_writing as writing
from cardgen.source.writing.toml_brackets import Brackets, Part
from cardgen.source.writing.toml_text import Splice, TomlText, toml_text

_ALWAYS_HEADED = (("layouts",), ("themes",))


class Rewritten(NamedTuple):
    """TOML has no way to put a plain key after the [sub.tables] that follow its table's keys.

    So a new line is `ahead_of` those. That is None if there is no new line.
    """

    raw: str
    ahead_of: frozenset[str | int] | None = None


def added_key(toml: TomlText, path: KeyPath, value: Any) -> Rewritten:
    parent = path[:-1]
    if holder := toml.holder:
        siblings = toml.under(parent)
        index = holder.parts.index(siblings[-1]) + 1 if siblings else 0
        pair = writing.pair_text(path[len(holder.path) :], value)
        return Rewritten(Brackets(toml, holder).inserted(index, Part(pair)))
    if _takes_header(toml, path, value):
        block = writing.blocks_text(path, value)
    elif parent and not _own_lines(toml, parent):
        block = _under_own_header(path, value)
    else:
        return _with_line(toml, path, value)
    return Rewritten(toml.spliced(blocks.block_after(toml, parent, block)))


def replaced_key(toml: TomlText, path: KeyPath, value: Any) -> Rewritten:
    first = toml.under(path)[0]
    if not first.is_header and first.path == path:
        text = writing.value_text(value, like=toml.raw[first.value_start : first.end])
        return Rewritten(toml.spliced(Splice(first.value_start, first.end, toml.native(text))))
    if not first.is_header:
        return Rewritten(_in_place_of(toml, path, writing.pair_text(path[first.given :], value)))
    if path[:-1] and not _own_lines(toml, path[:-1]):
        return Rewritten(_in_place_of(toml, path, toml.native(_under_own_header(path, value))))
    return _with_line(toml_text(_without(toml, path), path), path, value)


def removals(toml: TomlText, path: KeyPath) -> list[str]:
    """Ways to remove it, the smallest first.

    A table exists, and has its place among its siblings, by where it is first named.
    """
    parent, first = path[:-1], toml.under(path)[0]
    if not parent or first.given == len(parent) or toml.under(parent)[0] != first:
        return [_without(toml, path)]
    others = [span for span in toml.under(parent) if span.path[: len(path)] != path]
    if first.is_header:
        emptied = _in_place_of(toml, path, toml.native(writing.blocks_text(parent, {})))
    else:
        emptied = _in_place_of(toml, path, writing.pair_text(parent[first.given :], {}))
    if not others:
        return [emptied]
    return [_without(toml, path), emptied, _with_heir(toml, path, others[0])]


def _takes_header(toml: TomlText, path: KeyPath, value: Any) -> bool:
    parent, siblings = path[:-1], toml.under(path[:-1])
    if not (isinstance(value, dict) or writing.is_list_of_tables(value)):
        return False
    if any(span.is_header and span.path != parent for span in siblings):
        return True
    if isinstance(value, list):
        return False
    if path[:1] in _ALWAYS_HEADED and len(path) <= 2:
        return True
    return not parent and not any(toml.view[span.value_start] == "{" for span in siblings)


def _own_lines(toml: TomlText, table: KeyPath) -> list[TomlSpan]:
    """Its header and the keys under that, or the dotted keys that make it."""
    return [
        span
        for span in toml.under(table)
        if (span.path == table if span.is_header else span.given <= len(table))
    ]


def _under_own_header(path: KeyPath, value: Any) -> str:
    return writing.blocks_text(path[:-1], {}) + writing.line_text(path[-1:], value)


def _with_line(toml: TomlText, path: KeyPath, value: Any) -> Rewritten:
    parent = path[:-1]
    if own := _own_lines(toml, parent):
        last = own[-1]
        at, key = toml.next_line(last.end), path[len(parent) if last.is_header else last.given :]
        line = toml.indent(last.start) + writing.line_text(key, value)
    elif toml.statements:
        at = blocks.lines_of(toml, toml.statements[0]).start
        line = writing.line_text(path, value) + "\n"
    else:
        at, line = len(toml.raw), writing.line_text(path, value)
    children = [span for span in toml.under(parent) if span.path != parent]
    earlier = {span.path[len(parent)] for span in children if span.start < at}
    later = frozenset(span.path[len(parent)] for span in children) - earlier
    return Rewritten(toml.spliced(Splice(at, at, toml.native(line))), later)


def _without(toml: TomlText, path: KeyPath) -> str:
    if toml.holder:
        return _without_parts(toml, path, kept=0)
    return toml.spliced(*(blocks.cut_out(toml, lines) for lines in blocks.stretches(toml, path)))


def _without_parts(toml: TomlText, path: KeyPath, kept: int) -> str:
    """Each removal moves the commas, so the parts are found afresh."""
    while toml.holder and (doomed := toml.under(path)[kept:]):
        raw = Brackets(toml, toml.holder).removed(toml.holder.parts.index(doomed[-1]))
        if len(doomed) == 1:
            return raw
        toml = toml_text(raw, path)
    return toml.raw


def _in_place_of(toml: TomlText, path: KeyPath, text: str) -> str:
    """All of the path goes. `text` is a block if its first part is one, and otherwise a pair."""
    first = toml.under(path)[0]
    if toml.holder:
        raw = _without_parts(toml, path, kept=1)
        return raw[: first.start] + text + raw[first.end :]
    lines, *others = blocks.stretches(toml, path)
    if not first.is_header:
        text = toml.indent(first.start) + text + toml.raw[first.end : toml.next_line(first.end)]
    return toml.spliced(lines._replace(text=text), *(blocks.cut_out(toml, s) for s in others))


def _with_heir(toml: TomlText, path: KeyPath, heir: TomlSpan) -> str:
    """The next part of the same table moves up, to hold that table's place."""
    if holder := toml.holder:
        rest = Brackets(toml, holder).removed(holder.parts.index(heir))
        return _in_place_of(toml_text(rest, path), path, toml.raw[heir.start : heir.end])
    moved, (first, *others) = blocks.lines_of(toml, heir), blocks.stretches(toml, path)
    gone = (blocks.cut_out(toml, lines) for lines in (*others, moved))
    return toml.spliced(first._replace(text=toml.raw[moved.start : moved.end]), *gone)
