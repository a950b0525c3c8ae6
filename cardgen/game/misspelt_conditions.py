"""Notice a misspelt value in `when` or `unless`, which would hide or show an element in silence."""

from collections.abc import Iterable, Iterator, Sequence
from difflib import get_close_matches
from typing import NamedTuple

from cardgen.game.model import Card
from cardgen.game.nodes import Node
from cardgen.game.rows import one_or_more
from cardgen.origins import Origin
from cardgen.problems import Problem, problem_at
from cardgen.source.tables.column_names import column_name


class _Asked(NamedTuple):
    """A value that a condition looks for in a column."""

    column: str
    value: str
    origin: Origin


def misspelt_values(nodes: Iterable[Node], cards: Sequence[Card]) -> Iterator[Problem]:
    """A layout may provide for cards that are not in the deck yet, so only a near miss counts."""
    asked = list(_asked(nodes))
    for column in dict.fromkeys(each.column for each in asked):
        held = {cell.casefold(): cell for cell in (card.cells.get(column, "") for card in cards)}
        uses = [each for each in asked if each.column == column]
        unasked = held.keys() - {each.value.casefold() for each in uses}
        for _, value, origin in uses:
            if value.casefold() not in held and (near := _nearly(value.casefold(), unasked)):
                cause, remedy = f'no card has {column} "{value}"', f'Did you mean "{held[near]}"?'
                yield problem_at(origin, "warning", cause, remedy)


def _asked(nodes: Iterable[Node]) -> Iterator[_Asked]:
    for node in nodes:
        for key, condition in (("when", node.spec.when), ("unless", node.spec.unless)):
            for column, values in condition.items() if isinstance(condition, dict) else ():
                origin = (node.set_by[key] / key).at_subkey(column)
                yield from (
                    _Asked(column_name(column), value, origin) for value in one_or_more(values)
                )


def _nearly(value: str, others: Iterable[str]) -> str | None:
    """Neither "uncommon" for "common" nor "level 3" for "level 2" is a slip."""
    if any(map(str.isdigit, value)):
        return None
    alike = (other for other in others if other[:1] == value[:1] and len(other) <= 80)
    return next(iter(get_close_matches(value, alike, 1, 0.8)), None)
