"""Put elements `before` and `after` the ones that they name."""

from collections.abc import Iterator, Sequence

from cardgen.core import limits
from cardgen.core.diagnostics import Diagnostic, worded_at
from cardgen.core.phrases import suggest
from cardgen.game.nodes import Node

_SIDES = ("before", "after")


def in_order(
    nodes: Sequence[Node], settled: Sequence[Node] = ()
) -> tuple[tuple[Node, ...], list[Diagnostic]]:
    """The others keep the order in which they were written, after those that are `settled`."""
    every = (*settled, *nodes)
    asked = {node: side for node in nodes if (side := _side(node))}
    if not asked:
        return every, []
    named, diagnostics = {node.name: node for node in every}, []
    beside: dict[tuple[Node, str], list[Node]] = {}
    for node, side in asked.items():
        if diagnostic := _unplaceable(node, side, named, asked):
            diagnostics.append(diagnostic)
        else:
            beside.setdefault((named[getattr(node.spec, side)], side), []).append(node)
    moved = {node for some in beside.values() for node in some}
    return tuple(_walked([node for node in every if node not in moved], beside)), diagnostics


def _side(node: Node) -> str | None:
    """The one that was given last, so that a layout can move what it inherits."""
    given = (key for key in reversed(node.set_by) if key in _SIDES)
    return next((key for key in given if getattr(node.spec, key)), None)


def _unplaceable(
    node: Node, side: str, named: dict[str, Node], asked: dict[Node, str]
) -> Diagnostic | None:
    origin, name = node.origin_of(side), getattr(node.spec, side)
    if node.spec.before and node.spec.after and node.set_by["before"] == node.set_by["after"]:
        return worded_at(origin, "error", "it has both `before` and `after`", "Keep one.")
    if name not in named:
        cause = f'there is no element "{name}" beside this one'
        return worded_at(
            origin, "error", cause, suggest(name, (each for each in named if each != node.name))
        )
    other: Node | None = node
    for _ in range(limits.NESTING):
        if other not in asked:
            return None
        other = named.get(getattr(other.spec, asked[other]))
    cause = f"`{side}` goes round in a cycle, or on through over {limits.NESTING} elements"
    return worded_at(origin, "error", cause, "Name an element that stays where it is.")


def _walked(nodes: Sequence[Node], beside: dict[tuple[Node, str], list[Node]]) -> Iterator[Node]:
    for node in nodes:
        yield from _walked(beside.get((node, "before"), ()), beside)
        yield node
        yield from _walked(beside.get((node, "after"), ()), beside)
