"""Write elements as a person would in a game file: relative boxes, safe texts and plain TOML."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from cardgen.core.geometry import Box
from cardgen.core.origins import KeyPath
from cardgen.scaffold.from_table.first_boxes import Frame
from cardgen.scaffold.from_table.table_survey import Column
from cardgen.source.writing.toml_writing import blocks_text, pair_text

Element = dict[str, Any]
Named = Iterator[tuple[str, Element]]
MIDDLE = {"align": "center", "valign": "middle"}
_FIRST_KEYS = ("type", "text", "src", "box")


def as_text(words: str) -> str:
    """So that they print as typed, and are neither markup nor placeholders."""
    return re.sub(r"[{}]", r"\g<0>\g<0>", re.sub(r"[\\*:]", r"\\\g<0>", words))


def text_element(text: str, size: float, least: float, color: str, **more: Any) -> Element:
    sizes = {"size": f"{round(size, 1):g}pt", "min_size": f"{least:g}pt"}
    return {"type": "text", "text": text, **sizes, "color": color, **more}


def reading(column: Column, text: Element, is_name: bool = False) -> Element:
    """The text element, with the column's cell in place of the {} that it ends in."""

    def with_placeholder(name: str) -> Element:
        return text | {"text": f"{text['text'].removesuffix('{}')}{{{name}}}"}

    if not re.search(r"[\\*{}]|:.*:", column.name):
        return with_placeholder(column.name)
    if is_name:
        return with_placeholder("name")
    # Markup is read before placeholders are, but not in a parameter.
    words = with_placeholder("cell")
    outer: Element = {key: words.pop(key) for key in ("box", "unless") if key in words}
    return {"type": "group", **outer, "parameters": {"cell": f"{{{column.name}}}"}, "words": words}


def centred(side: float) -> Element:
    return {"size": _mm(side)}


def relative(box: Box, frame: Frame) -> list[str]:
    """A box that keeps its place on a card that is wider or taller than the frame."""
    if not frame.has_corners:
        return [_from("50%", box.x - frame.width / 2), *map(_mm, box[1:])]
    x, width = _span(box.x, box.width, frame.width, 0.5)
    y, height = _span(box.y, box.height, frame.height, 0.25)
    if box.y >= frame.foot.y - frame.foot.height - 1 and box.height == frame.foot.height:
        x, width = _from("50%", box.x - frame.width / 2), _mm(box.width)
    return [x, y, width, height]


def _span(start: float, length: float, whole: float, fixed: float) -> tuple[str, str]:
    """Edges within the share `fixed` keep to the near side, and the others to the far one."""
    if start + length <= fixed * whole:
        return _mm(start), _mm(length)
    if start <= fixed * whole:
        return _mm(start), _from("100%", length - whole)
    return _from("100%", start - whole), _mm(length)


def _mm(length: float) -> str:
    return f"{round(length, 1):g}mm"


def _from(share: str, offset: float) -> str:
    return f"{share} {'-' if offset < 0 else '+'} {_mm(abs(offset))}"


def changes(usual: Mapping[str, Element], wanted: Mapping[str, Element]) -> dict[str, Element]:
    """What a variant must say to turn the `usual` elements into the `wanted` ones."""
    hidden: dict[str, Element] = {name: {"when": False} for name in usual if name not in wanted}
    changed = {name: _changed(usual.get(name, {}), each) for name, each in wanted.items()}
    return hidden | {name: each for name, each in changed.items() if each}


def _changed(usual: Element, wanted: Element) -> Element:
    return {
        key: _changed(usual[key], value) if _is_child(key, value) else value
        for key, value in wanted.items()
        if value != usual.get(key)
    }


def _is_child(key: str, value: object) -> bool:
    """A condition may name a column called "type"."""
    return isinstance(value, dict) and "type" in value and key not in ("when", "unless")


def element_tables(path: KeyPath, elements: Mapping[str, Element]) -> Iterator[str]:
    """A [table] for each element, followed by those of its children."""
    for name, element in elements.items():
        children = {key: value for key, value in element.items() if _is_child(key, value)}
        keys = dict.fromkeys(key for key in (*_FIRST_KEYS, *element) if key in element)
        own = {key: element[key] for key in keys if key not in children}
        yield blocks_text((*path, name), own)
        yield from element_tables((*path, name), children)


def lines(values: Mapping[str, Any]) -> str:
    return "\n".join(pair_text((key,), value) for key, value in values.items())
