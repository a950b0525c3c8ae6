"""Read an element's settings as numbers, colours and boxes, for one card and within one parent."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from types import MappingProxyType
from typing import NamedTuple

from cardgen.core.colors import Color
from cardgen.core.diagnostics import InputError
from cardgen.core.geometry import IDENTITY, Box, Matrix, Point
from cardgen.core.shapes.card_shape import CardSize
from cardgen.core.units import length, number
from cardgen.game.element_tree import ElementNode
from cardgen.game.rows import (
    Row,
    as_tuple,
    cell_value,
    fill_template,
    filled_runs,
    parse_setting,
    printed_text,
    shown_text,
    template_columns,
)
from cardgen.game.schema.element_values import BoxSpec, CentredBox, InsetBox, Pair
from cardgen.layout.resources import Resources

AUTO = "auto"


@dataclass(frozen=True)
class CardGeometry:
    """A card in the layout's own millimetres, which `scale` turns into real ones.

    Where its `ends_meet`, as round a box, it has no bleed to the left or the right.
    """

    card: CardSize
    bleed: float
    safe_margin: float
    scale: float
    ends_meet: bool = False

    def with_bleed(self, trim: Box) -> Box:
        grown = trim.grown(self.bleed)
        return grown._replace(x=trim.x, width=trim.width) if self.ends_meet else grown


class AvailableSpace(NamedTuple):
    """What a stack offers a child, whose text is then at `text_scale` of its own size."""

    width: float
    height: float
    text_scale: float = 1


class StackSlot(NamedTuple):
    """The box that a stack gives a child, and the `room` that the child was measured in."""

    box: Box
    room: AvailableSpace
    align: str | None = None
    valign: str | None = None


class SettingReader(NamedTuple):
    """Reads the settings of elements for one card's `row`, in one place on one side.

    `parent` is the box that percentages are of, and `back` says which side this is. `turned` is the
    combined rotation of the element and its groups. A `slot` takes the place of its own box, and
    `text_scale` is how far a stack has shrunk the text within it. `blanks` has each parameter that
    was made from a blank cell, with that cell's column.
    """

    resources: Resources
    surface: CardGeometry
    row: Row
    parent: Box
    back: bool = False
    turned: Matrix = IDENTITY
    slot: StackSlot | None = None
    text_scale: float = 1
    blanks: Mapping[str, str] = MappingProxyType({})

    @property
    def is_sideways(self) -> bool:
        return abs(self.turned.a) < 1e-6

    def with_values(self, value: str) -> str:
        return fill_template(value, self.row)

    def with_shown_values(self, value: str) -> str:
        """Fill in the cells as their spreadsheet shows them, such as 50% for 0.5."""
        return fill_template(value, self.row, shown_text)

    def number(self, value: str, lowest: float = -1e6, highest: float = 1e6) -> float:
        return parse_setting(value, self.row, number, lowest, highest)

    def color(self, value: str) -> Color:
        return parse_setting(value, self.row, self.resources.palette.color)

    def length(self, value: str, whole: float) -> float:
        return parse_setting(value, self.row, length, whole)

    def nonnegative_length(self, value: str, whole: float) -> float:
        size = self.length(value, whole)
        if size < -1e-9:
            error = InputError("length-negative", value=self.with_values(value), mm=round(size, 1))
            raise error.about(value)
        return max(size, 0)

    def point(self, pair: Sequence[str], box: Box) -> Point:
        return box.x + self.length(pair[0], box.width), box.y + self.length(pair[1], box.height)

    def box(self, spec: BoxSpec | None) -> Box:
        parent = self.parent
        if spec is None:
            return parent
        if isinstance(spec, str):
            return self._named_box(spec)
        if isinstance(spec, InsetBox):
            inset = self.length(spec.inset, parent.shorter_side)
            if 2 * inset > parent.shorter_side:
                raise InputError("box-inset-too-large", inset=spec.inset).about(spec.inset)
            return parent.grown(-inset)
        if isinstance(spec, CentredBox):
            return Box.centred(self.point(spec.center, parent), *self._sides(spec.size))
        x, y, width, height = spec
        return Box(*self.point((x, y), parent), *self._sides((width, height)))

    def _named_box(self, name: str) -> Box:
        """Return the bleed, trim or safe box: in a turned element, what covers that once turned."""
        card = self.surface.card
        if name == "bleed":
            box = self.surface.with_bleed(card.trim)
        else:
            box = card.trim.grown(-self.surface.safe_margin if name == "safe" else 0)
        if self.is_sideways or (name == "bleed" and self.turned != IDENTITY):
            return card.shape.box_covering(box, self.turned.inverse())
        return box

    def _sides(self, size: str | Pair) -> Point:
        if AUTO in (sides := as_tuple(size)):
            raise InputError("box-auto-outside-stack").about(sides[sides.index(AUTO)])
        if isinstance(size, str):
            side = self.nonnegative_length(size, self.parent.shorter_side)
            return side, side
        width = self.nonnegative_length(size[0], self.parent.width)
        return width, self.nonnegative_length(size[1], self.parent.height)

    def or_default(self, value: str, default: str) -> str:
        """Return a setting, or a default on a card where all the cells that it reads are blank."""
        blank = "{" in value and not any(
            cell_value(self.row, column) for column in template_columns(value)
        )
        return default if blank else value

    def shows(self, node: ElementNode) -> bool:
        return not node.hidden and node.spec.is_shown_on(self.row)

    def within(self, group: ElementNode) -> "SettingReader":
        """Return a reader for a group's children, which read its parameters as cells."""
        if not (given := group.spec.parameter_values()):
            return self._replace(slot=None)
        text = self.resources.translator.text
        row = Row(
            {name: self.with_values(value) for name, value in given.items()},
            {name: self.with_shown_values(value) for name, value in given.items()},
            {
                name: fill_template(text(value), self.row, printed_text)
                for name, value in given.items()
            },
            {name: runs for name in given if (runs := filled_runs(text(given[name]), self.row))},
        )
        blank_sources = {name: self.blank_column(value) for name, value in given.items()}
        blanks = {
            name: column for name, column in (dict(self.blanks) | blank_sources).items() if column
        }
        return self._replace(slot=None, row=self.row.updated(row), blanks=blanks)

    def blank_column(self, value: str) -> str:
        """Return the first blank column that a setting reads, itself or through a parameter."""
        for column in sorted(template_columns(value)):
            if column in self.blanks or self.row.get(column) == "":
                return self.blanks.get(column, column)
        return ""
