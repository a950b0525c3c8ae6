"""manifest.pdf: what to print on what, and a list to tick the cards off against."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from cardgen.bitmaps import encode
from cardgen.documents.card_sheets import what_cards
from cardgen.documents.manifest import Written
from cardgen.documents.printing import Printing
from cardgen.documents.sheet_labels import rule
from cardgen.game.model import Card
from cardgen.game.sizes import paper
from cardgen.geometry import Box, rectangle, shift
from cardgen.layout.labels import GREY, block, line, plain, shortened
from cardgen.layout.materials import Kit
from cardgen.proof.drawn_deck import Deck
from cardgen.proof.proof import Proof
from cardgen.render.pdf.document import write_pdf
from cardgen.render.pixels import images
from cardgen.scene import Group, Image, Op, Scene, Shape, Stroke, walk
from cardgen.text.markup import Span

_MARGIN = 16
# Beyond this many different cards, the rest are listed by name alone.
_MOST_THUMBNAILS = 60
_THUMBNAIL = 25
_THUMBNAIL_DPI = 60
_TICK_BOX = Shape(rectangle(Box(0, -2.3, 2.6, 2.6), 0.4), None, Stroke(GREY, 0.2))


class Row(NamedTuple):
    height: float
    ops: Sequence[Op]


def checklist_pdf(
    proof: Proof, printing: Printing, cards: Sequence[Card], files: Sequence[Written]
) -> bytes:
    kit, page, counts = proof.kit, printing.paper, list(Counter(cards).items())
    page = page if page.width >= 90 else paper("a4")
    width = page.width - 2 * _MARGIN
    rows = [
        *_opening(kit, printing, files, width),
        _heading(kit, f"The cards: {what_cards(cards)}", width),
        *_thumbnails(kit, proof.decks[0], counts[:_MOST_THUMBNAILS], width),
        *_names(kit, counts[_MOST_THUMBNAILS:], width),
    ]
    pages: list[list[Op]] = [[]]
    y = float(_MARGIN)
    for height, ops in rows:
        if y + height > page.height - _MARGIN and pages[-1]:
            pages.append([])
            y = _MARGIN
        pages[-1].append(Group(tuple(ops), shift(_MARGIN, y)))
        y += height
    scenes = [Scene(page.width, page.height, tuple(ops)) for ops in pages]
    return write_pdf(scenes, f"{kit.game.title}: checklist")


def _opening(kit: Kit, printing: Printing, files: Sequence[Written], width: float) -> Iterator[Row]:
    yield Row(9, line(kit, kit.game.title, plain(22, bold=True), (0, 7), width))
    yield _heading(kit, "What to print", width)
    for file in files:
        on = "" if file.sheets else ", on plain paper"
        yield _text(kit, [Span(file.name, bold=True), Span(f": {file.about}{on}.")], width)
    if sum(file.sheets is not None for file in files) > 1 + (printing.duplex == "manual"):
        yield _text(kit, [Span("Each size is a whole deck: print the one that you prefer.")], width)
    yield _heading(kit, "How to print the cards", width)
    for step in filter(None, (*printing.steps(), kit.game.spec.note)):
        yield _text(kit, [Span(step)], width)


def _heading(kit: Kit, text: str, width: float) -> Row:
    words = line(kit, text, plain(12, bold=True), (0, 8.5), width)
    return Row(13.5, [*words, rule(width, 10.5, GREY, 0.2)])


def _text(kit: Kit, spans: list[Span], width: float) -> Row:
    ops, bottom = block(kit, spans, plain(10), (0, 0), width)
    return Row(bottom + 1.8, ops)


def _entry(kit: Kit, card: Card, count: int, x: float, y: float, width: float) -> list[Op]:
    text = f"{count} × {shortened(card.name, 44)}"
    return [Group((_TICK_BOX,), shift(x, y)), *line(kit, text, plain(8), (x + 3.8, y), width - 5)]


def _thumbnails(
    kit: Kit, deck: Deck, counts: Sequence[tuple[Card, int]], width: float
) -> Iterator[Row]:
    deck = _lightened(deck, [card for card, _ in counts])
    across = max(1, int((width + 4) // (_THUMBNAIL + 4)))
    pitch = (width + 4) / across
    height = deck.height_for(wide := min(pitch - 4, 45 / deck.height_for(1)))
    for start in range(0, len(counts), across):
        ops: list[Op] = []
        for column, (card, count) in enumerate(counts[start : start + across]):
            ops.append(deck.picture(deck.fronts[card], column * pitch, 0, wide, card.name))
            ops += _entry(kit, card, count, column * pitch, height + 4.2, pitch)
        yield Row(height + 9, ops)


def _lightened(deck: Deck, cards: list[Card]) -> Deck:
    """Cards with photographs become small pictures, so that the checklist stays small."""
    heavy = [c for c in cards if any(isinstance(op, Image) for op in walk([deck.fronts[c]]))]
    if not heavy:
        return deck
    small = images([deck.scene(deck.fronts[card]) for card in heavy], _THUMBNAIL_DPI)
    flat = (Group((Image(encode(image, lossy=True), deck.size.trim),)) for image in small)
    return replace(deck, fronts={**deck.fronts, **dict(zip(heavy, flat, strict=True))})


def _names(kit: Kit, counts: Sequence[tuple[Card, int]], width: float) -> Iterator[Row]:
    across = max(1, int(width // 44))
    for start in range(0, len(counts), across):
        entries = (
            _entry(kit, card, count, column * width / across, 3, width / across)
            for column, (card, count) in enumerate(counts[start : start + across])
        )
        yield Row(4.2, [op for entry in entries for op in entry])
