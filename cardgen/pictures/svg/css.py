"""Resolve an SVG's CSS, so that each element states its own style in plain values and sRGB."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple
from urllib.parse import unquote
from xml.etree.ElementTree import Element

from cardgen.core import limits
from cardgen.core.colors import Color
from cardgen.core.diagnostics import InputError
from cardgen.pictures.svg.xml_names import (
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

# Most styles have none of these, and are far quicker to split than to parse.
_NEEDS_A_PARSER = re.compile(r"[\\!{@]|/\*|data:")
# The media queries that hold for a drawing as its designer sees it, in light colours.
_SCREEN_MEDIA = re.compile(
    r"(only )?(all|screen)|((all|screen) and )?\( ?prefers-color-scheme ?: ?light ?\)"
)
# Variables that each repeat the last could otherwise fill the memory.
_LONGEST_VALUE = 10_000

_HEX = re.compile(r"#[0-9a-f]{3}|#?[0-9a-f]{6}")
# The colours for which drawing programs also write an sRGB one.
_WIDE_GAMUT = re.compile(r"(?:color|(?:ok)?l(?:ab|ch))\(", re.IGNORECASE)
# SVG 1.1 lets a press's colour follow the one for screens.
_PRESS_COLOR = re.compile(r"\s+(?:icc-color|icc-named-color|device-cmyk|cielab)\(.*")
_KEYWORDS = {
    "currentcolor": "currentColor",
    **{word: word for word in ("none", "inherit", "context-fill", "context-stroke")},
    **dict.fromkeys(("unset", "revert"), "inherit"),
    **dict.fromkeys(("canvas", "window"), "#ffffff"),
    **dict.fromkeys(("canvastext", "windowtext"), "#000000"),
}

# These become attributes. Any other stays in the style, where alone resvg reads some of them.
_PRESENTATION_ATTRIBUTES = re.compile(
    r"(fill|stroke|stop|flood|marker|clip)(-.*)?|(lighting-)?color|opacity|display|visibility"
    r"|mask|filter|transform"
)
# Browsers take these measures from a style too, and resvg only from attributes.
_GEOMETRY = {
    "rect": ("x", "y", "width", "height", "rx", "ry"),
    "circle": ("cx", "cy", "r"),
    "ellipse": ("cx", "cy", "rx", "ry"),
}
_CSS_PATH = re.compile(r"path\(\s*[\"']([^\"']*)")
# The functions that resvg cannot work out.
UNRESOLVED = re.compile(r"\b(?:var|calc)\(")
# Marks an element whose paint was to come from a web page round the SVG.
UNSET_VARIABLE = "data-unset-variable"
# Scripts write these where they have no value, and browsers pass over them.
_BLANK_VALUES = ("", "null", "undefined", "NaN")
# The `source` of a value that no rule gave.
_ON_THE_ELEMENT = -1

_Variables = Mapping[str, str]
_Block = tuple["Declaration", ...]


class Declaration(NamedTuple):
    """One `name: value` of a style."""

    name: str
    value: str
    important: bool = False


class _Candidate(NamedTuple):
    """One value given for a property. `source` is the index of the rule that gave it."""

    value: str
    source: int


def with_styles_applied(root: Element, name: str) -> Element:
    """Copy an SVG without its style sheets and variables. What cannot be read stays as written."""
    try:
        return _Cascade(root, name).result()
    except RecursionError:
        raise InputError("svg-nested-css", name=name) from None


class _Cascade:
    """Works out which value of each property wins on each element."""

    def __init__(self, root: Element, name: str) -> None:
        self._root, self._name = root, name
        self._rules, self._named = _matching_rules(root), by_id(root)
        self._at_root = _variables(self._blocks(root), {})
        # A <use> hands its variables down, so what it shows needs a copy for each set of them.
        self._instances: dict[tuple[Element, frozenset[tuple[str, str]]], str] = {}
        self._pending: list[tuple[Element, _Variables, str]] = []

    def result(self) -> Element:
        root, defs, count = self._styled(self._root, {}), Element(f"{SVG}defs"), 0
        while self._pending:
            target, variables, id = self._pending.pop()
            defs.append(instance := self._styled(target, variables))
            for part in instance.iter():
                part.attrib.pop("id", None)
                count += 1
            instance.set("id", id)
            if count > limits.SVG_ELEMENTS or len(self._instances) > limits.REPEATS:
                raise InputError("svg-too-many-variations", name=self._name)
        root.extend([defs] if count else [])
        return root

    def _blocks(self, element: Element) -> dict[int, _Block]:
        own = declarations(element.get("style", ""))
        return dict(enumerate(self._rules.get(element, ()))) | {_ON_THE_ELEMENT: own}

    def _styled(self, element: Element, inherited: _Variables) -> Element:
        if not element.tag.startswith(SVG):
            return element
        blocks = self._blocks(element)
        variables = _variables(blocks, inherited)
        copy = Element(element.tag, self._attributes(element, blocks, variables))
        copy.text, copy.tail = element.text, element.tail
        target = self._named.get(href_of(element)[1:]) if element.tag == f"{SVG}use" else None
        if target is not None and variables != self._at_root:
            copy.attrib = {k: v for k, v in copy.items() if not k.endswith("href")}
            copy.set("href", f"#{self._instance(target, variables)}")
        copy.extend([self._styled(part, variables) for part in element if tag_of(part) != "style"])
        return copy

    def _instance(self, target: Element, variables: _Variables) -> str:
        key = target, frozenset(variables.items())
        if key not in self._instances:
            self._instances[key] = f"cardgen-instance-{len(self._instances)}"
            self._pending.append((target, variables, self._instances[key]))
        return self._instances[key]

    def _attributes(
        self, element: Element, blocks: Mapping[int, _Block], variables: _Variables
    ) -> dict[str, str]:
        attributes = {key: value for key, value in element.items() if key != "style"}
        given = {
            key: [_Candidate(_substitute(value.strip(), variables), _ON_THE_ELEMENT)]
            for key, value in attributes.items()
            if key in COLORS
            or key in PAINTS
            or ("var(" in value and _PRESENTATION_ATTRIBUTES.fullmatch(key))
        }
        for key in given:
            del attributes[key]
        for source, (name, written, _) in _weakest_first(blocks):
            value = _substitute(written, variables)
            value = _svg_transform(value) if name == "transform" else value
            for key in MARKERS if name == "marker" else (name,):
                given[key] = [*given.pop(key, ()), _Candidate(value, source)]
        style = []
        for key, candidates in given.items():
            if key.startswith("--") or (winner := self._winner(key, candidates)) is None:
                continue
            if key in PAINTS and _needs_unset_variable(candidates):
                attributes[UNSET_VARIABLE] = candidates[-1].value
            if key == "d" and (path := _CSS_PATH.match(winner)):
                attributes[key] = path[1]
            elif not (
                _PRESENTATION_ATTRIBUTES.fullmatch(key) or key in _GEOMETRY.get(tag_of(element), ())
            ):
                style.append(f"{key}:{winner}")
            elif key not in attributes or not UNRESOLVED.search(winner):
                attributes[key] = winner
        return attributes | ({"style": ";".join(style)} if style else {})

    def _winner(self, key: str, weakest_first: Sequence[_Candidate]) -> str | None:
        """Choose the strongest value that can be read, or else the strongest as it is written."""
        given = [each for each in reversed(weakest_first) if each.value not in _BLANK_VALUES]
        read = [(each, plain) for each in given if (plain := self._plain_value(key, each.value))]
        if not read:
            return given[0].value if given else None
        strongest, plain = read[0]
        if _WIDE_GAMUT.match(strongest.value):  # Prefer the designer's own sRGB colour beside it.
            for other, fallback in read[1:2]:
                if other.source == strongest.source and fallback.startswith("#"):
                    return fallback
        if strongest is not given[0] and plain == "none" and key in PAINTS:
            return given[0].value  # To leave the shape out is no fallback.
        return plain

    def _plain_value(self, key: str, value: str) -> str | None:
        if key not in COLORS and key not in PAINTS:
            return None if UNRESOLVED.search(value) else value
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


def _weakest_first(blocks: Mapping[int, _Block]) -> Iterator[tuple[int, Declaration]]:
    for important in (False, True):
        for source, block in blocks.items():
            yield from ((source, each) for each in block if each.important == important)


def _variables(blocks: Mapping[int, _Block], inherited: _Variables) -> _Variables:
    own = {name: value for _, (name, value, _) in _weakest_first(blocks) if name.startswith("--")}
    if not own:
        return inherited
    known = dict(inherited)
    for _ in range(limits.NESTING):  # One may use another that is declared after it.
        before = dict(known)
        for name, written in own.items():
            if "var(" not in (value := _substitute(written, known)):
                known[name] = value
        if known == before:
            break
    return known


def _needs_unset_variable(weakest_first: Sequence[_Candidate]) -> bool:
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


def declarations(style: str) -> _Block:
    """Read a style attribute."""
    parts = style.split(";")
    if _NEEDS_A_PARSER.search(style) or any(p.count("'") % 2 or p.count('"') % 2 for p in parts):
        return _parse_block(style)
    pairs = (part.partition(":") for part in parts)
    return tuple(
        Declaration(_property_name(name), value.strip()) for name, colon, value in pairs if colon
    )


def style_sheets(root: Element) -> list[str]:
    return ["".join(sheet.itertext()) for sheet in root.iter(f"{SVG}style")]


def font_faces(root: Element) -> list[dict[str, str]]:
    """Return the settings of each @font-face."""
    faces = (r for r in _rules(root) if r.type == "at-rule" and r.lower_at_keyword == "font-face")
    return [{name: value for name, value, _ in _parse_block(face.content or [])} for face in faces]


def _matching_rules(root: Element) -> dict[Element, list[_Block]]:
    """Find the rules that match each element, from the weakest to the strongest."""
    if not (rules := list(_rules(root))):
        return {}
    import cssselect2

    matcher = cssselect2.Matcher()
    for rule in rules:
        if rule.type == "qualified-rule":
            block = _parse_block(rule.content)
            for selector in _selectors(rule.prelude):
                matcher.add_selector(selector, block)
    return {
        element.etree_element: [block for *_, block in matcher.match(element)]
        for element in cssselect2.ElementWrapper.from_xml_root(root).iter_subtree()
    }


def _rules(root: Element) -> Iterator[Any]:
    for sheet in style_sheets(root):
        import tinycss2

        yield from _rules_in_force(tinycss2.parse_stylesheet(sheet, True, True))


def _rules_in_force(rules: list[Any]) -> Iterator[Any]:
    import tinycss2

    for rule in rules:
        keyword = rule.lower_at_keyword if rule.type == "at-rule" and rule.content else None
        queries = tinycss2.serialize(rule.prelude).lower().split(",") if keyword == "media" else ()
        if keyword == "layer" or any(_SCREEN_MEDIA.fullmatch(" ".join(q.split())) for q in queries):
            yield from _rules_in_force(tinycss2.parse_rule_list(rule.content, True, True))
        else:
            yield rule


def _selectors(prelude: list[Any]) -> list[Any]:
    import cssselect2

    try:
        selectors = cssselect2.compile_selector_list(prelude)
    except cssselect2.SelectorError:  # CSS has every reader skip such a rule.
        return []
    return [selector for selector in selectors if not selector.pseudo_element]


def _parse_block(block: str | list[Any]) -> _Block:
    import tinycss2

    return tuple(
        Declaration(
            _property_name(part.name), tinycss2.serialize(part.value).strip(), part.important
        )
        for part in tinycss2.parse_blocks_contents(block, skip_comments=True)
        if part.type == "declaration"
    )


def _property_name(written: str) -> str:
    name = written.strip()
    return name if name.startswith("--") else name.lower()


def _substitute(value: str, variables: Mapping[str, str]) -> str:
    """Fill in each var() that has a value or a fallback, and take the light one of light-dark()."""
    if "var(" not in value and "light-dark(" not in value:
        return value
    import tinycss2

    tokens = tinycss2.parse_component_value_list(value, skip_comments=True)
    filled = _fill_variables(tokens, variables)
    return filled if len(filled) <= _LONGEST_VALUE else value


def _fill_variables(tokens: list[Any], variables: Mapping[str, str]) -> str:
    return "".join(
        _evaluate_function(token, variables) if token.type == "function" else token.serialize()
        for token in tokens
    ).strip()


def _evaluate_function(function: Any, variables: Mapping[str, str]) -> str:
    arguments = function.arguments
    if function.lower_name in ("var", "light-dark"):
        comma = arguments.index(",") if "," in arguments else len(arguments)
        first = _fill_variables(arguments[:comma], variables)
        if function.lower_name == "light-dark":
            return first
        if found := variables.get(first) or _fill_variables(arguments[comma + 1 :], variables):
            return found
    return f"{function.name}({_fill_variables(arguments, variables)})"


def plain_color(written: str) -> str | None:
    """Return a colour as sRGB hex digits or as a keyword, or None if it cannot be read."""
    text = _PRESS_COLOR.sub("", written.strip().lower())
    if _HEX.fullmatch(text):
        return "#" + text.lstrip("#")
    if text in _KEYWORDS:
        return _KEYWORDS[text]
    try:
        color = Color(*(min(1, max(0, part)) for part in _srgb_channels(text)))
    except (ValueError, ArithmeticError, NotImplementedError):  # The caller names the colour.
        return None
    return color.hex if color.alpha == 1 else f"{color.hex}{round(color.alpha * 255):02x}"


def _srgb_channels(text: str) -> tuple[float, ...]:
    if _WIDE_GAMUT.match(text):
        import coloraide  # It is slow to import, so it gets only what tinycss2 cannot convert.

        converted = coloraide.Color(text).convert("srgb")
        return *converted.coords(nans=False), converted.alpha(nans=False)
    from tinycss2.color4 import parse_color

    if (color := parse_color(text)) is None:
        raise ValueError("not a colour")
    return *color.to("srgb").coordinates, color.alpha
