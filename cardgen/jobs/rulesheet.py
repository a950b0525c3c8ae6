"""Write the rulesheet alone."""

from pathlib import Path
from typing import NamedTuple

from cardgen.card_shapes.card_shape import CardSize
from cardgen.geometry import Paper
from cardgen.jobs.load import load_decks
from cardgen.jobs.output.destination import destination_for
from cardgen.jobs.output.guarded_write import deliver
from cardgen.jobs.preflight import Preflight, approve, preflight
from cardgen.jobs.requests import GameChoice, Listener, OutputChoice
from cardgen.jobs.typed_options import chosen_paper
from cardgen.rulesheet.booklet import booklet
from cardgen.rulesheet.leaflet import leaflet
from cardgen.rulesheet.leaflet_refusal import refuse_far_too_long
from cardgen.rulesheet.pages import rulesheet_pages
from cardgen.sheets.tuck_box import room_for


class WrittenRules(NamedTuple):
    """`steps` say how to print and fold it."""

    path: Path
    steps: list[str]


def write_rulesheet(
    choice: GameChoice, format: str, paper: str | None, output: OutputChoice, listener: Listener
) -> WrittenRules:
    page, chosen = chosen_paper(paper), load_decks(choice)
    game, demands = chosen.game, chosen.demands(most_sizes=1)
    listener.report(chosen.notes)
    room = room_for([(asked.sizes or deck.sizes)[0] for deck, asked in demands.items()])
    if format == "leaflet":
        refuse_far_too_long(game, page, room)
    checked = preflight(
        game, demands, listener.progress, with_rulesheet=True, earlier=choice.pictures
    )
    approve(checked, output, listener)
    name, data, steps = _document(checked, format, page, room)
    approve(checked.of_pages(), output, listener)
    usual_room, extent = room_for([deck.sizes[0] for deck in game.decks]), ""
    if format == "leaflet" and not room.is_cut_like(usual_room):
        extent = f"a box of {room.name} cards"
        name = name if output.folder else f"leaflet-{room.name}-{page.name}.pdf"
    to = destination_for(game, output, listener)
    deliver(checked, [(name, data)], to, listener, extents={name: extent})
    return WrittenRules(to.folder / name, steps)


def _document(
    checked: Preflight, format: str, paper: Paper, room: CardSize
) -> tuple[str, bytes, list[str]]:
    sheet, proof = checked.needed_rulesheet(), checked.proof
    if format == "html":
        from cardgen.rulesheet.html import rulesheet_html

        return "rulesheet.html", rulesheet_html(sheet, proof.materials), []
    if format == "pdf":
        pages = rulesheet_pages(sheet, paper, proof.materials)
        return pages.file_name, pages.pdf(), []
    folded = (
        leaflet(sheet, paper, room, proof.materials, proof.game.origin)
        if format == "leaflet"
        else booklet(sheet, paper, proof.materials)
    )
    return folded.file_name, folded.pdf(), folded.steps
