"""Find and read a game's Markdown. Its faults stop only the rulesheet, so are kept apart."""

import os
import posixpath
from pathlib import Path

from cardgen.game.model import Language, Markdown
from cardgen.origins import Origin
from cardgen.problems import Fault, blaming, problem_at
from cardgen.source.folder import find

USUAL_FILE = "rules.md"


def markdown_in(
    root: Path, usual: str | None, language: Language, own: str | None
) -> tuple[Markdown | None, bool]:
    """And whether it is a translation. `usual` and `own` are the files that the game file names."""
    if not language.is_translation:
        return _read(root, own or usual), False
    if own := own or _translated_file(root, usual, language.code):
        return _read(root, own), True
    return _as_fallback(_read(root, usual), language.code), False


def text_of(markdown: Markdown | None) -> str:
    return markdown.text if markdown else ""


def _read(root: Path, name: str | None) -> Markdown | None:
    if not name and not (root / USUAL_FILE).is_file():
        return None
    try:
        file = find(root, name or USUAL_FILE)
        with blaming(Origin(file.name)):
            return Markdown(file, *file.text())
    except Fault as fault:
        return Markdown(None, "", (fault.as_problem(Origin(USUAL_FILE)),))


def _translated_file(root: Path, name: str | None, code: str) -> str | None:
    """Give a name such as rules.de.md, if there is such a file, even one that cannot be read."""
    translated = _with_code(name or USUAL_FILE, code)
    try:
        return find(root, translated).name
    except Fault:
        return translated if os.path.lexists(root / translated) else None


def _as_fallback(markdown: Markdown | None, code: str) -> Markdown | None:
    if not (markdown and markdown.file):
        return markdown
    name = markdown.file.name
    remedy = f"Translate it as {_with_code(name, code)}."
    note = problem_at(Origin(name), "note", "the rules print untranslated", remedy)
    return markdown._replace(problems=(*markdown.problems, note))


def _with_code(name: str, code: str) -> str:
    stem, ending = posixpath.splitext(name)
    return f"{stem}.{code}{ending}"
