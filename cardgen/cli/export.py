"""`cardgen export`."""

from typing import Annotated

from typer import Argument, Option

from cardgen.api.requests import GameRequest, OutputRequest
from cardgen.cli import options
from cardgen.cli.report import LISTENER, say
from cardgen.core import limits
from cardgen.core.phrases import plural
from cardgen.host.interface import HostPath
from cardgen.host.local import THIS_COMPUTER


def export(
    target: Annotated[
        str, Argument(help="png, svg, pdf, tts, cutter, box, or a shop: see `list`.")
    ],
    game: options.Game = None,
    size: options.Size = None,
    out: options.Out = None,
    bleed: options.Bleed = None,
    dpi: Annotated[
        int | None, Option(min=limits.LEAST_DPI, max=limits.MOST_DPI, help="png: default 300.")
    ] = None,
    paper: options.Paper = None,
    gap: options.Gap = None,
    duplex: options.Duplex = None,
    back_order: options.BackOrder = None,
    offset: options.Offset = None,
    printer: options.Printer = None,
    icc: Annotated[
        HostPath | None,
        Option(parser=THIS_COMPUTER.path, metavar="FILE", help="PDF/X: the shop's profile."),
    ] = None,
    url: Annotated[
        str | None, Option(metavar="URL", help="tts: where the pictures will be.")
    ] = None,
    stock: Annotated[str | None, Option(metavar="LENGTH", help="box: a card's thickness.")] = None,
    sleeves: Annotated[bool, Option("--sleeves", help="box: for sleeved cards.")] = False,
    art: options.Art = None,
    theme: options.Theme = None,
    deck: options.Decks = None,
    language: options.Language = None,
    force: options.Force = False,
    replace: options.Replace = False,
    strict: options.Strict = False,
) -> None:
    """Make a pack for a print shop, a cutter or a virtual table, or a box."""
    from cardgen.api.export import export

    typed = {"bleed": bleed, "dpi": dpi, "paper": paper, "gap": gap, "duplex": duplex, "icc": icc}
    typed |= {
        "back_order": back_order,
        "offset": offset,
        "printer": printer,
        "url": url,
        "stock": stock,
        "sleeves": sleeves or None,
    }
    given = {option: value for option, value in typed.items() if value is not None}
    choice = GameRequest(THIS_COMPUTER, game, theme, art, size or (), deck or (), language)
    output = OutputRequest(out, replace, force, strict)
    folder, files, _, _ = export(target, given, choice, output, LISTENER)
    say(f"Wrote {plural(len(files), 'file')} to {folder}. {target}-notes.txt explains them.")
