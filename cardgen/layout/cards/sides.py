"""Lay out whole sides of cards, at one size."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from cardgen.core import limits
from cardgen.core.colors import WHITE, Color
from cardgen.core.diagnostics import Diagnostic, errors, worded_at, worded_error
from cardgen.core.geometry import rectangle, zoom
from cardgen.core.origins import origin_of
from cardgen.core.phrases import suggest
from cardgen.core.scene import Group, Op, Shape
from cardgen.core.shapes.card_shape import CardSize
from cardgen.game.nodes import Layouts
from cardgen.game.rows import Row
from cardgen.game.schema.game_file import DEFAULT_FRONT
from cardgen.layout.boxes import Placed
from cardgen.layout.cards.element_tree import ElementLayout, TooManyElements
from cardgen.layout.cards.hidden_text import HiddenText
from cardgen.layout.cards.repeats import RepeatTables
from cardgen.layout.cards.setting_reader import SettingReader, Surface
from cardgen.layout.resources import Resources

_ABOUT_COLUMNS = (
    " If its column is about something else, free it with columns = { back = false } or the like."
)


class Side(NamedTuple):
    """The trim's top left corner is at the origin. Sides that look alike share one `art`."""

    art: Group
    placed: Placed
    is_faulty: bool


def surface_for(
    size: CardSize, drawn_for: Iterable[CardSize], bleed: float, safe_margin: float
) -> Surface:
    """Layouts are scaled from the first size of `drawn_for` that has this one's shape."""
    base = next((base for base in drawn_for if base.shape is size.shape), size)
    scale = min(size.width / base.width, size.height / base.height)
    card = size.resized(size.width / scale, size.height / scale)
    return Surface(card, bleed / scale, safe_margin / scale, scale)


class SideLayout:
    def __init__(
        self,
        layouts: Layouts,
        surface: Surface,
        resources: Resources,
        tables: RepeatTables,
        traced: bool = False,
    ) -> None:
        self._layouts, self._surface, self._resources = layouts, surface, resources
        self._elements = ElementLayout(tables, traced)
        self._white = Shape(rectangle(surface.card.trim.grown(surface.bleed)), WHITE)
        self._trim, self._to_size = surface.card.trim, zoom(surface.scale)
        self._arts: dict[tuple[Op, ...], Group] = {}
        self._hidden_text = cache(HiddenText(self._elements.drawn).diagnostics)

    def side(self, layout: str, row: Row, back: bool) -> Side:
        placed = self._placed(layout, row, back)
        if placed.ops not in self._arts:
            self._arts[placed.ops] = Group(self._on_white(placed.ops), self._to_size)
        art = self._arts[placed.ops]
        diagnostics = self._all_diagnostics(layout, placed, art.ops)
        whole = Placed(
            placed.box, (art,), placed.children, matrix=self._to_size, diagnostics=diagnostics
        )
        return Side(art, whole, is_faulty=bool(errors((*self._as_read(layout), *diagnostics))))

    def elements(self, name: str, row: Row) -> Placed:
        """In the layout's own millimetres, with no white card under them."""
        placed = self._placed(name, row, back=False)
        return placed._replace(diagnostics=self._all_diagnostics(name, placed, placed.ops))

    def _as_read(self, layout: str) -> tuple[Diagnostic, ...]:
        return self._layouts[layout].diagnostics if layout in self._layouts else ()

    def _all_diagnostics(
        self, name: str, placed: Placed, ops: tuple[Op, ...]
    ) -> tuple[Diagnostic, ...]:
        """Add the problems that show only once all the elements are drawn."""
        has_errors = bool(errors((*self._as_read(name), *placed.diagnostics)))
        hidden = self._hidden_text(ops, has_errors)
        return (*placed.diagnostics, *(each for each in hidden if each not in placed.diagnostics))

    def _placed(self, name: str, row: Row, back: bool) -> Placed:
        trim = self._trim
        if name not in self._layouts:
            remedy = f"Add [layouts.{name}.…] tables. {suggest(name, self._layouts)}"
            remedy += "" if name == DEFAULT_FRONT or origin_of(name) else _ABOUT_COLUMNS
            fault = worded_error(f'there is no layout "{name}"', remedy).about(name)
            return Placed(trim, diagnostics=(fault.as_diagnostic(),))
        layout = self._layouts[name]
        reader = SettingReader(self._resources, self._surface, row, trim, back)
        try:
            return self._elements.side(layout.nodes, reader)
        except TooManyElements:
            cause = f"the layout draws over {limits.ELEMENTS_ON_A_SIDE:,} elements"
            return Placed(
                trim, diagnostics=(worded_at(layout.origin, "error", cause, "Repeat less."),)
            )

    def _on_white(self, ops: tuple[Op, ...]) -> tuple[Op, ...]:
        """White under a solid ground would only show as a fringe, where a viewer smooths a clip."""
        match ops:
            case (Shape(outline, Color(alpha=1)), *_) if outline == self._white.outline:
                return ops
        return self._white, *ops
