"""Read HTML's block elements into the rulesheet's own blocks."""

from collections.abc import Sequence
from dataclasses import replace

from markdown_it.tree import SyntaxTreeNode as Node

from cardgen.rulesheet import captions
from cardgen.rulesheet.blocks import Aside, Block, Divider, Indented, Items, Words
from cardgen.rulesheet.html_tables import ReadBlocks, html_table
from cardgen.rulesheet.html_tree import element_name

_NUMERALS = ("a", "A", "i", "I")


def html_blocks(node: Node, read: ReadBlocks) -> Sequence[Block]:
    """An element that only groups others, such as a <div> or <details>, gives what it holds."""
    if node.tag == "table":
        return html_table(node, read)
    if node.tag in ("ul", "ol"):
        return _list(node, read)
    inner = read(node.children)
    match node.tag:
        case "hr":
            return [Divider()]
        case "blockquote" | "aside" if inner:
            return [Aside(inner)]
        case "li" if element_name(node.parent) not in ("ul", "ol"):
            return [Items((tuple(captions.as_one(inner)),))]
        case "dd" if inner:
            return [Indented(inner)]
        case "dt" | "summary" | "legend" | "caption":
            return [_as_label(block) if isinstance(block, Words) else block for block in inner]
        case "figcaption":
            return [_as_caption(block) if isinstance(block, Words) else block for block in inner]
        case "figure":
            return captions.as_one(inner)
    return inner


def _list(node: Node, read: ReadBlocks) -> list[Block]:
    """What stands in no <li>, such as an inner list, goes with the item before it."""
    before: list[Block] = []
    items: list[list[Block]] = []
    for child in node.children:
        if element_name(child) == "li":
            items.append(captions.as_one(read([child])))
        else:
            (items[-1] if items else before).extend(read([child]))
    typed, numerals = str(node.attrs.get("start", "")), str(node.attrs.get("type", ""))
    start = None if node.tag == "ul" else int(typed[:9]) if typed.isdecimal() else 1
    listed = Items(tuple(map(tuple, items)), start, numerals if numerals in _NUMERALS else "1")
    return [*before, listed] if items else before


def _as_label(words: Words) -> Words:
    return replace(words, spans=tuple(s._replace(bold=True) for s in words.spans), leads=True)


def _as_caption(words: Words) -> Words:
    return replace(words, spans=tuple(span._replace(italic=True) for span in words.spans))
