"""What the user sees: results on standard output; diagnostics and progress on standard error."""

import json
import re
import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, TypeVar

from cardgen.api.requests import Listener
from cardgen.core.diagnostics import Diagnostic, summarise

T = TypeVar("T")
# A game's text must not be able to steer the terminal.
_CONTROL = re.compile("[\0-\t\x0b-\x1f\x7f-\x9f]")
_SECONDS_BEFORE_BAR = 0.4


def say(text: str = "") -> None:
    print(_CONTROL.sub(" ", text), flush=True)


def say_json(value: Any) -> None:
    print(json.dumps(value, indent=1), flush=True)


def say_table(rows: Sequence[Sequence[str]], aligns: str) -> None:
    """Print rows in columns. `aligns` has "<" or ">" for each."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = zip(row, aligns, widths, strict=True)
        say("  ".join(f"{cell:{align}{width}}" for cell, align, width in cells).rstrip())


def say_error(text: str) -> None:
    print(_CONTROL.sub(" ", text), file=sys.stderr, flush=True)


def report(diagnostics: Sequence[Diagnostic]) -> None:
    for line in summarise(diagnostics):
        say_error(line)


def progress(items: Iterable[T], label: str, total: int) -> Iterable[T]:
    return _with_bar(iter(items), label, total) if sys.stderr.isatty() else items


def _with_bar(items: Iterator[T], label: str, total: int) -> Iterator[T]:
    """Show a bar once the work proves slow, so that quick work does not pay for loading one."""
    deadline, done = time.monotonic() + _SECONDS_BEFORE_BAR, 0
    for item in items:
        yield item
        done += 1
        if time.monotonic() > deadline and done < total:
            break
    else:
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as bar:
        yield from bar.track(items, total, completed=done, description=label)


LISTENER = Listener(progress, report)
