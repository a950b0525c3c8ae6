"""What the laying out of a card, and the studio, ask of every kind of element."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Mapping
from typing import Any, ClassVar, NamedTuple, Protocol

from cardgen.core.diagnostics import Diagnostic
from cardgen.core.geometry import Box, Point
from cardgen.game.element_tree import ElementNode, ElementSpec
from cardgen.layout.cards.setting_reader import AvailableSpace, SettingReader
from cardgen.layout.measure_and_place import PlacedBox

SLACK = 1e-3


class IntrinsicSize(NamedTuple):
    """The room that an element needs, and a `nudge` that moves its slot.

    `stated` says of the width and of the height whether the element's box gave it.
    """

    width: float
    height: float
    stated: tuple[bool, bool] = (False, False)
    nudge: Point = (0, 0)

    def fits(self, width: float, height: float) -> bool:
        return self.width <= width + SLACK and self.height <= height + SLACK


Measure = Callable[[AvailableSpace], IntrinsicSize]


class StackItem(NamedTuple):
    """An element that shows on this card, or one copy of it. A backdrop has no `measure`.

    It `has_error` if one kept it, or something in it, from being measured.
    """

    node: ElementNode
    reader: SettingReader
    measure: Measure | None
    has_error: bool = False


# Returns the children of a node that show on a card, given the direction of its stack.
MeasureChildren = Callable[[ElementNode, str | None, SettingReader], list[StackItem]]


class ChildLayout(Protocol):
    """Measures and places the children of an element."""

    @property
    def measure_children(self) -> MeasureChildren: ...

    def place_child(self, node: ElementNode, reader: SettingReader) -> PlacedBox: ...


class Preset(NamedTuple):
    """How the studio adds an element. Its button has this `position` among the others.

    `size` is its share of the card's shorter side, across and down.
    """

    position: int
    name: str
    size: tuple[float, float]
    settings: Mapping[str, Any]


class Element(ElementSpec):
    """A kind of element. It needs only a `type`, its settings and `place`.

    Its box, turning, opacity, clip, mask, shadow, conditions and repeats are done for it. Keep each
    value a `str`, so that it can hold a {column}. The class's `title` is its label in the studio.
    """

    # With no preset, the studio has no button that adds one.
    preset: ClassVar[Preset | None] = None
    # The settings that the studio shows without opening "More settings".
    main_settings: ClassVar[tuple[str, ...]] = ()
    # Whether its width follows from its height in a stack across, where it cannot wrap.
    keeps_proportions: ClassVar[bool] = False

    @abstractmethod
    def place(
        self, node: ElementNode, box: Box, reader: SettingReader, layout: ChildLayout
    ) -> PlacedBox:
        """Draw the element in a box, for the reader's card."""

    def own_box(self, reader: SettingReader) -> Box:
        return reader.box(self.box)

    def fit_to_content(
        self, node: ElementNode, box: Box, reader: SettingReader, layout: ChildLayout
    ) -> tuple[Box, SettingReader] | None:
        """Return the part of its own box that it takes and its reader there, or None for none."""
        return box, reader

    def stack_item(
        self, node: ElementNode, stack: str | None, reader: SettingReader, children: MeasureChildren
    ) -> StackItem | None:
        """Return it with the measure of its content, or None if it is blank on this card.

        With no size of its own it is a backdrop, unless it grows.
        """
        return StackItem(node, reader, zero_size if self.grow else None)

    def spans_row(self, is_aligned: bool) -> bool:
        """Tell whether it is as wide as a downward stack, if its box gives no width."""
        return True

    def spans_column(self, is_aligned: bool) -> bool:
        """Tell whether it is as tall as a stack across, if its box gives no height."""
        return False

    def ignores_padding(self) -> bool:
        return False

    def check_slot(self, node: ElementNode, slot: Box, stack: Box) -> Iterable[Diagnostic]:
        """Warn of the room that a stack has left for it."""
        return ()

    def is_solid(self) -> bool:
        """Tell whether a click anywhere in its box picks it, and not just one on its edge."""
        return True

    def covers_card(self) -> bool:
        """Tell whether it always fills the card, so that it cannot be dragged."""
        return self.box == "bleed"


def element_of(node: ElementNode) -> Element:
    """Return a node's element, of which game/ knows only the base class."""
    return node.spec  # type: ignore[return-value]


def zero_size(room: AvailableSpace) -> IntrinsicSize:
    return IntrinsicSize(0, 0)
