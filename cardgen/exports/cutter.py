"""Cut paths for a cutting machine, with the sheets that they fit."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from cardgen.card_shapes.card_shape import CardSize
from cardgen.documents.card_sheets import sheet_files
from cardgen.documents.print_settings import Printing
from cardgen.exports.cricut import cricut_note, cricut_pictures, cricut_plan
from cardgen.exports.target import DeckByDeck, Pack
from cardgen.game.model import copies_of
from cardgen.geometry import Box, rectangle
from cardgen.progress import Progress
from cardgen.proof.draw_and_check import Demands, Proof
from cardgen.proof.drawn_deck import DrawnDeck
from cardgen.render.dxf import write_dxf
from cardgen.sheets.packing import Slot, block_of

_NOTE = (
    "Print {sheets} at 100%. The cut files lie on its front pages, measured from the corner of the "
    "paper; those named 'last' are for a part-filled last sheet.\nThe frame is the whole page, "
    "{page.width:g} x {page.height:g} mm. Check that your program shows that size, line it up "
    "with the paper, and leave it uncut."
)


@dataclass(frozen=True)
class Cutter(DeckByDeck):
    printing: Printing

    def demands(self, sizes: Sequence[CardSize]) -> Demands:
        return Demands(sizes[:1], self.printing.bleed or 0)

    def deck_pack(self, drawn: DrawnDeck, proof: Proof, progress: Progress) -> Pack:
        typesetter = proof.materials.typesetter
        cards = copies_of(drawn.deck.printed)
        sheets = sheet_files(proof.game.title, drawn, cards, self.printing, typesetter)
        plan, for_cricut = sheets[0].plan, cricut_plan(drawn.size, self.printing.paper)

        def files() -> Iterator[tuple[str, bytes]]:
            yield from ((file.name, file.pdf(progress)) for file in sheets)
            stem = f"cut-{drawn.label}-{self.printing.paper.name}"
            yield from _paths(stem, plan.page.box, plan.size, plan.slots)
            if left := len(cards) % len(plan.slots):
                yield from _paths(f"{stem}-last", plan.page.box, plan.size, plan.slots[:left])
            if for_cricut:
                yield from _paths(
                    "cricut-cut", block_of(for_cricut.slots), plan.size, for_cricut.slots
                )
                yield from cricut_pictures(drawn, for_cricut, cards, progress)

        note = _NOTE.format(sheets=" and ".join(file.name for file in sheets), page=plan.page)
        return Pack(files(), f"{note}\n{cricut_note(for_cricut)}")


def _paths(
    stem: str, frame: Box, size: CardSize, slots: Sequence[Slot]
) -> Iterator[tuple[str, bytes]]:
    from cardgen.render.svg import new_drawing, path_data, svg_bytes

    drawing = new_drawing(frame.width, frame.height)
    pen = {"fill": "none", "stroke_width": 0.1}
    drawing.add(drawing.path(path_data(rectangle(frame)), id="frame", stroke="blue", **pen))
    cuts = drawing.add(drawing.g(id="cut", stroke="red", **pen))
    for slot in slots:
        cuts.add(drawing.path(path_data(slot.outline(size))))
    yield f"{stem}.svg", svg_bytes(drawing)
    yield f"{stem}.dxf", write_dxf(frame, [slot.box for slot in slots], size.shape)
