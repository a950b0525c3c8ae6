"""Which columns a game reads. Only those can make a row a card, or stop a build."""

import re
import shlex
from collections.abc import Iterable, Iterator
from contextlib import suppress

from cardgen.game.model import Rules
from cardgen.game.nodes import Node, own_columns
from cardgen.source.tables.column_names import column_name

_TABLE_DIRECTIVE = re.compile(r"\{\{\s*table\s([^{}]*)\}\}", re.IGNORECASE)


def used_columns(nodes: Iterable[Node], rules: Rules, rulesheet: str) -> set[str]:
    """`rulesheet` is its Markdown."""
    named = (*_in_layouts(nodes), *_in_rules(rules), *_in_rulesheet(rulesheet))
    return set(map(column_name, named))


def _in_layouts(nodes: Iterable[Node]) -> Iterator[str]:
    for node in nodes:
        yield from own_columns(node.spec)
        yield from node.spec.repeat.where if node.spec.repeat else ()


def _in_rules(rules: Rules) -> Iterator[str]:
    for hand in rules.ranking.hands if rules.ranking else ():
        yield from (*hand.compared, *(column for group in hand.groups for column in group.where))
    if tricks := rules.tricks:
        yield from (tricks.suit, tricks.number, tricks.label or tricks.number)


def _in_rulesheet(markdown: str) -> Iterator[str]:
    for arguments in _TABLE_DIRECTIVE.findall(markdown):
        with suppress(ValueError):  # Preflight reports a quote that is not closed.
            yield from (word for word in shlex.split(arguments) if "=" not in word)
