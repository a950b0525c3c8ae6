"""Write the rulesheet alone."""

from typing import NamedTuple

from cardgen.api.load import load_decks
from cardgen.api.options import chosen_paper
from cardgen.api.output.destination import destination_for
from cardgen.api.output.guarded_write import deliver
from cardgen.api.preflight import Preflight, approve, preflight
from cardgen.api.requests import GameRequest, Listener, OutputRequest
from cardgen.core.geometry import Paper
from cardgen.core.shapes.card_shape import CardSize
from cardgen.host.interface import HostPath
from cardgen.printing.box.pattern import room_for
from cardgen.rulesheet.booklet import booklet
from cardgen.rulesheet.leaflet import leaflet
from cardgen.rulesheet.leaflet_refusal import refuse_far_too_long
from cardgen.rulesheet.pages import rulesheet_pages


class RulesheetResult(NamedTuple):
    """`steps` say how to print and fold it."""

    path: HostPath
    steps: list[str]


def write_rulesheet(
    choice: GameRequest, format: str, paper: str | None, output: OutputRequest, listener: Listener
) -> RulesheetResult:
    page, chosen = chosen_paper(choice.host, paper), load_decks(choice)
    game, render_options = chosen.game, chosen.render_options(most_sizes=1)
    listener.report(chosen.notes)
    room = room_for([(asked.sizes or deck.sizes)[0] for deck, asked in render_options.items()])
    if format == "leaflet":
        refuse_far_too_long(game, page, room)
    checked = preflight(
        game, render_options, listener.progress, with_rulesheet=True, earlier=choice.pictures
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
    return RulesheetResult(to.folder / name, steps)


def _document(
    checked: Preflight, format: str, paper: Paper, room: CardSize
) -> tuple[str, bytes, list[str]]:
    sheet, proof = checked.needed_rulesheet(), checked.proof
    if format == "html":
        from cardgen.rulesheet.html import rulesheet_html

        return "rulesheet.html", rulesheet_html(sheet, proof.resources), []
    if format == "pdf":
        pages = rulesheet_pages(sheet, paper, proof.resources)
        return pages.file_name, pages.pdf(), []
    folded = (
        leaflet(sheet, paper, room, proof.resources, proof.game.origin)
        if format == "leaflet"
        else booklet(sheet, paper, proof.resources)
    )
    return folded.file_name, folded.pdf(), folded.steps
