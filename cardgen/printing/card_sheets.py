"""The sheets of cards, as pages and as PDF files."""

import math
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from cardgen.core import limits
from cardgen.core.batches import batches
from cardgen.core.colors import WHITE, Color
from cardgen.core.diagnostics import UsageError
from cardgen.core.geometry import IDENTITY, rectangle
from cardgen.core.messages import Message
from cardgen.core.progress import Progress
from cardgen.core.scene import Group, Op, Scene, Shape, Stroke
from cardgen.core.shapes.card_shape import BLEED, BleedAndGap, CardSize
from cardgen.core.units import INCH
from cardgen.game.model import Card, Deck
from cardgen.layout.text_boxes import shortened
from cardgen.printing import marks, sheet_labels
from cardgen.printing.packing import CardSlot, SheetArrangement, behind, bounds_of
from cardgen.printing.settings import PrintSettings, mirror_axis
from cardgen.printing.sheet_labels import LabelStrip
from cardgen.printing.tiled_pages import TiledPageComposer
from cardgen.printing.tiling import WASTE, Part, Tiling, tile
from cardgen.proof.drawn_deck import DrawnDeck
from cardgen.render.pdf.document import write_pdf
from cardgen.render.pixels import rasterize
from cardgen.text.typesetter import Typesetter

# Colour is flooded this far round the backs, to hide the 4 mm that a printer may drift.
_FLOOD = 4.5
_EDGE_DPI = 75
_EDGE_SAMPLES = 48
_CHANNEL_TOLERANCE = 3 / 255


class SheetPage(NamedTuple):
    """One page of a sheet. `sides` holds "front", "back", or both on a sheet to fold.

    A page of a tiled piece has just one `part` of it.
    """

    scene: Scene
    sheet: int
    sides: tuple[str, ...]
    cards: Sequence[Card]
    part: Part | None = None


class SheetFile(NamedTuple):
    """The pages of one PDF file of cards. `slots` has the places on each side that it holds.

    Large pieces may be `is_single_sided`, whatever the duplex mode of the others.
    """

    name: str
    deck: Deck
    title: str
    plan: SheetArrangement
    slots: dict[str, tuple[CardSlot, ...]]
    pages: list[SheetPage]
    settings: PrintSettings
    language: str
    is_single_sided: bool = False
    tiling: Tiling | None = None

    @property
    def about(self) -> Message:
        by_sheet = {page.sheet: page.cards for page in self.pages}
        sheets, (side, *other_side) = len(by_sheet), self.slots
        if self.tiling:
            parts = self.tiling.columns * self.tiling.rows
            whole = [page.cards[0] for page in self.pages[::parts] if "front" in page.sides]
            cards = card_counts(self.deck, whole)
            return Message("about-single-sided", cards=cards, sheets=sheets, parts=parts)
        cards = card_counts(self.deck, [card for cards in by_sheet.values() for card in cards])
        if self.is_single_sided:
            return Message("about-single-sided", cards=cards, sheets=sheets, parts=1)
        if other_side:
            folds = bool(self.plan.fold)
            return Message("about-both-sides", cards=cards, sheets=sheets, folds=folds)
        return Message("about-one-side", side=side, cards=cards, sheets=sheets)

    @property
    def page_names(self) -> list[str]:
        """Each page's sheet, and the side or the sides of the cards that it shows."""
        total = max((page.sheet for page in self.pages), default=0)
        return [
            f"Sheet {page.sheet} of {total}, {' and '.join(reversed(page.sides))}"
            for page in self.pages
        ]

    def pdf(self, progress: Progress) -> bytes:
        scenes = [page.scene for page in self.pages]
        return write_pdf(
            scenes, self.title, self.settings.duplex, progress=progress, language=self.language
        )


def card_counts(deck: Deck, cards: Sequence[Card]) -> Message:
    """Say how many of a deck's pieces there are, and how many reference cards."""
    reference = sum(card.reference for card in cards)
    playing = len(cards) - reference
    return Message("card-counts", playing=playing, noun=deck.noun, reference=reference)


def sheet_stem(drawn: DrawnDeck, settings: PrintSettings, prefix: str) -> str:
    return f"{prefix}-{drawn.label}-{settings.for_deck(drawn.deck).paper.name}"


def plan_sheets(
    deck: Deck, size: CardSize, settings: PrintSettings, copies: int
) -> SheetArrangement | Tiling:
    """Put a deck's pieces on its paper, or else tile them. Raise a UsageError if neither works."""
    settings = settings.for_deck(deck)
    try:
        return settings.arrangement(size)
    except UsageError as error:
        # A machine cuts whole pieces only.
        tiling = None if settings.registration_marks else tile(size, settings.paper)
        if tiling is None:
            raise UsageError("deck-unprintable", deck=deck.name, cause=error.message) from None
    if (sheets := copies * len(tiling.parts)) > limits.TILED_SHEETS:
        cause = Message("tiling-too-many-sheets", sheets=sheets, limit=limits.TILED_SHEETS)
        raise UsageError("deck-unprintable", deck=deck.name, cause=cause)
    return tiling


