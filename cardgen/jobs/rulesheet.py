"""Write the rulesheet alone."""

from pathlib import Path

from cardgen.jobs.load import load_decks
from cardgen.jobs.output.destination import destination_for
from cardgen.jobs.output.guarded_write import deliver
from cardgen.jobs.preflight import approve, preflight
from cardgen.jobs.requests import GameChoice, Listener, OutputChoice
from cardgen.jobs.typed_options import chosen_paper
from cardgen.rulesheet.pages import rulesheet_pages


def write_rulesheet(
    choice: GameChoice, format: str, paper: str | None, output: OutputChoice, listener: Listener
) -> Path:
    page, chosen = chosen_paper(paper), load_decks(choice)
    game, demands = chosen.game, chosen.demands(most_sizes=1)
    listener.report(chosen.notes)
    checked = preflight(game, demands, listener.progress, with_rulesheet=True)
    approve(checked, output, listener)
    sheet, materials = checked.needed_rulesheet(), checked.proof.materials
    if format == "html":
        from cardgen.rulesheet.html import rulesheet_html

        name, data = "rulesheet.html", rulesheet_html(sheet, materials)
    else:
        pages = rulesheet_pages(sheet, page, materials)
        name, data = pages.file_name, pages.pdf()
    (path,) = deliver(checked, [(name, data)], destination_for(game, output, listener), listener)
    return path
