"""The elements of one side of a card: where each is written, and where it was drawn."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from cardgen.core.geometry import IDENTITY, Matrix
from cardgen.editor.views.game_view import GameView, SideName, layout_of
from cardgen.game.model import Card
from cardgen.game.nodes import Layouts, Node
from cardgen.game.schema.elements import GroupSpec, ImageSpec
from cardgen.layout.boxes import Placed
from cardgen.layout.cards.element_tree import Trace
from cardgen.source.tables.cells import column_name

# More copies of one element than this can be picked in the list of layers, but not by a click.
_MOST_COPIES = 16


class ElementAddress(NamedTuple):
    """A layout, and the names that lead to an element in it."""

    layout: str
    names: tuple[str, ...] = ()

    def __truediv__(self, name: str) -> "ElementAddress":
        return ElementAddress(self.layout, (*self.names, name))


class LayerInstance(NamedTuple):
    """`matrix` takes the trace's box to the card, in real millimetres from its corner.

    On a chart of the deck, it is drawn from the row of another card, its `owner`. The trace's own
    row does not tell, since cards share what they draw alike.
    """

    trace: Trace
    matrix: Matrix
    owner: str | None


class Layer(NamedTuple):
    """`route` has each group that uses another layout on the way here, and then this element.

    One that this card does not show has no `copies`.
    """

    id: str
    parent: str
    node: Node
    route: tuple[ElementAddress, ...]
    copies: Sequence[LayerInstance]


Chain = tuple[Node, ...]


def elements_of(live: GameView, card: Card, side: SideName) -> list[Layer]:
    """In the order of drawing, each group before what it holds."""
    layouts, name = layouts_for(live, card), layout_of(card, side)
    copies: dict[Chain, list[LayerInstance]] = defaultdict(list)
    _gather(live.side(card, side).placed, (), IDENTITY, None, copies)
    top = layouts[name].nodes if name in layouts else ()
    places = [(node, (ElementAddress(name) / node.name,)) for node in top]
    return list(_listed(places, "", (), layouts, copies))


def layouts_for(live: GameView, card: Card) -> Layouts:
    return live.game.layouts[live.size_of(live.deck_of(card)).shape]


def blank_picture_column(node: Node, card: Card) -> str | None:
    """Of a picture that takes no room on this card only for want of a cell."""
    spec = node.spec
    if not isinstance(spec, ImageSpec) or node.hidden or spec.when not in (True, spec.src):
        return None
    column = column_name(spec.src.strip("{}"))
    return column if spec.src.startswith("{") and card.cells.get(column) == "" else None


def _gather(
    placed: Placed,
    chain: Chain,
    matrix: Matrix,
    owner: str | None,
    found: dict[Chain, list[LayerInstance]],
) -> None:
    if isinstance(placed.trace, Trace):
        chain = *chain, placed.trace.node
        if len(found[chain]) == _MOST_COPIES:
            return
        repeat = placed.trace.node.spec.repeat
        if repeat and (repeat.over or "").startswith(("cards", "example-")):
            owner = placed.trace.reader.row.get("id")
        found[chain].append(LayerInstance(placed.trace, matrix, owner))
    inner = matrix if placed.matrix is IDENTITY else placed.matrix.then(matrix)
    for child in placed.children:
        _gather(child, chain, inner, owner, found)


def _listed(
    places: Sequence[tuple[Node, tuple[ElementAddress, ...]]],
    parent: str,
    chain: Chain,
    layouts: Layouts,
    copies: Mapping[Chain, list[LayerInstance]],
) -> Iterator[Layer]:
    # A group may have an element of its own with the name of one that it uses.
    seen = Counter[str]()
    for node, route in places:
        id = f"{parent}/{node.name}" + "~" * seen[node.name]
        seen[node.name] += 1
        yield Layer(id, parent, node, route, drawn := copies.get((*chain, node), ()))
        if drawn:
            inside = [(child, _route_to(child, node, route, layouts)) for child in node.children]
            yield from _listed(inside, id, (*chain, node), layouts, copies)


def _route_to(
    child: Node, group: Node, route: tuple[ElementAddress, ...], layouts: Layouts
) -> tuple[ElementAddress, ...]:
    used = group.spec.use if isinstance(group.spec, GroupSpec) else None
    if used and used in layouts and child in layouts[used].nodes:
        return *route, ElementAddress(str(used)) / child.name
    return *route[:-1], route[-1] / child.name
