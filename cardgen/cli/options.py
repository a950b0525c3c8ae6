"""The arguments and options that several commands share."""

from typing import Annotated, Any, Literal

from typer import Argument, Option

from cardgen.host.interface import HostPath
from cardgen.host.local import THIS_COMPUTER
from cardgen.printing.settings import DuplexMode


def path(metavar: str, help: str) -> Any:
    return Option(parser=THIS_COMPUTER.path, metavar=metavar, help=help)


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
Decks = Annotated[
    list[str] | None, Option("--deck", metavar="NAME", help="Just this deck. May be repeated.")
]
Language = Annotated[str | None, Option(metavar="CODE", help="An edition in this language: de.")]
Paper = Annotated[
    str | None,
    Option(
        "--paper", metavar="PAPER", help="a4, letter, a3 and so on, or 200x300mm. Default: local."
    ),
]
Out = Annotated[HostPath | None, path("DIR", "Where to write. Default: output/GAME.")]
Theme = Annotated[
    str | None, Option(metavar="NAME", help="Another look, as `list` shows: light or ink-saver.")
]
Art = Annotated[HostPath | None, path("DIR", "Pictures that replace the game's own.")]
Force = Annotated[bool, Option("--force", help="Go on despite faults, and mark the faulty cards.")]
Replace = Annotated[bool, Option("--replace", help="Write over files that are in the way.")]
Strict = Annotated[bool, Option("--strict", help="Fail on warnings too.")]
Json = Annotated[bool, Option("--json", help="Print the result as JSON.")]
Bleed = Annotated[str | None, Option(metavar="LENGTH", help="How far art runs past the cut.")]
Gap = Annotated[str | None, Option(metavar="LENGTH", help="Space between cards on a sheet.")]
Printer = Annotated[str | None, Option(metavar="NAME", help="A printer from `cardgen calibrate`.")]
Offset = Annotated[
    str | None, Option(metavar="X,Y", help="Move the backs right and down, as in 2mm,-1mm.")
]
Duplex = Annotated[DuplexMode | None, Option(help="How backs meet fronts. Default: long.")]
BackOrder = Annotated[
    Literal["same", "reversed"] | None,
    Option(help="Of the backs' pages, with --duplex manual. Default: same."),
]
