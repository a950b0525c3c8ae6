"""Tours of the studio's screens. Each module's `tour(page, visit)` yields a name at every stop.

`visit(game, **place)` opens a copy of a bundled game, or the Path of a folder, at a place.
"""

import contextlib
import importlib
import pkgutil
from pathlib import Path

from conftest import run
from driving import serving

TOURS = [module.name for module in pkgutil.iter_modules(__path__)]


def stops_of(name, page):
    """Take a tour, and yield the name of each stop once it has loaded."""
    with contextlib.ExitStack() as servers:

        def visit(game, **place):
            folder = game if isinstance(game, Path) else Path(f"{name}-{game}")
            if not folder.exists():
                run("new", str(folder), "--from", game)
            page.goto(servers.enter_context(serving("studio", folder)).at(**place))
            page.wait_for_selector("[role=tablist]")
            return folder

        for stop in importlib.import_module(f"tours.{name}").tour(page, visit):
            page.wait_for_selector(".empty[aria-busy=true]", state="detached")
            yield stop
        page.goto("about:blank")
