"""Write the rulesheet alone."""

from typing import NamedTuple

from cardgen.api.load import load_decks
from cardgen.api.options import chosen_paper
from cardgen.api.output.destination import destination_for
from cardgen.api.output.guarded_write import deliver
from cardgen.api.preflight import Preflight, approve, preflight
from cardgen.api.requests import GameRequest, Listener, OutputRequest
from cardgen.core.geometry import Paper
from cardgen.core.messages import Message
from cardgen.core.shapes.card_shape import CardSize
from cardgen.host.interface import HostPath
from cardgen.printing.box.pattern import room_for
from cardgen.rulesheet.leaflet import leaflet, refuse_far_too_long
from cardgen.rulesheet.pages import RulesheetPdf, booklet, rulesheet_pages


class RulesheetResult(NamedTuple):
    """`steps` say how to print and fold it."""

    path: HostPath
    steps: list[Message]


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
    if format == "html":
        from cardgen.rulesheet.html import rulesheet_html

        name, data = "rulesheet.html", rulesheet_html(checked.needed_rulesheet(), checked.proof)
        steps = []
    else:
        pdf = _pdf(checked, format, page, room)
        approve(checked._replace(diagnostics=pdf.diagnostics), output, listener)
        name, data, steps = pdf.file_name, pdf.pdf(), list(pdf.steps)
    usual_room, extent = room_for([deck.sizes[0] for deck in game.decks]), ""
    if format == "leaflet" and not room.is_cut_like(usual_room):
        extent = f"a box of {room.name} cards"
        name = name if output.folder else f"leaflet-{room.name}-{page.name}.pdf"
    to = destination_for(game, output, listener)
    deliver(checked, [(name, data)], to, listener, extents={name: extent})
    return RulesheetResult(to.folder / name, steps)


def _pdf(checked: Preflight, format: str, paper: Paper, room: CardSize) -> RulesheetPdf:
    sheet, proof = checked.needed_rulesheet(), checked.proof
    if format == "leaflet":
        return leaflet(sheet, paper, room, proof)
    return (booklet if format == "booklet" else rulesheet_pages)(sheet, paper, proof)
