"""`cardgen rules`."""

from typing import Annotated, Literal

from typer import Option

from cardgen.cli import options
from cardgen.cli.report import progress, report, say


def rules(
    game: options.Game = None,
    format: Annotated[Literal["pdf", "html"], Option(help="HTML is one file, for phones.")] = "pdf",
    paper: options.Paper = None,
    size: options.Size = None,
    out: options.Out = None,
    art: options.Art = None,
    theme: options.Theme = None,
    force: options.Force = False,
    replace: options.Replace = False,
) -> None:
    """Write the rulesheet alone."""
    from cardgen.game.load import load
    from cardgen.game.sizes import chosen_paper, chosen_sizes
    from cardgen.jobs.output.delivery import deliver, destination_for
    from cardgen.layout.materials import Kit
    from cardgen.proof.proof import make_proof

    page, sizes, loaded = chosen_paper(paper), chosen_sizes(size or ()), load(game, theme, art)
    proof = make_proof(Kit(loaded), sizes or loaded.sizes[:1], progress=progress)
    report(proof.approve(force).problems)
    if format == "html":
        from cardgen.rulesheet.html import rulesheet_html

        file = "rulesheet.html", rulesheet_html(proof.kit, proof.needed_rulesheet())
    else:
        from cardgen.rulesheet.pages import rulesheet_pdf

        file = rulesheet_pdf(proof.kit, proof.needed_rulesheet(), page)[:2]
    to = destination_for(loaded, out, replace)
    report(to.notes)
    (path,), notes = deliver(proof.kit, [file], to)
    report(notes)
    say(f"Wrote {path}")
