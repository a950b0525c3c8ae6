"""The commands. Each parses, calls and reports, and imports the heavy parts only when it runs."""

import atexit
import gc
import io
import os
import signal
import sys
from contextlib import suppress

import typer

from cardgen.cli import (
    build,
    calibrate,
    check,
    export,
    listing,
    new,
    odds,
    preview,
    rules,
    showdown,
)
from cardgen.cli.report import report, tell
from cardgen.problems import Fault, GameError, UsageError

app = typer.Typer(
    help="Turn a game folder into print-ready cards and rulesheets. Start with: cardgen build",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
for command in (
    build.build,
    rules.rules,
    odds.odds,
    showdown.showdown,
    new.new,
    check.check,
    preview.preview,
    export.export,
    calibrate.calibrate,
):
    app.command()(command)
app.command("list")(listing.list_all)


def main(arguments: list[str] | None = None) -> None:
    # A build makes many small objects and almost no cycles, and none needs collecting at exit.
    gc.set_threshold(200_000, 20, 20)
    atexit.register(gc.freeze)
    # Looking for pydantic's plugins would read every installed package's metadata.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")
    with suppress(ValueError):  # Only a main thread may ask to clean up when it is told to stop.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        app(arguments, prog_name="cardgen")
    except UsageError as error:
        tell(f"error: {error}")
        sys.exit(2)
    except (GameError, Fault) as error:
        report(error.problems if isinstance(error, GameError) else [error.at(None)])
        sys.exit(1)
