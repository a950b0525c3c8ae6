"""Find which columns a game reads. Only those can make a row a card, or stop a build."""

import re
import shlex
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, repeat

from cardgen.game.element_tree import ElementNode
from cardgen.game.model import GameplayRules
from cardgen.game.rows import template_columns
from cardgen.source.tables.cells import column_name

_TABLE_DIRECTIVE = re.compile(r"\{\{\s*table\s([^{}]*)\}\}", re.IGNORECASE)


def used_columns(nodes: Iterable[ElementNode], rules: GameplayRules, markdown: str) -> set[str]:
    """Return the columns that the layouts, the rules or the rulesheet's tables read."""
    named = (*_layout_columns(nodes), *table_columns(markdown))
    return set(map(column_name, named)) | rule_columns(rules)


def rule_columns(rules: GameplayRules) -> set[str]:
    return set(map(column_name, _columns_in_rules(rules)))


def printed_columns(nodes: Sequence[ElementNode], markdown: str) -> set[str]:
    """Return the columns that are set as text, directly or as the value of a parameter."""
    texts = (text for node in nodes for text in node.spec.texts())
    return _with_parameters(texts, nodes, map(column_name, table_columns(markdown)))


def columns_with_markup(nodes: Sequence[ElementNode]) -> set[str]:
    """Return the columns that are set as text with markup, directly or through a parameter."""
    texts = (text for node in nodes if node.spec.reads_markup() for text in node.spec.texts())
    return _with_parameters(texts, nodes)


def _with_parameters(
    texts: Iterable[str], nodes: Sequence[ElementNode], others: Iterable[str] = ()
) -> set[str]:
    """Return the texts' columns and `others`, with those that reach them through parameters."""
    found = set(others).union(*map(template_columns, texts))
    given = [pair for node in nodes for pair in node.spec.parameter_values().items()]
    while more := set().union(*(template_columns(v) for name, v in given if name in found)) - found:
        found |= more
    return found


def table_columns(markdown: str) -> Iterator[str]:
    """Yield the columns that the rulesheet's {{table}} directives name."""
    return (column for column, _ in headed_columns(markdown))


def headed_columns(markdown: str) -> Iterator[tuple[str, str]]:
    """Yield each column of a {{table}} directive with the heading given to it, or ""."""
    for arguments in _TABLE_DIRECTIVE.findall(markdown):
        with suppress(ValueError):  # Preflight reports a quote that is not closed.
            given = shlex.split(arguments)
            settings = dict(word.split("=", 1) for word in given if "=" in word)
            headings = chain(map(str.strip, settings.get("headings", "").split(",")), repeat(""))
            yield from zip((word for word in given if "=" not in word), headings, strict=False)


def _layout_columns(nodes: Iterable[ElementNode]) -> Iterator[str]:
    for node in nodes:
        yield from node.own_columns
        yield from node.spec.repeat.where if node.spec.repeat else ()


def _columns_in_rules(rules: GameplayRules) -> Iterator[str]:
    if rules.ranking:
        yield from rules.ranking.columns
    if rules.showdown:
        yield from filter(None, (tie.column for tie in rules.showdown.ties))
    if tricks := rules.tricks:
        yield from (tricks.suit, tricks.number, tricks.label or tricks.number)
