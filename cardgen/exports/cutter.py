"""Export cut paths, and the sheets that they fit, for Cricut, Silhouette and other cutters."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain

from PIL import Image as Pillow

from cardgen.core.batches import batches
from cardgen.core.colors import BLACK, WHITE
from cardgen.core.diagnostics import InputError, UsageError
from cardgen.core.geometry import Box, Paper, rectangle
from cardgen.core.messages import Message
from cardgen.core.progress import Progress
from cardgen.core.scene import Group, Op, Scene, Shape
from cardgen.core.shapes.card_shape import BleedAndGap, CardSize
from cardgen.core.units import INCH
from cardgen.exports.target import ExportPack, PerDeckTarget
from cardgen.game.model import Card, Deck, all_copies
from cardgen.host.workers import Workers
from cardgen.printing import marks
from cardgen.printing.card_sheets import SheetFile, sheet_files, sheet_stem
from cardgen.printing.packing import CardSlot, SheetArrangement, arrange, bounds_of, in_portrait
from cardgen.printing.settings import PrintSettings
from cardgen.proof.drawn_deck import DrawnDeck
from cardgen.proof.game_proof import Proof, RenderOptions
from cardgen.render.dxf import write_dxf
from cardgen.render.pixels import png_bytes, rasterize

_CRICUT_PAPERS = "a4", "letter"
# The largest picture that Print Then Cut takes, on either paper.
_CRICUT_AREA = 6.75 * INCH, 9.25 * INCH
# Cricut's program draws its own bleed into the gaps.
_CRICUT_SPACING = BleedAndGap(0, 3)
_CRICUT_DPI = 300

_Files = Iterator[tuple[str, bytes]]


@dataclass(frozen=True)
class CutterTarget(PerDeckTarget):
    """Three sets of files: for any cutter, for a Cricut and for a Silhouette."""

    settings: PrintSettings

    def for_deck(self, deck: Deck) -> "CutterTarget":
        return CutterTarget(self.settings.for_deck(deck))

    def render_options(self, sizes: Sequence[CardSize]) -> RenderOptions:
        self.settings.arrangement(sizes[0])  # A machine cannot cut a piece that needs tiling.
        return RenderOptions(sizes[:1], self.settings.bleed or 0)

    def deck_pack(self, drawn: DrawnDeck, proof: Proof, progress: Progress) -> ExportPack:
        cards, target = all_copies(drawn.deck.printed), self.for_deck(drawn.deck)
        packs = [
            target._for_any_cutter(drawn, cards, proof, progress),
            target._for_cricut(drawn, cards, proof, progress),
            target._for_silhouette(drawn, cards, proof, progress),
        ]
        steps = [step for pack in packs for step in pack.steps]
        return ExportPack(chain(*(pack.files for pack in packs)), steps)

    def _for_any_cutter(
        self, drawn: DrawnDeck, cards: Sequence[Card], proof: Proof, progress: Progress
    ) -> ExportPack:
        title, typesetter = proof.game.title, proof.resources.typesetter
        sheets = sheet_files(title, drawn, cards, self.settings, typesetter)
        stem, page = sheet_stem(drawn, self.settings, "cut"), sheets[0].plan.page
        steps = [
            Message("step-cutter-print", files=[file.name for file in sheets]),
            Message("step-cutter-frame", width=page.width, height=page.height),
        ]
        return ExportPack(_sheets_and_cut_files(sheets, stem, len(cards), progress), steps)

    def _for_cricut(
        self, drawn: DrawnDeck, cards: Sequence[Card], proof: Proof, progress: Progress
    ) -> ExportPack:
        """Make pictures for Print Then Cut, which prints and registers a sheet by itself."""
        if not (plan := _cricut_arrangement(drawn.size, self.settings.paper)):
            return ExportPack((), [Message("step-cricut-no-room")])
        area = bounds_of(plan.slots)
        files = chain(
            _cut_files("cricut-cut", area, plan.size, plan.slots),
            _cricut_pictures(drawn, plan, cards, progress, proof.game.host.workers),
        )
        return ExportPack(
            files, [Message("step-cricut", width=area.width, inches=area.width / INCH)]
        )

    def _for_silhouette(
        self, drawn: DrawnDeck, cards: Sequence[Card], proof: Proof, progress: Progress
    ) -> ExportPack:
        title, typesetter = proof.game.title, proof.resources.typesetter
        settings = self.settings._replace(registration_marks=True)
        if settings.duplex == "fold":
            return ExportPack((), [Message("step-silhouette-no-folding")])
        try:
            sheets = sheet_files(title, drawn, cards, settings, typesetter, "silhouette")
        except UsageError:
            return ExportPack((), [Message("step-silhouette-no-room")])
        step = Message(
            "step-silhouette",
            files=[file.name for file in sheets],
            paper=settings.paper.title,
            arm=marks.REGISTRATION_ARM,
            thickness=marks.REGISTRATION_THICKNESS,
            inset=marks.REGISTRATION_INSET,
            square=marks.REGISTRATION_SQUARE,
        )
        stem = sheet_stem(drawn, settings, "silhouette-cut")
        return ExportPack(_sheets_and_cut_files(sheets, stem, len(cards), progress), [step])


def _sheets_and_cut_files(
    sheets: Sequence[SheetFile], stem: str, card_count: int, progress: Progress
) -> _Files:
    plan = sheets[0].plan
    yield from ((file.name, file.pdf(progress)) for file in sheets)
    yield from _cut_files(stem, plan.page.box, plan.size, plan.slots)
    if on_last_sheet := card_count % len(plan.slots):
        yield from _cut_files(f"{stem}-last", plan.page.box, plan.size, plan.slots[:on_last_sheet])


def _cut_files(stem: str, frame: Box, size: CardSize, slots: Sequence[CardSlot]) -> _Files:
    """Yield the cards' outlines, inside a frame that shows the scale, as SVG and as DXF."""
    from cardgen.render.svg import new_drawing, path_data, svg_bytes

    drawing = new_drawing(frame.width, frame.height)
    pen = {"fill": "none", "stroke_width": 0.1}
    drawing.add(drawing.path(path_data(rectangle(frame)), id="frame", stroke="blue", **pen))
    cuts = drawing.add(drawing.g(id="cut", stroke="red", **pen))
    for slot in slots:
        cuts.add(drawing.path(path_data(slot.outline(size))))
    yield f"{stem}.svg", svg_bytes(drawing)
    yield f"{stem}.dxf", write_dxf(frame, [slot.box for slot in slots], size.shape)


