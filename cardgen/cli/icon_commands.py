"""The command for icons: search them, copy one into a game, and list, add or remove packs."""

from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from cardgen.cli import options
from cardgen.cli.report import report, say, say_table
from cardgen.core.diagnostics import Diagnostic, UsageError
from cardgen.core.phrases import plural
from cardgen.host.interface import HostPath
from cardgen.host.local import THIS_COMPUTER

if TYPE_CHECKING:
    from cardgen.icons.library import AddedPack, IconLibrary

_MOST_SHOWN = 40


def icons(
    words: Annotated[
        list[str] | None,
        Argument(metavar="[WORDS]", help="What to look for. With none, the packs are listed."),
    ] = None,
    pack: Annotated[
        str | None, Option(metavar="NAME", help="Search only this pack, or give --add its name.")
    ] = None,
    into: Annotated[
        str | None, Option(metavar="GAME", help="Copy the icon of this name into a game.")
    ] = None,
    add: Annotated[
        HostPath | None, options.path("PATH", "Add a ZIP or folder of SVGs, or Iconify JSON.")
    ] = None,
    credit: Annotated[
        str | None, Option(metavar="TEXT", help="With --add: the credit to print for its icons.")
    ] = None,
    remove: Annotated[str | None, Option(metavar="NAME", help="Remove a pack.")] = None,
) -> None:
    """Search the icons, and add or remove packs of them for all your games."""
    from cardgen.icons.library import IconLibrary

    library, query = IconLibrary(THIS_COMPUTER), " ".join(words or ())
    jobs = sum(map(bool, (query, add, remove)))
    if jobs > 1 or (credit and not add) or (into and not query) or (pack and remove):
        raise UsageError("icons-conflicting-options")
    if add:
        _say_added(library.add_pack(add, pack or "", credit or ""))
    elif remove:
        library.remove_pack(remove)
        say(f'Removed the icon pack "{remove}". Games keep the icons that they have from it.')
    elif into:
        from cardgen.icons.copying import copy_into_game

        name, path = copy_into_game(THIS_COMPUTER, f"{pack}:{query}" if pack else query, into)
        say(f'Wrote {path}, and named it "{name}" in [art].')
    elif query or pack:
        _say_matches(library, query, pack)
    else:
        rows = [(p.name, plural(p.count, "icon"), p.credit or "no credit") for p in library.packs()]
        say_table(rows, "<><")
    report([Diagnostic.of("warning", problem, None) for problem in library.problems()])


def _say_added(added: "AddedPack") -> None:
    done, *warnings = added.messages()
    say(f"{done.sentences()}.")
    if added.pack.credit:
        say(f"Its credit: {added.pack.credit}")
    report([Diagnostic.of("warning", warning, None) for warning in warnings])


def _say_matches(library: "IconLibrary", query: str, pack: str | None) -> None:
    found = library.search(query, pack)
    say("\n".join(icon.id for icon in found[:_MOST_SHOWN]) or f'No icon matches "{query}".')
    if len(found) > _MOST_SHOWN:
        say(f"and {len(found) - _MOST_SHOWN:,} more")
