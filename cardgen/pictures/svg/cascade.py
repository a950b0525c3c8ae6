"""Run CSS's cascade over an SVG, so that each element states its own style in plain values.

resvg and svgelements each know only part of CSS, and draw black or nothing for the rest.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple
from urllib.parse import unquote
from xml.etree.ElementTree import Element

from cardgen.core import limits
from cardgen.core.diagnostics import worded_error
from cardgen.pictures.svg.colors import is_wide_gamut, plain_color
from cardgen.pictures.svg.css import Block, Declaration, declarations, matching_rules, substituted
from cardgen.pictures.svg.markup import (
    COLORS,
    MARKERS,
    PAINT_SERVERS,
    PAINTS,
    SVG,
    URL,
    by_id,
    href_of,
    tag_of,
)

# These become attributes. Any other stays in the style, where alone resvg reads some of them.
_ATTRIBUTES = re.compile(
    r"(fill|stroke|stop|flood|marker|clip)(-.*)?|(lighting-)?color|opacity|display|visibility"
    r"|mask|filter|transform"
)
# Browsers take these measures from a style too, and resvg only from attributes.
_MEASURES = {
    "rect": ("x", "y", "width", "height", "rx", "ry"),
    "circle": ("cx", "cy", "r"),
    "ellipse": ("cx", "cy", "rx", "ry"),
}
_CSS_PATH = re.compile(r"path\(\s*[\"']([^\"']*)")
UNREAD = re.compile(r"\b(?:var|calc)\(")
# Marks an element whose paint was to come from a web page round the SVG.
UNSET_VARIABLE = "data-unset-variable"
# Scripts write these where they have no value, and browsers pass over them.
_BLANK = ("", "null", "undefined", "NaN")
_ON_THE_ELEMENT = -1

_Variables = Mapping[str, str]


class _Candidate(NamedTuple):
    """One value given for a property. `source` counts the matching rules."""

    value: str
    source: int


def with_styles_applied(root: Element, name: str) -> Element:
    """Copy an SVG without its style sheets and variables. What cannot be read stays as written."""
    try:
        return _Cascade(root, name).result()
    except RecursionError:
        raise worded_error(f"{name} nests its CSS too deeply", "Save it as a plain SVG.") from None


class _Cascade:
    def __init__(self, root: Element, name: str) -> None:
        self._root, self._name = root, name
        self._rules, self._named = matching_rules(root), by_id(root)
        self._at_root = _variables(self._blocks(root), {})
        # A <use> hands its variables down, so what it shows needs a copy for each set of them.
        self._instances: dict[tuple[Element, frozenset[tuple[str, str]]], str] = {}
        self._waiting: list[tuple[Element, _Variables, str]] = []

    def result(self) -> Element:
        root, defs, count = self._styled(self._root, {}), Element(f"{SVG}defs"), 0
        while self._waiting:
            shown, variables, id = self._waiting.pop()
            defs.append(instance := self._styled(shown, variables))
            for part in instance.iter():
                part.attrib.pop("id", None)
                count += 1
            instance.set("id", id)
            if count > limits.SVG_ELEMENTS or len(self._instances) > limits.REPEATS:
                cause = f"{self._name} repeats its parts too often with other CSS variables"
                raise worded_error(cause, "Simplify it, or save it as a PNG.")
        root.extend([defs] if count else [])
        return root

    def _blocks(self, element: Element) -> dict[int, Block]:
        own = declarations(element.get("style", ""))
        return dict(enumerate(self._rules.get(element, ()))) | {_ON_THE_ELEMENT: own}

    def _styled(self, element: Element, inherited: _Variables) -> Element:
        if not element.tag.startswith(SVG):
            return element
        blocks = self._blocks(element)
        variables = _variables(blocks, inherited)
        copy = Element(element.tag, self._attributes(element, blocks, variables))
        copy.text, copy.tail = element.text, element.tail
        shown = self._named.get(href_of(element)[1:]) if element.tag == f"{SVG}use" else None
        if shown is not None and variables != self._at_root:
            copy.attrib = {k: v for k, v in copy.items() if not k.endswith("href")}
            copy.set("href", f"#{self._instance(shown, variables)}")
        copy.extend([self._styled(part, variables) for part in element if tag_of(part) != "style"])
        return copy

    def _instance(self, shown: Element, variables: _Variables) -> str:
        key = shown, frozenset(variables.items())
        if key not in self._instances:
            self._instances[key] = f"cardgen-instance-{len(self._instances)}"
            self._waiting.append((shown, variables, self._instances[key]))
        return self._instances[key]

    def _attributes(
        self, element: Element, blocks: Mapping[int, Block], variables: _Variables
    ) -> dict[str, str]:
        attributes = {key: value for key, value in element.items() if key != "style"}
        given = {
            key: [_Candidate(substituted(value.strip(), variables), _ON_THE_ELEMENT)]
            for key, value in attributes.items()
            if key in COLORS or key in PAINTS or ("var(" in value and _ATTRIBUTES.fullmatch(key))
        }
        for key in given:
            del attributes[key]
        for source, (name, written, _) in _in_order(blocks):
            value = substituted(written, variables)
            value = _svg_transform(value) if name == "transform" else value
            for key in MARKERS if name == "marker" else (name,):
                given[key] = [*given.pop(key, ()), _Candidate(value, source)]
        style = []
        for key, candidates in given.items():
            if key.startswith("--") or (winner := self._winner(key, candidates)) is None:
                continue
            if key in PAINTS and _awaits_a_variable(candidates):
                attributes[UNSET_VARIABLE] = candidates[-1].value
            if key == "d" and (path := _CSS_PATH.match(winner)):
                attributes[key] = path[1]
            elif not (_ATTRIBUTES.fullmatch(key) or key in _MEASURES.get(tag_of(element), ())):
                style.append(f"{key}:{winner}")
            elif key not in attributes or not UNREAD.search(winner):
                attributes[key] = winner
        return attributes | ({"style": ";".join(style)} if style else {})

    def _winner(self, key: str, weakest_first: Sequence[_Candidate]) -> str | None:
        """The strongest value that can be read, or else the strongest as it is written."""
        given = [each for each in reversed(weakest_first) if each.value not in _BLANK]
        read = [(each, plain) for each in given if (plain := self._plain(key, each.value))]
        if not read:
            return given[0].value if given else None
        strongest, plain = read[0]
        if is_wide_gamut(strongest.value):  # A plain colour beside it is the designer's own for it.
            for other, fallback in read[1:2]:
                if other.source == strongest.source and fallback.startswith("#"):
                    return fallback
        if strongest is not given[0] and plain == "none" and key in PAINTS:
            return given[0].value  # To leave the shape out is no fallback.
        return plain

    def _plain(self, key: str, value: str) -> str | None:
        if key not in COLORS and key not in PAINTS:
            return None if UNREAD.search(value) else value
        if value == "initial":
            return "none" if key == "stroke" else "#000"
        if key in PAINTS and (url := URL.match(value)):
            id = url[1] if url[1] in self._named else unquote(url[1])
            fallback = plain_color(rest) if (rest := value[url.end() :].strip()) else None
            if id in self._named and tag_of(self._named[id]) in PAINT_SERVERS:
                return f"{url[0].replace(url[1], id)} {fallback or ''}".strip()
            return fallback or url[0]
        color = plain_color(value)
        return "inherit" if (key, color) == ("color", "currentColor") else color


def _in_order(blocks: Mapping[int, Block]) -> Iterator[tuple[int, Declaration]]:
    for important in (False, True):
        for source, block in blocks.items():
            yield from ((source, each) for each in block if each.important == important)


def _variables(blocks: Mapping[int, Block], inherited: _Variables) -> _Variables:
    own = {name: value for _, (name, value, _) in _in_order(blocks) if name.startswith("--")}
    if not own:
        return inherited
    known = dict(inherited)
    for _ in range(limits.NESTING):  # One may use another that is declared after it.
        before = dict(known)
        for name, written in own.items():
            if "var(" not in (value := substituted(written, known)):
                known[name] = value
        if known == before:
            break
    return known


def _awaits_a_variable(weakest_first: Sequence[_Candidate]) -> bool:
    """Tell whether the strongest value needs an unset variable, and has no fallback beside it."""
    *others, strongest = weakest_first
    return "var(" in strongest.value and all(each.source != strongest.source for each in others)


def _svg_transform(css: str) -> str:
    """Write a CSS transform as the attribute is written, which has no units."""
    text = re.sub(r"(?<=[\d.])(?:px|deg)\b|^none$", "", css)
    text = re.sub(r"translate3d\(([^,]*,[^,]*),[^)]*\)", r"translate(\1)", text)
    text = re.sub(r"translateZ\([^)]*\)", "", text)
    text = re.sub(r"translateX\(([^)]*)\)", r"translate(\1 0)", text)
    text = re.sub(r"scaleX\(([^)]*)\)", r"scale(\1 1)", text)
    return text.replace("translateY(", "translate(0 ").replace("scaleY(", "scale(1 ") or "scale(1)"
