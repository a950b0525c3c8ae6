"""The commands. Each parses, calls and reports, and imports the heavy parts only when it runs."""

import atexit
import gc
import io
import signal
import sys

from cardgen.cli.report import report, say_error
from cardgen.core.diagnostics import Diagnostic, GameError, InputError, UsageError
from cardgen.core.origins import Origin
from cardgen.host.safe_write import is_disk_full
from cardgen.host.signals import handle_signals

_SERVERS = {"studio", "preview"}


def main(arguments: list[str] | None = None) -> None:
    """Run a command, and exit with its status. `arguments` are given by a caller in Python."""
    if arguments is None and _SERVERS.isdisjoint(sys.argv[1:2]):
        _collect_garbage_rarely()
    elif arguments is None:
        # A collection stops every thread. Each edit makes a new game and frees the old one, so
        # above the size of a game, this is reached only as real garbage piles up.
        gc.set_threshold(250_000)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        with handle_signals():
            # It is imported in here, so that even an early Ctrl-C shows no traceback.
            from cardgen.cli.app import app

            app(arguments, prog_name="cardgen")
    except KeyboardInterrupt:
        if arguments is None:  # The process is ours, and a second Ctrl-C would spoil its exit.
            signal.signal(signal.SIGINT, signal.SIG_IGN)
        sys.exit(130)
    except UsageError as error:
        say_error(f"error: {error}")
        sys.exit(2)
    except GameError as error:
        report(error.diagnostics)
        sys.exit(1)
    except InputError as error:
        report([error.as_diagnostic()])
        sys.exit(1)
    except MemoryError:
        report([Diagnostic.error("out-of-memory")])
        sys.exit(1)
    except OSError as error:
        origin = Origin(str(error.filename)) if error.filename else None
        unusable = Diagnostic.error("file-unusable", origin, reason=error.strerror or error)
        report([Diagnostic.error("disk-full", origin) if is_disk_full(error) else unusable])
        # Python would try to write the rest again as it exits, and complain.
        sys.stdout = io.StringIO()
        sys.exit(1)


def _collect_garbage_rarely() -> None:
    """Tune the collector for a process that runs one command. A server would keep growing.

    A build makes many small objects and almost no cycles, and none needs collecting at exit.
    This saves a third to a half of its CPU time, for about 12 MiB.
    """
    gc.set_threshold(3_000_000, 20, 20)
    atexit.register(gc.freeze)
