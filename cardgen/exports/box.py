"""The tuck box, with a note on putting it together."""

from dataclasses import dataclass
from pathlib import Path

from cardgen.documents.box import BoxWording, box_pages
from cardgen.exports.target import Pack, Target
from cardgen.game.model import count_of
from cardgen.geometry import Paper
from cardgen.problems import as_usage_error
from cardgen.progress import Progress
from cardgen.proof.draw_and_check import Proof
from cardgen.render.pdf.document import write_pdf
from cardgen.sheets.tuck_box import SLEEVED, STOCK, Inside, inside_for, pieces_on


@dataclass(frozen=True)
class TuckBox(Target):
    """`stock` is the thickness of one card."""

    paper: Paper
    stock: float | None = None
    sleeves: bool = False

    def pack(self, proof: Proof, folder: Path, progress: Progress) -> Pack:
        (drawn,), game, materials = proof.drawn, proof.game, proof.materials
        cards = count_of(drawn.deck.printed)
        thickness = self.stock or (SLEEVED if self.sleeves else STOCK)
        inside = inside_for(drawn.size, cards, thickness, self.sleeves)
        with as_usage_error():
            page, pieces = pieces_on(inside, self.paper)
        wording = BoxWording(game.title, game.subtitle)
        pages = box_pages(wording, drawn, page, pieces, materials.palette, materials.typesetter)
        file = (
            f"box-{drawn.size.name}-{self.paper.name}.pdf",
            write_pdf(pages, f"{game.title}: box"),
        )
        holds = f"{cards:,} {'sleeved ' * self.sleeves}cards of {thickness:g} mm each"
        return Pack([file], _note(inside, holds, len(pieces)))


def _note(inside: Inside, holds: str, pieces: int) -> str:
    joint = (
        "each tab inside the other piece's free edge"
        if pieces > 1
        else "the tab inside the far edge"
    )
    return (
        f"The box is {' x '.join(f'{side:.1f}' for side in inside)} mm inside, for {holds}. "
        "Measure your stack first: --stock gives another thickness.\n"
        "Print it single-sided at 100% on stiff card. Score the dashed lines, cut along the solid "
        f"one, and fold away from the print. Glue {joint}, then fold in the small flaps and tuck "
        "in the base and the lid."
    )