def sheet_files(
    title: str,
    drawn: DrawnDeck,
    cards: Sequence[Card],
    settings: PrintSettings,
    typesetter: Typesetter,
    prefix: str = "cards",
) -> list[SheetFile]:
    """Lay out `cards`, which has an entry for each copy, in files whose names have the `prefix`."""
    settings, stem = settings.for_deck(drawn.deck), sheet_stem(drawn, settings, prefix)
    # An ordinary card keeps even a blank back, so that all the decks print in one way.
    is_single_sided = drawn.size.is_oversized and not any(map(drawn.has_back, cards))
    settings = _single_sided(settings) if is_single_sided else settings
    plan = plan_sheets(drawn.deck, drawn.size, settings, len(cards))
    if isinstance(plan, Tiling):
        return [_tiled_file(f"{stem}.pdf", title, drawn, cards, settings, plan, typesetter)]
    sheets = batches(cards, len(plan.slots))
    composer = _PageComposer(title, drawn, settings, plan, len(sheets), typesetter)

    def file(suffix: str, *page_sides: tuple[str, ...], reverse: bool = False) -> SheetFile:
        pages = [
            composer.page(number, on_sheet, sides)
            for number, on_sheet in enumerate(sheets, 1)
            for sides in page_sides
        ]
        return SheetFile(
            f"{stem}{suffix}.pdf",
            drawn.deck,
            f"{title}: {drawn.caption} cards",
            plan,
            {side: composer.slots[side] for sides in page_sides for side in sides},
            pages[::-1] if reverse else pages,
            settings,
            typesetter.fonts.language,
            is_single_sided,
        )

    match settings.duplex:
        case "manual":
            fronts = file("-fronts", ("front",))
            return [fronts, file("-backs", ("back",), reverse=settings.backs_reversed)]
        case "fold":
            return [file("", ("back", "front"))]
        case "none":
            return [file("", ("front",))]
    return [file("", ("front",), ("back",))]


def _single_sided(settings: PrintSettings) -> PrintSettings:
    return settings._replace(duplex="none", backs_reversed=False)


def _tiled_file(
    name: str,
    title: str,
    drawn: DrawnDeck,
    cards: Sequence[Card],
    settings: PrintSettings,
    tiling: Tiling,
    typesetter: Typesetter,
) -> SheetFile:
    """Give each copy's front sheets of its own, and then its back, unless blank or borrowed.

    Printed behind the front, a back would be crossed by the white margin of every overlap.
    """

    def prints_back(card: Card) -> bool:
        is_own = card.back != drawn.deck.borrowed_back
        return settings.duplex != "none" and is_own and drawn.has_back(card)

    parts = [
        (card, side, part)
        for card in cards
        for side in drawn.sides
        if side == "front" or prints_back(card)
        for part in tiling.parts
    ]
    spacing = BleedAndGap(min(BLEED if settings.bleed is None else settings.bleed, WASTE), 0)
    caption = _caption(title, drawn)
    composer = TiledPageComposer(tiling, spacing.bleed, caption, typesetter)
    pages = []
    for sheet, (card, side, part) in enumerate(parts, 1):
        heading = f"Sheet {sheet} of {len(parts)} · {shortened(card.name, 40)}, {side}"
        scene = composer.page(drawn.sides[side][card], part, sheet, heading)
        pages.append(SheetPage(scene, sheet, (side,), [card], part))
    plan = SheetArrangement(tiling.page, drawn.size, spacing, (CardSlot(tiling.window),))
    return SheetFile(
        name,
        drawn.deck,
        f"{title}: {drawn.caption}",
        plan,
        {side: plan.slots for _, side, _ in parts},
        pages,
        _single_sided(settings),
        typesetter.fonts.language,
        is_single_sided=True,
        tiling=tiling,
    )


def _caption(title: str, drawn: DrawnDeck) -> str:
    return f"{shortened(title, 40)} · {drawn.deck.label(drawn.size, ' · ')}"


