"""The arguments and options that several commands share."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from cardgen.problems import Fault, UsageError
from cardgen.sheets.duplex import Mode
from cardgen.units import length

if TYPE_CHECKING:
    from cardgen.documents.printing import Printing

Game = Annotated[
    str | None,
    Argument(
        metavar="GAME",
        help="A bundled game, a folder or a game.toml. Default: this folder, else shelldry.",
    ),
]
Sizes = Annotated[
    list[str] | None,
    Option("--size", metavar="SIZE", help="A name, 60x90mm or round:70mm. May be repeated."),
]
Size = Annotated[str | None, Option(metavar="SIZE", help="A name, 60x90mm or round:70mm.")]
Paper = Annotated[
    str | None,
    Option(
        "--paper", metavar="PAPER", help="a4, letter, a3, tabloid or 200x300mm. Default: local."
    ),
]
Out = Annotated[Path | None, Option(metavar="DIR", help="Where to write. Default: output/GAME.")]
Theme = Annotated[str | None, Option(metavar="NAME", help="Other colours and fonts: ink-saver.")]
Art = Annotated[Path | None, Option(metavar="DIR", help="Pictures that replace the game's own.")]
Force = Annotated[bool, Option("--force", help="Go on despite faults, and mark the faulty cards.")]
Replace = Annotated[bool, Option("--replace", help="Write over another game's files.")]
Strict = Annotated[bool, Option("--strict", help="Fail on warnings too.")]
Json = Annotated[bool, Option("--json", help="Print the result as JSON.")]
Bleed = Annotated[str | None, Option(metavar="LENGTH", help="How far art runs past the cut.")]
Gap = Annotated[str | None, Option(metavar="LENGTH", help="Space between cards on a sheet.")]
Printer = Annotated[str | None, Option(metavar="NAME", help="A printer from `cardgen calibrate`.")]
Offset = Annotated[
    str | None,
    Option(metavar="X,Y", help="Move the backs right and down, as in 2mm,-1mm."),
]
Duplex = Annotated[Mode | None, Option(help="How backs meet fronts. Default: long.")]


def measure(option: str, text: str | None, lowest: float = 0, highest: float = 25) -> float | None:
    if text is None:
        return None
    try:
        value = length(text)
    except Fault as fault:
        raise UsageError(f"{option}: {fault}") from None
    if not lowest <= value <= highest:
        raise UsageError(f"{option}: {text} is out of range. Use {lowest:g} to {highest:g} mm.")
    return value


def printing_from(
    paper: str | None,
    duplex: Mode | None,
    bleed: str | None,
    gap: str | None,
    offset: str | None,
    printer: str | None,
) -> "Printing":
    from cardgen.documents.printing import Printing
    from cardgen.game.sizes import chosen_paper

    spacing = measure("--bleed", bleed), measure("--gap", gap, highest=50)
    printing = Printing(chosen_paper(paper), duplex or "long", *spacing)
    if (offset or printer) and duplex in ("fold", "none"):
        raise UsageError(
            f"--duplex {duplex} has no back page to move. Drop --offset and --printer."
        )
    if printer is not None:
        printing = _calibrated(printing, printer, paper is not None, duplex is not None)
    if offset is None:
        return printing
    if offset.count(",") != 1:
        raise UsageError(f'--offset: "{offset}" is not two lengths. Write it like 2mm,-1mm.')
    x, y = (measure("--offset", part, -25) or 0 for part in offset.split(","))
    was = printing.correction
    return printing._replace(correction=was._replace(right=was.right + x, down=was.down + y))


def _calibrated(printing: "Printing", name: str, own_paper: bool, own_duplex: bool) -> "Printing":
    from cardgen.cli.report import tell
    from cardgen.game.sizes import chosen_paper
    from cardgen.jobs.saved_printers import printer_named

    correction, paper, duplex = printer_named(name)
    if own_duplex and printing.duplex != duplex:
        remedy = f"Calibrate it with --duplex {printing.duplex} too, under another name."
        raise UsageError(f'"{name}" was measured with --duplex {duplex}. {remedy}')
    if own_paper and printing.paper.name != paper:
        tell(f'warning: "{name}" was measured on {paper}, and may drift otherwise on this paper.')
    sheet = printing.paper if own_paper else chosen_paper(paper)
    return printing._replace(paper=sheet, duplex=duplex, correction=correction, portrait=True)
