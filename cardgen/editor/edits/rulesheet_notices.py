"""Point to the lines of the rules that an edit leaves in need of mending."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from cardgen.core.diagnostics import Diagnostic
from cardgen.core.messages import Message
from cardgen.core.origins import Origin
from cardgen.editor.edits.pending_edit import PendingEdit
from cardgen.editor.loaded.translations import rulesheets


class FoundLines(NamedTuple):
    """Lines of one rulesheet. Its `label` and `language` are blank if the game has no other."""

    file: str
    lines: list[int]
    label: str
    language: str

    def notices(self, notice: Diagnostic) -> Iterator[Diagnostic]:
        """Put a notice at each line, with the language that the page must show to reach it."""
        arguments = dict(notice.message.arguments)
        message = Message(notice.code, **arguments, rules_language=self.language)
        return (Diagnostic.of(notice.severity, message, Origin(self.file, n)) for n in self.lines)


def find_lines(edit: PendingEdit, lines_in: Callable[[str], list[int]]) -> Iterator[FoundLines]:
    """Search the rules in each language."""
    found = rulesheets(edit.view)
    for file, (language, text) in found.items():
        label = file if len(found) > 1 else ""
        yield FoundLines(file, lines_in(text), label, language or ("original" if label else ""))


def lines_where(is_found: Callable[[str], object]) -> Callable[[str], list[int]]:
    return lambda text: [n for n, line in enumerate(text.split("\n"), 1) if is_found(line)]
