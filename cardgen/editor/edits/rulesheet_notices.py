"""Point to the lines of the rules that an edit leaves in need of mending."""

from collections.abc import Callable, Iterator

from cardgen.core.diagnostics import Diagnostic, Severity
from cardgen.core.messages import Message
from cardgen.core.origins import Origin
from cardgen.editor.edits.pending_edit import PendingEdit
from cardgen.editor.loaded.translations import rulesheets


def notices_of_lines(
    edit: PendingEdit,
    lines_in: Callable[[str], list[int]],
    code: str,
    severity: Severity = "warning",
    **arguments: object,
) -> Iterator[Diagnostic]:
    """Yield a notice at each line that `lines_in` finds in each language's rules.

    Those of one file have one message, so they are shown as one. It names the file only if there
    are several, and its `rules_language` is the one that the page must show to reach the lines.
    """
    found = rulesheets(edit.view)
    for file, (language, text) in found.items():
        lines, label = lines_in(text), file if len(found) > 1 else ""
        shown_in = language or ("original" if label else "")
        message = Message(code, file=label, lines=lines, rules_language=shown_in, **arguments)
        yield from (Diagnostic.of(severity, message, Origin(file, line)) for line in lines)


def lines_where(is_found: Callable[[str], object]) -> Callable[[str], list[int]]:
    return lambda text: [n for n, line in enumerate(text.split("\n"), 1) if is_found(line)]
