"""Cut paths for a cutting machine, with the sheets that they fit."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

from cardgen.core.diagnostics import UsageError
from cardgen.core.geometry import Box, rectangle
from cardgen.core.progress import Progress
from cardgen.core.shapes.card_shape import CardSize
from cardgen.exports.cricut import cricut_note, cricut_pictures, cricut_plan
from cardgen.exports.target import DeckByDeck, Pack
from cardgen.game.model import Card, copies_of
from cardgen.host.workers import Workers
from cardgen.printing import marks as registration
from cardgen.printing.card_sheets import SheetFile, sheet_files, sheet_stem
from cardgen.printing.packing import Slot, block_of
from cardgen.printing.settings import PrintSettings
from cardgen.proof.drawn_deck import DrawnDeck
from cardgen.proof.proof import Proof, RenderOptions
from cardgen.render.dxf import write_dxf

Files = Iterator[tuple[str, bytes]]

_NOTE = (
    "Print {sheets} at 100%. The cut files lie on its front pages, measured from the corner of the "
    "paper; those named 'last' are for a part-filled last sheet.\nThe frame is the whole page, "
    "{page.width:g} x {page.height:g} mm. Check that your program shows that size, line it up "
    "with the paper, and leave it uncut."
)
_SILHOUETTE_NOTE = (
    "For a Silhouette, print {sheets} at 100% instead, and open silhouette-cut in Silhouette "
    "Studio on a portrait {paper} page. Turn on its registration marks of Type 1, with the length "
    f"{registration.ARM} mm, the thickness {registration.THICKNESS} mm, and every inset "
    f"{registration.INSET} mm. Load each sheet front side up, with the {registration.SQUARE} mm "
    "square at the top left. Do not print from that program."
)


@dataclass(frozen=True)
class Cutter(DeckByDeck):
    printing: PrintSettings

    def render_options(self, sizes: Sequence[CardSize]) -> RenderOptions:
        return RenderOptions(sizes[:1], self.printing.bleed or 0)

    def deck_pack(self, drawn: DrawnDeck, proof: Proof, progress: Progress) -> Pack:
        cards = copies_of(drawn.deck.printed)
        packs = [
            self._for_any_cutter(drawn, cards, proof, progress),
            self._for_cricut(drawn, cards, progress, proof.game.host.workers),
            self._for_silhouette(drawn, cards, proof, progress),
        ]
        return Pack(chain(*(pack.files for pack in packs)), "\n".join(pack.note for pack in packs))

    def _for_any_cutter(
        self, drawn: DrawnDeck, cards: Sequence[Card], proof: Proof, progress: Progress
    ) -> Pack:
        title, typesetter = proof.game.title, proof.resources.typesetter
        sheets = sheet_files(title, drawn, cards, self.printing, typesetter)
        files = _with_paths(sheets, sheet_stem(drawn, self.printing, "cut"), len(cards), progress)
        return Pack(files, _NOTE.format(sheets=_names(sheets), page=sheets[0].plan.page))

    def _for_cricut(
        self, drawn: DrawnDeck, cards: Sequence[Card], progress: Progress, workers: Workers
    ) -> Pack:
        if not (plan := cricut_plan(drawn.size, self.printing.paper)):
            return Pack(
                (), "There are no Cricut sheets: they need A4 or Letter, and a card that fits."
            )
        paths = _paths("cricut-cut", block_of(plan.slots), plan.size, plan.slots)
        return Pack(
            chain(paths, cricut_pictures(drawn, plan, cards, progress, workers)), cricut_note(plan)
        )

    def _for_silhouette(
        self, drawn: DrawnDeck, cards: Sequence[Card], proof: Proof, progress: Progress
    ) -> Pack:
        title, typesetter = proof.game.title, proof.resources.typesetter
        printing = self.printing._replace(registration_marks=True)
        if printing.duplex == "fold":
            return Pack((), "There are no Silhouette sheets: folding one would hide its marks.")
        try:
            sheets = sheet_files(title, drawn, cards, printing, typesetter, "silhouette")
        except UsageError:
            return Pack((), "There are no Silhouette sheets: no card fits between the marks.")
        stem = sheet_stem(drawn, printing, "silhouette-cut")
        note = _SILHOUETTE_NOTE.format(sheets=_names(sheets), paper=printing.paper.title)
        return Pack(_with_paths(sheets, stem, len(cards), progress), note)


def _names(sheets: Sequence[SheetFile]) -> str:
    return " and ".join(file.name for file in sheets)


def _with_paths(sheets: Sequence[SheetFile], stem: str, cards: int, progress: Progress) -> Files:
    plan = sheets[0].plan
    yield from ((file.name, file.pdf(progress)) for file in sheets)
    yield from _paths(stem, plan.page.box, plan.size, plan.slots)
    if left := cards % len(plan.slots):
        yield from _paths(f"{stem}-last", plan.page.box, plan.size, plan.slots[:left])


def _paths(stem: str, frame: Box, size: CardSize, slots: Sequence[Slot]) -> Files:
    from cardgen.render.svg import new_drawing, path_data, svg_bytes

    drawing = new_drawing(frame.width, frame.height)
    pen = {"fill": "none", "stroke_width": 0.1}
    drawing.add(drawing.path(path_data(rectangle(frame)), id="frame", stroke="blue", **pen))
    cuts = drawing.add(drawing.g(id="cut", stroke="red", **pen))
    for slot in slots:
        cuts.add(drawing.path(path_data(slot.outline(size))))
    yield f"{stem}.svg", svg_bytes(drawing)
    yield f"{stem}.dxf", write_dxf(frame, [slot.box for slot in slots], size.shape)
