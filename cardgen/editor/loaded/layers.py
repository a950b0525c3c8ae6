"""List the elements on one side of a card: where each is written, and where it was drawn."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from cardgen.core.geometry import IDENTITY, Matrix
from cardgen.core.origins import Origin
from cardgen.editor.loaded.loaded_game import LoadedGameView, SideName, layout_name
from cardgen.game.element_tree import ElementNode, Layouts
from cardgen.game.model import Card
from cardgen.game.rows import Row
from cardgen.layout.cards.sides import ElementTrace
from cardgen.layout.measure_and_place import PlacedBox

# Further copies of a repeated element are drawn, but cannot be picked by a click.
_MAX_COPIES = 16

# The definitions from the top of a layout down to an element. Its cases share its definition.
_NodePath = tuple[Origin | None, ...]


class ElementAddress(NamedTuple):
    """A layout, and the names that lead to an element in it."""

    layout: str
    names: tuple[str, ...] = ()

    def __truediv__(self, name: str) -> "ElementAddress":
        return ElementAddress(self.layout, (*self.names, name))


class LayerInstance(NamedTuple):
    """One place where an element is drawn. `matrix` maps the trace's box to the card's millimetres.

    On a chart of the deck, `owner` is the id of the card whose row it shows. The trace's own row
    may be another's, since cards share the parts that they draw alike.
    """

    trace: ElementTrace
    matrix: Matrix
    owner: str | None


class Layer(NamedTuple):
    """An element as it stands on one card. It has no `copies` if that card does not show it.

    `route` has the address of each enclosing group that uses another layout, and then its own.
    `node` has the settings of the card's kinds, and `shared` has those of all cards and the cases.
    """

    id: str
    parent: str
    node: ElementNode
    route: tuple[ElementAddress, ...]
    copies: Sequence[LayerInstance]
    shared: ElementNode

    @property
    def key(self) -> str:
        """Where the element is defined, which no override, move or other element changes."""
        return str(self.node.set_by["type"].key)


def list_layers(view: LoadedGameView, card: Card, side: SideName) -> list[Layer]:
    """List a side's layers in the order of drawing, with each group before its children."""
    layouts, name = layouts_for(view, card), layout_name(card, side)
    copies: dict[_NodePath, list[LayerInstance]] = defaultdict(list)
    _collect_instances(view.side(card, side).placed, (), IDENTITY, None, copies)
    top = layouts[name].nodes if name in layouts else ()
    siblings = [(node, (ElementAddress(name) / node.name,)) for node in top]
    return list(_walk_layers(siblings, "", (), layouts, copies, card.cells))


def layouts_for(view: LoadedGameView, card: Card) -> Layouts:
    """Return the layouts for the shape that a card has in this view."""
    return view.game.layouts[view.size_of(view.deck_of(card)).layout_shape]


def _collect_instances(
    placed: PlacedBox,
    path: _NodePath,
    matrix: Matrix,
    owner: str | None,
    found: dict[_NodePath, list[LayerInstance]],
) -> None:
    if isinstance(placed.trace, ElementTrace):
        path = *path, placed.trace.node.set_by.get("type")
        if len(found[path]) == _MAX_COPIES:
            return
        if placed.trace.node.is_chart:
            owner = placed.trace.reader.row.get("id")
        found[path].append(LayerInstance(placed.trace, matrix, owner))
    inner = matrix if placed.matrix is IDENTITY else placed.matrix.then(matrix)
    for child in placed.children:
        _collect_instances(child, path, inner, owner, found)


def _walk_layers(
    siblings: Sequence[tuple[ElementNode, tuple[ElementAddress, ...]]],
    parent: str,
    path: _NodePath,
    layouts: Layouts,
    copies: Mapping[_NodePath, list[LayerInstance]],
    row: Row,
) -> Iterator[Layer]:
    # A group may have an element of its own with the name of one that it uses.
    seen = Counter[str]()
    for node, route in siblings:
        id = f"{parent}/{node.name}" + "~" * seen[node.name]
        seen[node.name] += 1
        drawn = copies.get(own_path := (*path, node.set_by.get("type")), ())
        yield Layer(id, parent, drawn[0].trace.node if drawn else node.on(row), route, drawn, node)
        if drawn:
            children = [(child, _route_to(child, node, route, layouts)) for child in node.children]
            yield from _walk_layers(children, id, own_path, layouts, copies, row)


def _route_to(
    child: ElementNode, group: ElementNode, route: tuple[ElementAddress, ...], layouts: Layouts
) -> tuple[ElementAddress, ...]:
    used = group.spec.used_layout()
    if used and used in layouts and child in layouts[used].nodes:
        return *route, ElementAddress(str(used)) / child.name
    return *route[:-1], route[-1] / child.name