def _cricut_arrangement(size: CardSize, paper: Paper) -> SheetArrangement | None:
    """Fill Cricut's printable area, measuring from the corner of the cards, not of the page."""
    if paper.name not in _CRICUT_PAPERS:
        return None
    try:
        plan = in_portrait(arrange(size, paper, _CRICUT_SPACING, areas=[_CRICUT_AREA]))
    except InputError:
        return None
    bounds = bounds_of(plan.slots)
    slots = (CardSlot(box.shifted(-bounds.x, -bounds.y), angle) for box, angle in plan.slots)
    return plan._replace(slots=tuple(slots))


def _cricut_pictures(
    drawn: DrawnDeck,
    plan: SheetArrangement,
    cards: Sequence[Card],
    progress: Progress,
    workers: Workers,
) -> _Files:
    """Yield a PNG of each side of each sheet, transparent between the cards."""
    area, size = bounds_of(plan.slots), plan.size

    def render(ops: Sequence[Op]) -> Pillow.Image:
        return rasterize([Scene(area.width, area.height, tuple(ops))], _CRICUT_DPI)[0]

    # Most sheets of backs are the same picture.
    @lru_cache(maxsize=8)
    def picture(sides: tuple[Group, ...]) -> bytes:
        pairs = list(zip(sides, plan.slots, strict=False))
        image = render([Group((side,), slot.matrix(size), size.outline(1)) for side, slot in pairs])
        opaque = Shape(sum((slot.outline(size) for _, slot in pairs), ()), WHITE)
        image.putalpha(render([Shape(rectangle(area.grown(1)), BLACK), opaque]).convert("L"))
        return png_bytes(image, _CRICUT_DPI)

    sheets = {
        f"cricut-sheet-{number}-{side}s.png": tuple(art[card] for card in on_sheet)
        for number, on_sheet in enumerate(batches(cards, len(plan.slots)), 1)
        for side, art in drawn.sides.items()
    }
    pngs = progress(workers.map(picture, sheets.values()), "Exporting", len(sheets))
    return zip(sheets, pngs, strict=True)
