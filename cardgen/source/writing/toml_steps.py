"""The single steps that every change to a TOML file is made of."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, NamedTuple

import tomli

from cardgen.core.diagnostics import InputError, worded_error
from cardgen.core.origins import KeyPath
from cardgen.source.decoding import normalised
from cardgen.source.writing import toml_blocks as blocks
from cardgen.source.writing import toml_writing as writing
from cardgen.source.writing.toml_brackets import Brackets, Part
from cardgen.source.writing.toml_data import value_at, with_item, with_key, with_value, without
from cardgen.source.writing.toml_keys import added_key, removals, replaced_key
from cardgen.source.writing.toml_text import Splice, toml_text


class Draft(NamedTuple):
    """`raw` is the file's text in whole lines, and `data` is what that is meant to read as."""

    raw: str
    data: dict[str, Any]

    def is_sound(self) -> bool:
        """A repr tells the order of keys, and 1 from true, as == does not."""
        try:
            return repr(parsed(normalised(self.raw))) == repr(self.data)
        except (ValueError, RecursionError):
            return False

    def has_headers(self, path: KeyPath) -> bool:
        return any(span.is_header for span in toml_text(self.raw, path).under(path))

    def within(self, path: KeyPath, steps: Callable[["Draft", KeyPath], "Draft"]) -> "Draft":
        """Each step walks all of its draft, so a value in brackets gets a small one of its own."""
        toml = toml_text(self.raw, path)
        span = next((span for span in toml.peers if span.path == path), None)
        if span is None or span.is_header:
            return steps(self, path)
        key, line_end = toml.indent(span.value_start) + "part = ", toml.native("\n")
        text = key + self.raw[span.value_start : span.end] + line_end
        part = steps(Draft(text, {"part": value_at(self.data, path)}), ("part",))
        splice = Splice(span.value_start, span.end, part.raw[len(key) : -len(line_end)])
        return Draft(toml.spliced(splice), with_value(self.data, path, part.data["part"]))

    def replaced(self, path: KeyPath, value: Any) -> "Draft":
        toml = toml_text(self.raw, path)
        if isinstance(path[-1], int) and not toml.holder:
            raise _only_tables(path[:-1])
        raw, ahead_of = replaced_key(toml, path, value)
        if ahead_of is None:
            return Draft(raw, with_value(self.data, path, value))
        return Draft(raw, with_key(self.data, path, value, ahead_of))

    def added(self, path: KeyPath, value: Any) -> "Draft":
        raw, ahead_of = added_key(toml_text(self.raw, path), path, value)
        return Draft(raw, with_key(self.data, path, value, ahead_of or ()))

    def removed(self, path: KeyPath) -> "Draft":
        toml, data = toml_text(self.raw, path), without(self.data, path)
        if isinstance(path[-1], int) and not toml.holder and not value_at(data, path[:-1]):
            return self.replaced(path[:-1], [])
        drafts = [Draft(raw, data) for raw in removals(toml, path)]
        return next((draft for draft in drafts[:-1] if draft.is_sound()), drafts[-1])

    def inserted(self, path: KeyPath, index: int, value: Any) -> "Draft":
        """`path` is that of the list."""
        toml, data = toml_text(self.raw, (*path, index)), with_item(self.data, path, index, value)
        if toml.holder:
            near = toml.holder.parts[max(index - 1, 0) :][:1]
            text = writing.value_text(value, like=toml.raw[near[0].start] if near else "")
            return Draft(Brackets(toml, toml.holder).inserted(index, Part(text)), data)
        if not isinstance(value, dict):
            raise _only_tables(path)
        block = writing.blocks_text((*path, index), value)
        if index:
            return Draft(toml.spliced(blocks.block_after(toml, (*path, index - 1), block)), data)
        return Draft(toml.spliced(blocks.block_before(toml, path, block)), data)

    def moved(self, path: KeyPath, index: int, to: int) -> "Draft":
        item = (*path, index)
        toml = toml_text(self.raw, item)
        data = with_item(without(self.data, item), path, to, value_at(self.data, item))
        if toml.holder:
            return Draft(Brackets(toml, toml.holder).moved(index, to), data)
        return Draft(blocks.blocks_moved(toml, path, index, to), data)


@lru_cache(maxsize=4)
def parsed(text: str) -> dict[str, Any]:
    """What one edit reads back is what the next one starts from. The result is shared."""
    return tomli.loads(text)


def _only_tables(path: KeyPath) -> InputError:
    return worded_error(
        f"[[{writing.key_text(path)}]] can hold only tables", "Give the item some keys."
    )
