"""Read the CSS in an SVG: its declarations, its variables, and which rules match which elements."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element

from cardgen.pictures.svg.markup import SVG

# Most styles have none of these, and are far quicker to split than to parse.
_NEEDS_A_PARSER = re.compile(r"[\\!{@]|/\*|data:")
# What holds for a drawing as its designer sees it, in light colours.
_SEEN = re.compile(
    r"(only )?(all|screen)|((all|screen) and )?\( ?prefers-color-scheme ?: ?light ?\)"
)
# Variables that each repeat the last could otherwise fill the memory.
_LONGEST_VALUE = 10_000


class Declaration(NamedTuple):
    name: str
    value: str
    important: bool = False


Block = tuple[Declaration, ...]


@lru_cache(maxsize=4096)
def declarations(style: str) -> Block:
    """Read a style attribute."""
    parts = style.split(";")
    if _NEEDS_A_PARSER.search(style) or any(p.count("'") % 2 or p.count('"') % 2 for p in parts):
        return _parsed(style)
    pairs = (part.partition(":") for part in parts)
    return tuple(Declaration(_name(name), value.strip()) for name, colon, value in pairs if colon)


def style_sheets(root: Element) -> list[str]:
    return ["".join(sheet.itertext()) for sheet in root.iter(f"{SVG}style")]


def matching_rules(root: Element) -> dict[Element, list[Block]]:
    """Find the rules that match each element, from the weakest to the strongest."""
    if not (rules := list(_rules(root))):
        return {}
    import cssselect2

    matcher = cssselect2.Matcher()
    for rule in rules:
        if rule.type == "qualified-rule":
            block = _parsed(rule.content)
            for selector in _selectors(rule.prelude):
                matcher.add_selector(selector, block)
    return {
        element.etree_element: [block for *_, block in matcher.match(element)]
        for element in cssselect2.ElementWrapper.from_xml_root(root).iter_subtree()
    }


def font_faces(root: Element) -> list[dict[str, str]]:
    """Give the settings of each @font-face."""
    faces = (r for r in _rules(root) if r.type == "at-rule" and r.lower_at_keyword == "font-face")
    return [{name: value for name, value, _ in _parsed(face.content or [])} for face in faces]


def substituted(value: str, variables: Mapping[str, str]) -> str:
    """Fill in each var() that has a value or a fallback, and take the light one of light-dark()."""
    if "var(" not in value and "light-dark(" not in value:
        return value
    import tinycss2

    filled = _filled(tinycss2.parse_component_value_list(value, skip_comments=True), variables)
    return filled if len(filled) <= _LONGEST_VALUE else value


def _filled(tokens: list[Any], variables: Mapping[str, str]) -> str:
    return "".join(
        _called(token, variables) if token.type == "function" else token.serialize()
        for token in tokens
    ).strip()


def _called(function: Any, variables: Mapping[str, str]) -> str:
    arguments = function.arguments
    if function.lower_name in ("var", "light-dark"):
        comma = arguments.index(",") if "," in arguments else len(arguments)
        first = _filled(arguments[:comma], variables)
        if function.lower_name == "light-dark":
            return first
        if found := variables.get(first) or _filled(arguments[comma + 1 :], variables):
            return found
    return f"{function.name}({_filled(arguments, variables)})"


def _rules(root: Element) -> Iterator[Any]:
    for sheet in style_sheets(root):
        import tinycss2

        yield from _in_force(tinycss2.parse_stylesheet(sheet, True, True))


def _in_force(rules: list[Any]) -> Iterator[Any]:
    import tinycss2

    for rule in rules:
        keyword = rule.lower_at_keyword if rule.type == "at-rule" and rule.content else None
        queries = tinycss2.serialize(rule.prelude).lower().split(",") if keyword == "media" else ()
        if keyword == "layer" or any(_SEEN.fullmatch(" ".join(q.split())) for q in queries):
            yield from _in_force(tinycss2.parse_rule_list(rule.content, True, True))
        else:
            yield rule


def _selectors(prelude: list[Any]) -> list[Any]:
    import cssselect2

    try:
        selectors = cssselect2.compile_selector_list(prelude)
    except cssselect2.SelectorError:  # CSS has every reader skip such a rule.
        return []
    return [selector for selector in selectors if not selector.pseudo_element]


def _parsed(block: str | list[Any]) -> Block:
    import tinycss2

    return tuple(
        Declaration(_name(part.name), tinycss2.serialize(part.value).strip(), part.important)
        for part in tinycss2.parse_blocks_contents(block, skip_comments=True)
        if part.type == "declaration"
    )


def _name(written: str) -> str:
    name = written.strip()
    return name if name.startswith("--") else name.lower()
