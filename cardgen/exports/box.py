"""One tuck box for all the decks, with a note on putting it together."""

from dataclasses import dataclass
from pathlib import Path

from cardgen.documents.box import BoxWording, box_pages
from cardgen.documents.card_sheets import what_cards
from cardgen.exports.target import Pack, Target
from cardgen.game.model import copies_of
from cardgen.geometry import Paper
from cardgen.problems import as_usage_error
from cardgen.progress import Progress
from cardgen.proof.draw_and_check import Proof
from cardgen.render.pdf.document import write_pdf
from cardgen.sheets.tuck_box import SLEEVED, STOCK, Inside, inside_for, pieces_on, room_for


@dataclass(frozen=True)
class TuckBox(Target):
    """`stock` is the thickness of one card."""

    paper: Paper
    stock: float | None = None
    sleeves: bool = False

    def pack(self, proof: Proof, folder: Path, progress: Progress) -> Pack:
        game, materials = proof.game, proof.materials
        cards = copies_of(card for drawn in proof.drawn for card in drawn.deck.printed)
        cover = max(proof.drawn, key=lambda drawn: drawn.size.width * drawn.size.height)
        room = room_for([drawn.size for drawn in proof.drawn])
        thickness = self.stock or (SLEEVED if self.sleeves else STOCK)
        inside = inside_for(room, len(cards), thickness, self.sleeves)
        with as_usage_error():
            page, pieces = pieces_on(inside, self.paper)
        wording = BoxWording(game.title, game.subtitle, what_cards(cards, materials.wording))
        pages = box_pages(wording, cover, page, pieces, materials)
        stem = f"box-{cover.label}" if len(proof.drawn) == 1 else "box"
        file = f"{stem}-{self.paper.name}.pdf", write_pdf(pages, f"{game.title}: box")
        holds = f"{len(cards):,} {'sleeved ' * self.sleeves}cards of {thickness:g} mm each"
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
