"""The sheets of cards, as pages and as PDF files."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from cardgen.core.batches import batches
from cardgen.core.colors import WHITE, Color
from cardgen.core.geometry import IDENTITY, Outline, rectangle
from cardgen.core.phrases import plural
from cardgen.core.progress import Progress
from cardgen.core.scene import Group, Op, Scene, Shape, Stroke
from cardgen.core.shapes.card_shape import BLEED
from cardgen.game.model import Card
from cardgen.game.wording import Wording
from cardgen.layout.text_boxes import shortened
from cardgen.printing import marks, sheet_labels
from cardgen.printing import marks as registration
from cardgen.printing.duplex import behind, mirror_axis
from cardgen.printing.guide_lines import cut_lines, dashed_lines, registration_marks
from cardgen.printing.packing import Arrangement, Slot, block_of
from cardgen.printing.settings import PrintSettings
from cardgen.proof.drawn_deck import DrawnDeck
from cardgen.render.pdf.document import write_pdf
from cardgen.text.typesetter import Typesetter

# Enough ground round the backs to hide the 4 mm that a printer may drift.
_FLOOD = 4.5


class SheetPage(NamedTuple):
    """`sides` is "front", "back", or both on a sheet to fold."""

    scene: Scene
    sheet: int
    sides: tuple[str, ...]
    cards: Sequence[Card]


class SheetFile(NamedTuple):
    name: str
    deck: str
    title: str
    plan: Arrangement
    slots: dict[str, tuple[Slot, ...]]
    pages: list[SheetPage]
    printing: PrintSettings
    language: str

    @property
    def about(self) -> str:
        sheets = {page.sheet: page.cards for page in self.pages}
        cards = what_cards([card for cards in sheets.values() for card in cards])
        if len(self.slots) == 1:
            return f"the {next(iter(self.slots))}s of {cards}, on {plural(len(sheets), 'sheet')}"
        if self.plan.fold:
            return f"{cards}, on {plural(len(sheets), 'sheet')} to fold"
        return f"{cards}, on {plural(len(sheets), 'double-sided sheet')}"

    def pdf(self, progress: Progress) -> bytes:
        scenes = [page.scene for page in self.pages]
        return write_pdf(
            scenes, self.title, self.printing.duplex, progress=progress, language=self.language
        )


def what_cards(cards: Sequence[Card], wording: Wording | None = None) -> str:
    extra, say = sum(card.reference for card in cards), wording or Wording()
    counts = {"cards": len(cards) - extra, "reference_cards": extra}
    first, *second = (say(key, count=count) for key, count in counts.items() if count)
    return say("both", first=first, second=second[0]) if second else first


def sheet_stem(drawn: DrawnDeck, printing: PrintSettings, kind: str) -> str:
    return f"{kind}-{drawn.label}-{printing.paper.name}"


def sheet_files(
    title: str,
    drawn: DrawnDeck,
    cards: Sequence[Card],
    printing: PrintSettings,
    typesetter: Typesetter,
    kind: str = "cards",
) -> list[SheetFile]:
    """`cards` has one entry for each copy. The files' names start with `kind`."""
    plan = printing.arrangement(drawn.size)
    sheets = batches(cards, len(plan.slots))
    composer = _PageComposer(title, drawn, printing, plan, len(sheets), typesetter)
    stem, what = sheet_stem(drawn, printing, kind), drawn.caption

    def file(suffix: str, *pages: tuple[str, ...]) -> SheetFile:
        made = [composer.page(n, on, sides) for n, on in enumerate(sheets, 1) for sides in pages]
        if suffix == "-backs" and printing.backs_reversed:
            made.reverse()
        slots = {side: composer.slots[side] for sides in pages for side in sides}
        return SheetFile(
            f"{stem}{suffix}.pdf",
            drawn.deck.name,
            f"{title}: {what} cards",
            plan,
            slots,
            made,
            printing,
            typesetter.fonts.language,
        )

    if printing.duplex == "manual":
        return [file("-fronts", ("front",)), file("-backs", ("back",))]
    if printing.duplex == "fold":
        return [file("", ("back", "front"))]
    return [file("", ("front",)) if printing.duplex == "none" else file("", ("front",), ("back",))]


