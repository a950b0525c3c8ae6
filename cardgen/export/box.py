"""The tuck box, with a note on putting it together."""

from cardgen.documents.box import box_pages
from cardgen.export.pack import Pack, Source
from cardgen.geometry import Paper
from cardgen.jobs.build import chosen_cards
from cardgen.problems import wrong_call
from cardgen.render.pdf.document import write_pdf
from cardgen.sheets.tuck_box import SLEEVED, STOCK, inside_for


def box_pack(source: Source, paper: Paper, thickness: float | None, sleeved: bool) -> Pack:
    game, size = source.kit.game, source.deck.size
    cards, thickness = chosen_cards(game), thickness or (SLEEVED if sleeved else STOCK)
    inside = inside_for(size, len(cards), thickness, sleeved)
    with wrong_call():
        pages = box_pages(source.kit, source.deck, cards, inside, paper)
    joint = (
        "each tab inside the other piece's free edge"
        if pages[1:]
        else "the tab inside the far edge"
    )
    note = (
        f"The box is {' x '.join(f'{side:.1f}' for side in inside)} mm inside, for {len(cards):,} "
        f"{'sleeved ' * sleeved}cards of {thickness:g} mm each. Measure your stack first: "
        "--stock gives another thickness.\nPrint it single-sided at 100% on stiff card. Score the "
        f"dashed lines, cut along the solid one, and fold away from the print. Glue {joint}, then "
        "fold in the small flaps and tuck in the base and the lid."
    )
    return Pack(
        [(f"box-{size.name}-{paper.name}.pdf", write_pdf(pages, f"{game.title}: box"))], note
    )
