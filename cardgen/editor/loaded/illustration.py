"""Decide which picture on a side is the card's illustration, if any is.

That is the one picture that a dropped file replaces, and that the large card pans and zooms. The
others are symbols, frames and ornaments, which many cards share.
"""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from cardgen.core.diagnostics import InputError
from cardgen.editor.loaded.layers import Layer, LayerInstance, layouts_for, list_layers
from cardgen.editor.loaded.loaded_game import LoadedGameView, SideName
from cardgen.editor.loaded.overrides import OverrideResolver
from cardgen.editor.loaded.picture_names import sole_column, source_column, source_shown
from cardgen.game.art import art_name
from cardgen.game.element_tree import ElementNode, nodes_in
from cardgen.game.model import Card
from cardgen.game.rows import template_columns
from cardgen.layout.elements.image import ImageElement

# A picture that covers less of the card than this is an icon.
_LEAST_SHARE = 1 / 16


class Illustration(NamedTuple):
    """An image element, and its `place` on the card.

    While a blank cell keeps it off the card, its place is the one that it has on another, if any.
    """

    layer: Layer
    spec: ImageElement
    place: LayerInstance | None

    @property
    def source(self) -> str:
        return source_shown(self.spec, self.layer.copies[0].trace) if self.layer.copies else ""

    @property
    def wanted(self) -> str:
        """The file or name that the layout asks for, even if it is optional and not there."""
        with suppress(InputError):
            for copy in self.layer.copies[:1]:
                if copy.trace.reader.or_default(self.spec.src, "") or not self.spec.icon_size:
                    return copy.trace.reader.with_values(self.spec.src)
        return ""

    def own_source(self, card: Card) -> str:
        """Return what it shows, unless that only stands in: as a fallback, or for a blank cell."""
        columns = template_columns(self.spec.src)
        is_default = columns and columns <= set(card.defaulted)
        return self.source if self.source == self.wanted and not is_default else ""

    def is_removable(self, card: Card) -> bool:
        """Tell whether it is the card's own, in a design's place that can do without."""
        return _is_design_place(self.spec) and bool(self.own_source(card))


def design_place(view: LoadedGameView, card: Card) -> ImageElement | None:
    """Return a design's place for the card's picture, even if that is left out."""
    specs = (node.spec for node in nodes_in([layouts_for(view, card)], [card.layout]))
    places = (spec for spec in specs if isinstance(spec, ImageElement) and _is_design_place(spec))
    return next((each for each in places if can_name_picture(each.src, card)), None)


def can_name_picture(src: str, card: Card) -> bool:
    """Tell whether a `src` is a cell of the card, or else a name made of cells that are filled."""
    return sole_column(src) in card.cells or all(map(card.cells.get, template_columns(src)))


def _is_design_place(spec: ImageElement) -> bool:
    """Tell whether an image takes any card's own picture or icon, and can do without."""
    return bool(spec.icon_size and (spec.fallback or spec.optional) and template_columns(spec.src))


def illustration_of(view: LoadedGameView, card: Card, side: SideName) -> Illustration | None:
    """Return the picture that differs most from card to card, and of those the largest."""
    facts = _SideFacts(view, card, side)
    found = list(facts.candidates())
    # Ranking reads the whole deck, which adds up when each of its cards is asked.
    return found[0] if len(found) == 1 else max(reversed(found), key=facts.rank, default=None)


def blank_picture_column(node: ElementNode, card: Card) -> str | None:
    """Return the column whose empty cell is the only reason why a picture is not on a card."""
    for source, _ in () if node.hidden else node.spec.pictures():
        if (column := source_column(source)) and card.cells.get(column.name) == "":
            when = node.spec.when
            if when is True or sole_column(str(when)) == column.name:
                return column.name
    return None


class _SideFacts:
    """What tells an illustration from the other pictures on one side of one card."""

    def __init__(self, view: LoadedGameView, card: Card, side: SideName) -> None:
        self._view, self._card, self._side = view, card, side
        self._deck = view.deck_of(card).printed
        self._images = [
            (layer, layer.node.spec)
            for layer in list_layers(view, card, side)
            if isinstance(layer.node.spec, ImageElement)
        ]

    def candidates(self) -> Iterator[Illustration]:
        for layer, spec in self._images:
            if spec.is_symbol():
                continue
            if layer.copies and not layer.copies[0].owner:
                found = Illustration(layer, spec, layer.copies[0])
            elif not layer.copies and (column := blank_picture_column(layer.node, self._card)):
                found = Illustration(layer, spec, self._place_on_another_card(layer, column))
            else:
                continue
            if self._qualifies(found):
                yield found

    def rank(self, found: Illustration) -> tuple[int, bool, float]:
        variety = len(self._deck if self._is_own(found) else self._values(found.spec))
        return variety, bool(found.source), round(self._share(found), 3)

    def _qualifies(self, found: Illustration) -> bool:
        spec, source = found.spec, found.source
        # A back's illustration may be the whole back, which all cards share.
        if self._side == "back" and (spec.covers_card() or not source):
            return bool(source)
        if self._is_own(found) or _is_design_place(spec):
            return True
        if not template_columns(spec.src) or self._share(found) < _LEAST_SHARE:
            return False
        if self._view.resources.pictures.tint_of(source) and not spec.icon_size:
            return False
        # A suit stands several times on a card, and on other cards too.
        is_repeated = source and self._times_drawn[art_name(source)] > 1
        return not (is_repeated and self._values(spec)[self._value(spec, self._card)] > 1)

    def _is_own(self, found: Illustration) -> bool:
        """Tell whether a picture is given by a layout that no other card has."""
        table = found.layer.node.set_by.get("src")
        if not table or template_columns(found.spec.src):
            return False
        if self._overrides.narrow_scope_of(table) == "card":
            return True
        is_only_card = self._overrides.count_cards_with(str(table.keys[1])) <= 1
        return is_only_card and self._share(found) >= _LEAST_SHARE

    def _share(self, found: Illustration) -> float:
        if not found.place:
            return _LEAST_SHARE
        side, box = self._view.side(self._card, self._side).placed.box, found.place.trace.box
        return box.width * box.height / (side.width * side.height)

    def _values(self, spec: ImageElement) -> Counter[Hashable]:
        return Counter(self._value(spec, card) for card in self._deck)

    def _value(self, spec: ImageElement, card: Card) -> Hashable:
        """Return what chooses a card's picture. Cards that lack one do not count as alike."""
        cells = tuple(card.cells.get(column) for column in template_columns(spec.src))
        return cells if any(cells) or not cells else card

    def _place_on_another_card(self, layer: Layer, column: str) -> LayerInstance | None:
        filled = next((card for card in self._deck if card.cells.get(column)), None)
        layers: Sequence[Layer] = list_layers(self._view, filled, self._side) if filled else ()
        return next((o.copies[0] for o in layers if o.shared is layer.shared and o.copies), None)

    @cached_property
    def _times_drawn(self) -> Counter[str]:
        drawn = ((spec, copy.trace) for layer, spec in self._images for copy in layer.copies)
        return Counter(art_name(source_shown(spec, trace)) for spec, trace in drawn)

    @cached_property
    def _overrides(self) -> OverrideResolver:
        return OverrideResolver(self._view, self._card, self._side)