class _PageComposer:
    """Makes pages, sharing whatever is the same from sheet to sheet."""

    def __init__(
        self,
        title: str,
        drawn: DrawnDeck,
        printing: PrintSettings,
        plan: Arrangement,
        sheets: int,
        typesetter: Typesetter,
    ):
        self._title, self._drawn, self._printing, self._plan = title, drawn, printing, plan
        self._sheets, self._typesetter = sheets, typesetter
        axis = plan.fold or mirror_axis(plan.page, printing.duplex)
        backs = tuple(behind(slot, plan.page, axis) for slot in plan.slots)
        self.slots = {"front": plan.slots, "back": backs}
        self._matrices = {
            side: [slot.matrix(plan.size) for slot in slots] for side, slots in self.slots.items()
        }
        self._block, self._guides = cache(self._new_block), cache(self._new_guides)
        self._clips, self._edge = cache(self._new_clips), cache(self._new_edge)
        self._strip = cache(self._new_strip)
        self._ruler = cache(lambda strip: sheet_labels.ruler(typesetter, strip))
        how = f"Print at 100%, {printing.sides}"
        self._advice = cache(lambda strip: sheet_labels.advice(typesetter, strip, how))

    def page(self, sheet: int, cards: Sequence[Card], sides: tuple[str, ...]) -> SheetPage:
        art = self._drawn.sides
        ops = [self._block(side, tuple([art[side][card] for card in cards])) for side in sides]
        if "front" in sides:
            ops.append(self._guides(len(cards)))
        ops += self._label(sheet, sides)
        page = self._plan.page
        matrix = self._printing.correction.matrix(page) if sides == ("back",) else IDENTITY
        return SheetPage(
            Scene(page.width, page.height, (Group(tuple(ops), matrix),)), sheet, sides, cards
        )

    def _new_clips(self, side: str, count: int) -> list[Outline]:
        return marks.bleed_outlines(self._plan, self.slots[side][:count])

    def _new_block(self, side: str, arts: tuple[Group, ...]) -> Op:
        slots, clips = self.slots[side][: len(arts)], self._clips(side, len(arts))
        ops: list[Op] = [
            Group((Group((art,), matrix),), clip=clip)
            for art, matrix, clip in zip(arts, self._matrices[side], clips, strict=False)
        ]
        if side == "back" and (ground := self._ground(arts)):
            # The line covers the pale fringe that viewers draw where a clip ends.
            seams = Shape(sum(clips, ()), None, Stroke(ground, min(0.4, self._plan.spacing.bleed)))
            ops = [Shape(rectangle(block_of(slots).grown(_FLOOD), _FLOOD), ground), *ops, seams]
        return Group(tuple(ops))

    @property
    def _floods(self) -> bool:
        bleed = self._plan.spacing.bleed
        return not self._plan.size.shape.fills_box and 0 < bleed < BLEED and not self._plan.fold

    def _ground(self, arts: tuple[Group, ...]) -> Color | None:
        """The colour to fill the gaps with, if every back has it all round its edge."""
        first = self._edge(arts[0]) if self._floods else None
        return first if first and all(self._edge(art) == first for art in arts) else None

    def _new_edge(self, art: Group) -> Color | None:
        from cardgen.printing.guide_lines import are_alike, edge_colors

        colors = edge_colors(self._drawn, art)
        return colors[0] if are_alike(colors) and colors[0] != WHITE else None

    def _new_guides(self, count: int) -> Op:
        plan, slots = self._plan, self._plan.slots[:count]
        if self._printing.registration_marks:
            return registration_marks(plan.page)
        fold = [dashed_lines(marks.fold_line(plan), 0.2, 3)] if plan.fold else []
        if plan.size.shape.fills_box:
            return Group((cut_lines(marks.cut_marks(plan, slots)), *fold))
        edges = sum((plan.size.shape.outline(slot.box) for slot in slots), ())
        return Group((dashed_lines(edges), *fold))

    def _new_strip(self, sides: tuple[str, ...]) -> marks.LabelStrip | None:
        """A back has a label only where it cannot drift onto a card."""
        page, bleed = self._plan.page, self._plan.spacing.bleed
        block = block_of(tuple(slot for side in sides for slot in self.slots[side]))
        if sides == ("back",):
            return marks.free_strip(page, block.grown(max(bleed, _FLOOD)), printable=True)
        if self._printing.registration_marks:
            return registration.label_strip(page)
        beside_bleed = marks.free_strip(page, block.grown(bleed), printable=False)
        return beside_bleed or marks.free_strip(page, block, printable=False)

    def _label(self, sheet: int, sides: tuple[str, ...]) -> list[Op]:
        strip = self._strip(sides)
        if strip is None:
            return []
        what = f"{shortened(self._title, 40)} · {self._drawn.deck.label(self._plan.size, ' · ')}"
        which = f"sheet {sheet} of {self._sheets}" + (f", {sides[0]}" if len(sides) == 1 else "")
        label = sheet_labels.label(
            self._typesetter, strip, f"{what} · {which}", self._advice(strip)
        )
        return [self._ruler(strip), label]
