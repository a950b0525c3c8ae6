"""manifest.pdf: what to print on what, and a list to tick the cards off against."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from cardgen.core.batches import batches
from cardgen.core.bitmaps import encode
from cardgen.core.diagnostics import InputError
from cardgen.core.geometry import Box, rectangle, translation
from cardgen.core.messages import Message
from cardgen.core.scene import Group, Image, Scene, Shape, Stroke, count_uses
from cardgen.core.units import INCH
from cardgen.game.languages import default_heading
from cardgen.game.model import Card, tally_copies
from cardgen.game.sizes import paper_size
from cardgen.game.used_columns import columns_with_markup
from cardgen.layout.cards.text_spans import cell_spans
from cardgen.layout.column_slices import ColumnSlice, in_a_row, padded, underlined, with_gap_above
from cardgen.layout.columns import PageArea, flow, place_pages
from cardgen.layout.measure_and_place import MeasuredBox, arrange, drawn
from cardgen.layout.text_boxes import GREY, label, label_style, shortened, text_slices
from cardgen.printing.card_sheets import card_counts
from cardgen.printing.manifest import BuiltFile
from cardgen.printing.settings import PrintSettings
from cardgen.printing.steps import printing_steps
from cardgen.proof.credits import merged, printed_credits
from cardgen.proof.drawn_deck import DrawnDeck
from cardgen.proof.game_proof import Proof
from cardgen.render.pdf.document import write_pdf
from cardgen.render.pixels import rasterize
from cardgen.text.markup import Span

_MARGIN = 16
# Beyond this many different cards, the rest are listed by name alone.
_MAX_THUMBNAILS = 60
_THUMBNAIL_WIDTH = 25
_THUMBNAIL_DPI, _THUMBNAIL_PIXELS = 60, 400
_TICK_BOX = Shape(rectangle(Box(0, -2.3, 2.6, 2.6), 0.4), None, Stroke(GREY, 0.2))

# A card, and how many copies of it are printed.
_Count = tuple[Card, int]


def checklist_file(
    proof: Proof,
    copies: Sequence[Card],
    settings: PrintSettings,
    files: Sequence[BuiltFile],
    outdated: Sequence[Message] = (),
    other_credits: Iterable[str] = (),
) -> BuiltFile:
    """Make the checklist of `copies`. For a reprint, `outdated` names the cards to take out.

    `other_credits` are those that the rulesheet gives.
    """
    title = proof.game.title
    steps = printing_steps([file.sheets for file in files if file.sheets], proof.game.note)
    page = settings.paper if settings.paper.width >= 90 else paper_size("a4")
    area = PageArea(page.box.grown(-_MARGIN))
    make = _SliceMaker(proof, area.box.width)
    credits = merged((*printed_credits(proof, copies), *other_credits))
    slices = [
        make.title(title),
        *make.section("What to take out", ([Span(m.sentences("document"))] for m in outdated)),
        *make.section("What to print", _what_to_print(files)),
        *make.section("How to print the cards", ([Span(s.text("document"))] for s in steps)),
        *(each for deck in proof.decks.values() for each in make.deck(deck, copies)),
        *make.section("Picture credits", [[Span(credits)]] if credits else ()),
    ]
    pages, _ = place_pages(flow(slices, area), area)
    scenes = [Scene(page.width, page.height, placed.ops) for placed in pages]
    pdf = write_pdf(scenes, f"{title}: checklist")
    return BuiltFile("manifest.pdf", pdf, Message("about-checklist"))


def _what_to_print(files: Sequence[BuiltFile]) -> Iterator[list[Span]]:
    for file in files:
        paper_kind = "" if file.sheets else ", on plain paper"
        yield [Span(file.name, bold=True), Span(f": {file.about.text()}{paper_kind}.")]
    sized = {(file.sheets.deck, file.sheets.plan.size) for file in files if file.sheets}
    if len(sized) > len({deck for deck, _ in sized}):
        yield [Span("Each size is a whole deck: print the one that you prefer.")]


class _SliceMaker:
    """A maker of the parts of the checklist, measured for one width."""

    def __init__(self, proof: Proof, width: float) -> None:
        self._resources, self._typesetter = proof.resources, proof.resources.typesetter
        self._width = width
        self._names_have_markup = "name" in columns_with_markup(proof.game.nodes)

    def title(self, text: str) -> ColumnSlice:
        words = label(self._typesetter, text, label_style(22, bold=True), self._width)
        return ColumnSlice(padded(words, top=7, bottom=2))

    def heading(self, text: str) -> ColumnSlice:
        words = label(self._typesetter, text, label_style(12, bold=True), self._width)
        ruled = underlined(padded(words, top=9, bottom=2), self._width, Stroke(GREY, 0.2))
        return ColumnSlice(padded(ruled, bottom=1.8), keep=True)

    def section(self, heading: str, paragraphs: Iterable[Sequence[Span]]) -> list[ColumnSlice]:
        """Put paragraphs under a heading, which is left out if there are none."""
        slices = [each for spans in paragraphs for each in self._text(spans)]
        return [self.heading(heading), *slices] if slices else []

    def _text(self, spans: Sequence[Span]) -> list[ColumnSlice]:
        paragraphs = self._typesetter.paragraphs(spans, label_style(10))
        return with_gap_above(0.6, text_slices(paragraphs, label_style(10), self._width))

    def deck(self, drawn: DrawnDeck, copies: Sequence[Card]) -> Iterator[ColumnSlice]:
        if cards := [card for card in copies if card.deck == drawn.deck.name]:
            name = default_heading(drawn.deck.name) if drawn.deck.named else "The cards"
            counts = tally_copies(cards)
            yield self.heading(f"{name}: {card_counts(drawn.deck, cards).text()}")
            yield from self._thumbnails(drawn, counts[:_MAX_THUMBNAILS])
            yield from self._names(counts[_MAX_THUMBNAILS:])

    def _thumbnails(self, deck: DrawnDeck, counts: Sequence[_Count]) -> Iterator[ColumnSlice]:
        deck = _with_flattened_photos(deck, [card for card, _ in counts])
        across = max(1, int((self._width + 4) // (_THUMBNAIL_WIDTH + 4)))
        pitch = (self._width + 4) / across
        height = deck.height_for(width := min(pitch - 4, 45 / deck.height_for(1)))

        def cell(card: Card, count: int) -> MeasuredBox:
            picture = drawn(
                width,
                height,
                lambda box: [deck.picture(deck.fronts[card], box.x, box.y, width, card.name)],
            )
            entry = self._entry(card, count, pitch)
            return arrange(pitch, height + 9, [(picture, (0, 1.2)), (entry, (0, height + 5.4))])

        return _in_rows([cell(*count) for count in counts], across)

    def _names(self, counts: Sequence[_Count]) -> Iterator[ColumnSlice]:
        across = max(1, int(self._width // 44))
        entries = (self._entry(*count, self._width / across) for count in counts)
        return _in_rows([padded(entry, top=3, bottom=1.2) for entry in entries], across)

    def _name(self, card: Card) -> str:
        """Give the words of a card's name, without the marks that the card does not print."""
        if not (self._names_have_markup and "name" in card.cells):
            return card.name
        try:
            spans = cell_spans(card.cells, "name", self._resources, markup=True)
        except InputError:  # Preflight passed, so this card's own layout prints its name as typed.
            return card.name
        words = "".join(span.text for span in spans if not (span.icon or span.struck))
        return words.strip() or card.name

    def _entry(self, card: Card, count: int, width: float) -> MeasuredBox:
        tick = drawn(3.8, 0, lambda box: [Group((_TICK_BOX,), translation(box.x, box.y))])
        text = f"{count} × {shortened(self._name(card), 44)}"
        name = label(self._typesetter, text, label_style(8), width - 5)
        return arrange(width, 0, [(tick, (0, 0)), (name, (tick.width, 0))]).with_origin(card.origin)


def _in_rows(cells: Sequence[MeasuredBox], across: int) -> Iterator[ColumnSlice]:
    return (ColumnSlice(in_a_row(row)) for row in batches(cells, across))


def _with_flattened_photos(deck: DrawnDeck, cards: list[Card]) -> DrawnDeck:
    """Replace fronts that have photographs by small pictures, so that the file stays small."""
    heavy = [c for c in cards if any(isinstance(op, Image) for op in count_uses([deck.fronts[c]]))]
    if not heavy:
        return deck
    dpi = min(_THUMBNAIL_DPI, _THUMBNAIL_PIXELS * INCH / max(deck.size.trim.size))
    small = rasterize([deck.scene(deck.fronts[card]) for card in heavy], dpi)
    flat = (Group((Image(encode(image, lossy=True), deck.size.trim),)) for image in small)
    return replace(deck, fronts={**deck.fronts, **dict(zip(heavy, flat, strict=True))})
