"""Choose the cards to show on a box, and find their illustrations as the cards frame them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cardgen.core import limits
from cardgen.core.geometry import Box
from cardgen.core.memo import Memo
from cardgen.core.scene import Group
from cardgen.game.model import Card
from cardgen.game.rows import Row, template_columns
from cardgen.layout.cards.sides import ElementTrace
from cardgen.layout.elements.image import (
    ImageElement,
    picture_area,
    picture_box,
    picture_of,
    source_of,
)
from cardgen.layout.measure_and_place import PlacedBox
from cardgen.proof.card_pictures import even_sample
from cardgen.proof.drawn_deck import DrawnDeck
from cardgen.proof.game_proof import Proof, RenderOptions, make_side_layout

_SHOWN = 3
# A picture on less than this share of a card is an icon.
_LEAST_SHARE = 0.05


class _FramedPicture(NamedTuple):
    """A picture on a card. It `is_own` unless it came with cardgen, and `share` is of the card.

    It `varies` if the card's row chooses it. `focus` and `zoom` show the same part of it in any box
    that it covers.
    """

    source: str
    is_own: bool
    varies: bool
    share: float
    focus: tuple[float, float]
    zoom: float

    def rank(self) -> tuple[bool, bool, float]:
        """Put the user's pictures first, and a card's own before a frame that all share."""
        return self.is_own, self.is_own and self.varies, self.share


class Showcase:
    """Chooses a few cards from all through a deck, and first those with the user's own pictures."""

    def __init__(self, proof: Proof, drawn: DrawnDeck) -> None:
        self._cards, self._fronts = drawn.deck.cards, drawn.fronts
        game, resources, results = proof.game, proof.resources, proof.rule_results
        self._layout = make_side_layout(
            game, drawn.deck, drawn.size, RenderOptions(), resources, results, traced=True
        )
        self._has_pictures = any(node.spec.pictures() for node in game.nodes)
        # A front is the same object in each version of the game, until something on it changes.
        self._by_front: dict[Group, _FramedPicture | None] = {}
        memo, step = proof.cache.memo if proof.cache else Memo(), ("showcase", drawn.deck.name)
        earlier = memo.swap(step, self._by_front) or {}
        self._by_front |= {each: earlier[each] for each in self._fronts.values() if each in earlier}

    def cards(self) -> list[Card]:
        """Return the cards for a fan, with the user's pictures last, where they lie on top."""
        return sorted(self._chosen_from(self._cards), key=self._has_own_picture)

    def pictures(self) -> list[Row]:
        """Return the table "pictures", which a layout for the box can repeat over."""
        pictured = {card: found for card in self._cards if (found := self._illustration(card))}
        return [_as_row(pictured[card]) for card in self._chosen_from(list(pictured))]

    def _chosen_from(self, cards: Sequence[Card]) -> list[Card]:
        if all(map(self._has_own_picture, sample := even_sample(cards, _SHOWN))):
            return sample  # So a large deck of the user's pictures need not be laid out again.
        own = even_sample(list(filter(self._has_own_picture, cards)), _SHOWN)
        chosen = [*own, *(card for card in reversed(sample) if card not in own)][:_SHOWN]
        return [card for card in cards if card in chosen]

    def _illustration(self, card: Card) -> _FramedPicture | None:
        if (front := self._fronts[card]) not in self._by_front and self._has_pictures:
            found = _framed_pictures(self._layout.side(card.layout, card.cells, back=False).placed)
            self._by_front[front] = max(found, key=_FramedPicture.rank, default=None)
        return self._by_front.get(front)

    def _has_own_picture(self, card: Card) -> bool:
        return (found := self._illustration(card)) is not None and found.is_own


def _framed_pictures(placed: PlacedBox) -> Iterator[_FramedPicture]:
    """Yield the pictures in a traced element, but for icons and those that take any colour."""
    trace = placed.trace
    if placed.ops and isinstance(trace, ElementTrace) and isinstance(trace.node.spec, ImageElement):
        spec, reader = trace.node.spec, trace.reader
        box = picture_box(spec, trace.box, reader)
        picture, source = picture_of(spec, reader), source_of(spec, reader)
        area = picture_area(spec, picture, box, reader)
        share = _surface(area.within(box)) / _surface(reader.surface.card.trim)
        if share >= _LEAST_SHARE and not picture.tinted:
            x, y = box.centre
            focus = _within((x - area.x) / area.width), _within((y - area.y) / area.height)
            zoom = _within(area.width / picture.fitted(box, cover=True).width, 1, limits.MOST_ZOOM)
            is_own = not reader.resources.pictures.is_stock(source)
            varies = bool(template_columns(spec.src))
            yield _FramedPicture(source, is_own, varies, share, focus, zoom)
    for child in placed.children:
        yield from _framed_pictures(child)


def _surface(box: Box) -> float:
    return box.width * box.height


def _within(value: float, lowest: float = 0, highest: float = 1) -> float:
    return min(max(value, lowest), highest)


def _as_row(shown: _FramedPicture) -> Row:
    framing = zip(("across", "down", "zoom"), (*shown.focus, shown.zoom), strict=True)
    numbers = {column: f"{number:.4f}" for column, number in framing}
    return Row({"picture": shown.source, "own": "yes" if shown.is_own else "no", **numbers})
