"""Notice a misspelt value in `when` or `unless`, which would hide or show an element in silence."""

from collections.abc import Iterable, Iterator
from difflib import get_close_matches

from cardgen.game.model import Game, Node
from cardgen.game.placeholders import column_name, one_or_more
from cardgen.problems import Problem


def misspelt_values(game: Game) -> Iterator[Problem]:
    """A layout may provide for cards that are not in the deck yet, so only a near miss counts."""
    asked = list(_asked(game.nodes()))
    for column in dict.fromkeys(column for _, _, column, _ in asked):
        cells = (card.cells.get(column, "") for card in game.printed)
        held = {cell.casefold(): cell for cell in cells}
        uses = [(node, key, value) for node, key, name, value in asked if name == column]
        unasked = held.keys() - {value.casefold() for _, _, value in uses}
        for node, key, value in uses:
            if value.casefold() not in held and (near := _nearly(value.casefold(), unasked)):
                cause, remedy = f'no card has {column} "{value}"', f'Did you mean "{held[near]}"?'
                yield Problem("warning", cause, remedy, node.file, key=f"{node.key}.{key}")


def _asked(nodes: Iterable[Node]) -> Iterator[tuple[Node, str, str, str]]:
    """Each value that a condition names, after its element, its key and its column."""
    for node in nodes:
        for key, condition in (("when", node.spec.when), ("unless", node.spec.unless)):
            for column, values in condition.items() if isinstance(condition, dict) else ():
                for value in one_or_more(values):
                    yield node, key, column_name(column), value


def _nearly(value: str, others: Iterable[str]) -> str | None:
    """Neither "uncommon" for "common" nor "level 3" for "level 2" is a slip."""
    if any(map(str.isdigit, value)):
        return None
    alike = (other for other in others if other[:1] == value[:1] and len(other) <= 80)
    return next(iter(get_close_matches(value, alike, 1, 0.8)), None)