class _PageComposer:
    """A maker of pages. What they have in common is made once, so the PDF stores it once."""

    def __init__(
        self,
        title: str,
        drawn: DrawnDeck,
        settings: PrintSettings,
        plan: SheetArrangement,
        sheet_count: int,
        typesetter: Typesetter,
    ) -> None:
        self._title, self._drawn, self._settings, self._plan = title, drawn, settings, plan
        self._sheet_count, self._typesetter = sheet_count, typesetter
        axis = plan.fold or mirror_axis(plan.page, settings.duplex)
        backs = tuple(behind(slot, plan.page, axis) for slot in plan.slots)
        self.slots = {"front": plan.slots, "back": backs}
        self._matrices = {
            side: [slot.matrix(plan.size) for slot in slots] for side, slots in self.slots.items()
        }
        self._cards = cache(self._draw_cards)
        self._clips = cache(lambda side, n: marks.bleed_outlines(plan, self.slots[side][:n]))
        self._edge_color = cache(self._find_edge_color)
        self._guides = cache(self._draw_guides)
        self._strip = cache(self._find_strip)
        self._ruler = cache(lambda strip: sheet_labels.ruler(typesetter, strip))
        advice = f"Print at 100%, {settings.duplex_advice.text()}"
        self._advice = cache(lambda strip: sheet_labels.advice(typesetter, strip, advice))

    def page(self, sheet: int, cards: Sequence[Card], sides: tuple[str, ...]) -> SheetPage:
        art = self._drawn.sides
        ops = [self._cards(side, tuple([art[side][card] for card in cards])) for side in sides]
        if "front" in sides:
            ops.append(self._guides(len(cards)))
        ops += self._label(sheet, sides)
        page = self._plan.page
        matrix = self._settings.correction.matrix(page) if sides == ("back",) else IDENTITY
        scene = Scene(page.width, page.height, (Group(tuple(ops), matrix),))
        return SheetPage(scene, sheet, sides, cards)

    def _draw_cards(self, side: str, arts: tuple[Group, ...]) -> Op:
        slots, clips = self.slots[side][: len(arts)], self._clips(side, len(arts))
        ops: list[Op] = [
            Group((Group((art,), matrix),), clip=clip)
            for art, matrix, clip in zip(arts, self._matrices[side], clips, strict=False)
        ]
        if side == "back" and (color := self._flood_color(arts)):
            # The line covers the pale fringe that viewers draw where a clip ends.
            seams = Shape(sum(clips, ()), None, Stroke(color, min(0.4, self._plan.spacing.bleed)))
            ops = [Shape(rectangle(bounds_of(slots).grown(_FLOOD), _FLOOD), color), *ops, seams]
        return Group(tuple(ops))

    def _flood_color(self, backs: tuple[Group, ...]) -> Color | None:
        """Return the colour to fill the gaps between shaped cards, if all backs' edges share it."""
        plan = self._plan
        if plan.size.shape.fills_box or plan.fold or not 0 < plan.spacing.bleed < BLEED:
            return None
        color = self._edge_color(backs[0])
        return color if color and all(self._edge_color(back) == color for back in backs) else None

    def _find_edge_color(self, art: Group) -> Color | None:
        colors = edge_colors(self._drawn, art)
        channels = zip(*colors, strict=True)
        is_uniform = all(max(values) - min(values) <= _CHANNEL_TOLERANCE for values in channels)
        return colors[0] if is_uniform and colors[0] != WHITE else None

    def _draw_guides(self, count: int) -> Op:
        if self._settings.registration_marks:
            return marks.registration_marks(self._plan.page)
        return marks.cutting_guides(self._plan, self._plan.slots[:count])

    def _find_strip(self, sides: tuple[str, ...]) -> LabelStrip | None:
        page, bleed = self._plan.page, self._plan.spacing.bleed
        cards = bounds_of([slot for side in sides for slot in self.slots[side]])
        if sides == ("back",):
            # A back has a label only where it cannot drift onto a card.
            return sheet_labels.free_strip(page, cards.grown(max(bleed, _FLOOD)), printable=True)
        if self._settings.registration_marks:
            return sheet_labels.strip_between_marks(page)
        beside_bleed = sheet_labels.free_strip(page, cards.grown(bleed), printable=False)
        return beside_bleed or sheet_labels.free_strip(page, cards, printable=False)

    def _label(self, sheet: int, sides: tuple[str, ...]) -> list[Op]:
        strip = self._strip(sides)
        if strip is None:
            return []
        side = f", {sides[0]}" if len(sides) == 1 else ""
        text = f"{_caption(self._title, self._drawn)} · sheet {sheet} of {self._sheet_count}{side}"
        label = sheet_labels.label(self._typesetter, strip, text, self._advice(strip))
        return [self._ruler(strip), label]


def edge_colors(
    drawn: DrawnDeck, side: Group, insets: Sequence[float] = (0.5,), dpi: float = _EDGE_DPI
) -> list[Color]:
    """Render a side and sample its colour all round the cut, so many millimetres inside it."""
    image, size = rasterize([drawn.scene(side)], dpi)[0], drawn.size
    angles = [2 * math.pi * step / _EDGE_SAMPLES for step in range(_EDGE_SAMPLES)]
    points = (size.shape.point_inset(size.trim, at, inset) for inset in insets for at in angles)
    places = ((int(x / INCH * dpi), int(y / INCH * dpi)) for x, y in points)
    pixels = map(image.getpixel, places)
    return [Color(*(part / 255 for part in pixel)) for pixel in pixels if isinstance(pixel, tuple)]
