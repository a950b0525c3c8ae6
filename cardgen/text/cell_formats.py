"""Give spans the formats that their words have in a workbook's cell."""

from itertools import groupby
from operator import itemgetter

from cardgen.source.tables.runs import Run, Runs
from cardgen.text.markup import Span


def in_format(span: Span, run: Run) -> Span:
    """Add a run's format to the span's own."""
    return span._replace(
        bold=span.bold or run.bold,
        italic=span.italic or run.italic,
        struck=span.struck or run.struck,
        underlined=span.underlined or run.underlined,
        script="sup" if run.raised else "sub" if run.lowered else span.script,
    )


class CellFormats:
    """Follows a cell's runs while its markup is read, since a mark may end in another run."""

    def __init__(self, runs: Runs) -> None:
        self._left = ((char, run) for run in runs for char in run.text)
        self._is_plain = all(run == Run(run.text) for run in runs)

    def next(self, span: Span) -> list[Span]:
        """Cut the cell's next span where its format changes. Marks before it are passed over."""
        if self._is_plain:
            return [span]
        chars = [(char, self._run_of(char)) for char in span.text]
        if span.icon:
            return [in_format(span, chars[0][1])]
        return [
            in_format(span._replace(text="".join(char for char, _ in alike)), run)
            for run, alike in groupby(chars, itemgetter(1))
        ]

    def _run_of(self, char: str) -> Run:
        # The Markdown parser turns every line end into a line feed.
        wanted = ("\r", "\n") if char == "\n" else (char,)
        return next((run for typed, run in self._left if typed in wanted), Run(""))
