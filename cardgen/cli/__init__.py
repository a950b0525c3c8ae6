"""The commands. Each parses, calls and reports, and imports the heavy parts only when it runs."""

import atexit
import gc
import io
import signal
import sys

from cardgen.cli.report import report, tell
from cardgen.core.diagnostics import Diagnostic, GameError, InputError, UsageError
from cardgen.core.origins import Origin
from cardgen.host import signals as interrupts


def main(arguments: list[str] | None = None) -> None:
    # A build makes many small objects and almost no cycles, and none needs collecting at exit.
    # With `arguments`, the process is a caller's, and may go on to run many.
    gc.set_threshold(3_000_000 if arguments is None else 200_000, 20, 20)
    atexit.register(gc.freeze)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        with interrupts.handle_signals():
            from cardgen.cli.app import app

            app(arguments, prog_name="cardgen")
    except KeyboardInterrupt:
        if arguments is None:  # The process is ours, and a second Ctrl-C would spoil its exit.
            signal.signal(signal.SIGINT, signal.SIG_IGN)
        sys.exit(130)
    except UsageError as error:
        tell(f"error: {error}")
        sys.exit(2)
    except (GameError, InputError) as error:
        report(
            [error.as_diagnostic()]
            if isinstance(error, InputError)
            else error.diagnostics + error.notes
        )
        sys.exit(1)
    except MemoryError:
        tell("error: the memory ran out. Close other programs, or use smaller pictures or --dpi.")
        sys.exit(1)
    except OSError as error:
        from cardgen.host.safe_write import is_disk_full

        origin = Origin(str(error.filename)) if error.filename else None
        unusable = Diagnostic.error("file-unusable", origin, reason=error.strerror)
        report([Diagnostic.error("disk-full", origin) if is_disk_full(error) else unusable])
        # Python would try to write the rest again as it exits, and complain.
        sys.stdout = io.StringIO()
        sys.exit(1)
