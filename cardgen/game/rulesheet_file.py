"""Find and read a game's Markdown. Its faults stop only the rulesheet, so are kept apart."""

import posixpath

from cardgen.core.diagnostics import InputError, locate_errors, worded_at
from cardgen.core.origins import Origin
from cardgen.game.model import Language, RulesheetSource
from cardgen.host.folder import find
from cardgen.host.interface import HostPath
from cardgen.source.decoding import read_text

USUAL_FILE = "rules.md"


def markdown_in(
    root: HostPath, usual: str | None, language: Language, own: str | None
) -> tuple[RulesheetSource | None, bool]:
    """And whether it is a translation. `usual` and `own` are the files that the game file names."""
    if not language.is_translation:
        return _read(root, own or usual), False
    if own := own or _translated_file(root, usual, language.code):
        return _read(root, own), True
    return _as_fallback(_read(root, usual), language.code), False


def text_of(markdown: RulesheetSource | None) -> str:
    return markdown.text if markdown else ""


def _read(root: HostPath, name: str | None) -> RulesheetSource | None:
    if not name and not (root / USUAL_FILE).is_file():
        return None
    try:
        file = find(root, name or USUAL_FILE)
        with locate_errors(Origin(file.name)):
            return RulesheetSource(file, *read_text(file))
    except InputError as fault:
        return RulesheetSource(None, "", (fault.as_diagnostic(Origin(USUAL_FILE)),))


def _translated_file(root: HostPath, name: str | None, code: str) -> str | None:
    """Give a name such as rules.de.md, if there is such a file, even one that cannot be read."""
    translated = _with_code(name or USUAL_FILE, code)
    try:
        return find(root, translated).name
    except InputError:
        return translated if (root / translated).exists(follow_links=False) else None


def _as_fallback(markdown: RulesheetSource | None, code: str) -> RulesheetSource | None:
    if not (markdown and markdown.file):
        return markdown
    name = markdown.file.name
    remedy = f"Translate it as {_with_code(name, code)}."
    note = worded_at(Origin(name), "note", "the rules print untranslated", remedy)
    return markdown._replace(diagnostics=(*markdown.diagnostics, note))


def _with_code(name: str, code: str) -> str:
    stem, ending = posixpath.splitext(name)
    return f"{stem}.{code}{ending}"
