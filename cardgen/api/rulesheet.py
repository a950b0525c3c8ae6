"""Make the rulesheet alone: as pages, a web page, a leaflet or a booklet."""

from collections.abc import Sequence
from typing import NamedTuple

from cardgen.api.check import preflight, report_or_raise
from cardgen.api.load import load_decks
from cardgen.api.options import paper_or_default
from cardgen.api.output_description import destination_for, game_output
from cardgen.api.requests import GameRequest, Listener, OutputRequest
from cardgen.core.messages import Message
from cardgen.host.output_folder import OutputFile, PendingOutput
from cardgen.host.output_record import OutputCoverage
from cardgen.printing.box.dieline import enclosing_size, fitting_a_box
from cardgen.rulesheet.leaflet import leaflet_pages, refuse_overlong_rules
from cardgen.rulesheet.pages import booklet_pages, rulesheet_pages


class RulesheetResult(NamedTuple):
    """The rulesheet's one file, and the steps to print and fold it."""

    output: PendingOutput
    steps: Sequence[Message]


def build_rulesheet(
    request: GameRequest,
    format: str,
    paper_name: str | None,
    output: OutputRequest,
    listener: Listener,
) -> RulesheetResult:
    paper, chosen = paper_or_default(request.host, paper_name), load_decks(request)
    game, render_options = chosen.game, chosen.render_options(most_sizes=1)
    listener.report(chosen.notes)
    box_size = enclosing_size(fitting_a_box([sizes[0] for sizes in chosen.sizes.values()]))
    if format == "leaflet":
        refuse_overlong_rules(game, paper, box_size)
    checked = preflight(
        game, render_options, listener.progress, with_rulesheet=True, cache=request.cache
    )
    report_or_raise(checked.diagnostics, output, listener)
    rulesheet, proof = checked.require_rulesheet(), checked.proof
    steps: Sequence[Message] = ()
    if format == "html":
        from cardgen.rulesheet.html import rulesheet_html

        name, data = "rulesheet.html", rulesheet_html(rulesheet, proof)
    else:
        if format == "leaflet":
            pdf = leaflet_pages(rulesheet, paper, box_size, proof)
        elif format == "booklet":
            pdf = booklet_pages(rulesheet, paper, proof)
        else:
            pdf = rulesheet_pages(rulesheet, paper, proof)
        report_or_raise(pdf.diagnostics, output, listener)
        name, data, steps = pdf.file_name, pdf.pdf(), pdf.steps
    usual_box_size, extent = (
        enclosing_size(fitting_a_box([deck.sizes[0] for deck in game.decks])),
        OutputCoverage(),
    )
    if format == "leaflet" and not box_size.is_cut_like(usual_box_size):
        extent = OutputCoverage(box_size=box_size.name)
        name = name if output.folder else f"leaflet-{box_size.name}-{paper.name}.pdf"
    file = OutputFile(name, data, is_rules=True, extent=extent)
    return RulesheetResult(game_output(checked, destination_for(game, output), [file]), steps)
