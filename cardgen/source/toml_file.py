"""Read a TOML file, with an origin that can find the line of any value in it."""

import re
import unicodedata
from functools import cache, lru_cache
from typing import Any, NamedTuple

import tomli

from cardgen.core import limits
from cardgen.core.diagnostics import Diagnostic, locate_errors, worded_error
from cardgen.core.origins import KeyPath, Origin
from cardgen.host.folder import File
from cardgen.source.decoding import read_text
from cardgen.source.toml_lines import key_lines, line_of_open_quote

TOO_DEEP = worded_error(f"groups are nested over {limits.NESTING} deep", "Flatten them.")


class TomlFile(NamedTuple):
    data: dict[str, Any]
    origin: Origin
    notes: tuple[Diagnostic, ...]


def read_toml(file: File) -> TomlFile:
    with locate_errors(Origin(file.name)):
        text, notes = read_text(file)
        return TomlFile(*_read(file.name, text), notes)


@lru_cache(maxsize=24)
def _read(name: str, text: str) -> tuple[dict[str, Any], Origin]:
    """The studio reads a game again after each edit, and most of its files are as they were."""
    data, origin = _parsed(text), _origin(name, text)
    _check_depth(data, (), origin)
    return data, origin


def _origin(name: str, text: str) -> Origin:
    lines = cache(lambda: key_lines(text))

    def find_line(path: KeyPath) -> int:
        """A key that is missing gets the line of the table that lacks it."""
        while path and path not in lines():
            path = path[:-1]
        return lines().get(path, 1)

    return Origin(name, find_line=find_line)


def _parsed(text: str) -> dict[str, Any]:
    try:
        return tomli.loads(text + "\n")
    except (ValueError, RecursionError) as error:
        said = str(error)
    found = re.fullmatch(r"(.*) \(at line (\d+), column (\d+)\)", said)
    last_line = text.rstrip().count("\n") + 1
    line = int(found[2]) if found else line_of_open_quote(text) or last_line
    met = text.split("\n")[line - 1][int(found[3]) - 1 :] if found and line <= last_line else ""
    cause, remedy = _pasted_mark(met) or _in_plain_words(found[1] if found else said)
    raise worded_error(f"this is not valid TOML: {cause}", remedy, line)


def _pasted_mark(met: str) -> tuple[str, str] | None:
    """Name what a web page or a word processor has put where the reading stopped."""
    if met.startswith("```"):
        return "it has the ``` of a Markdown code block", "Delete those lines."
    if re.match(r"[^\S\0-\x7f]|[\u200b-\u200f\u2060\ufeff]", met):
        name = unicodedata.name(met[0], "space").lower()
        return f"it has an invisible {name}", "Type the line again, with plain spaces."
    return None


def _in_plain_words(said: str) -> tuple[str, str]:
    if re.search(r"character '\\n'|Unterminated string|Expected \"'", said):
        return "a text has no closing quote", "End it with the quote that it starts with."
    if "Unescaped" in said or "hex value" in said:
        return said, "A backslash starts an escape. Write a path with / or in 'single quotes'."
    if "Invalid value" in said:
        return (
            said,
            'Put text and lengths in straight quotes, as in "9pt". Write true in lower case.',
        )
    return said, "Look for a missing quote or bracket, or a key given twice."


def _check_depth(value: Any, path: KeyPath, file: Origin) -> None:
    if len(path) > 2 * limits.NESTING:
        raise TOO_DEEP.about(file.at_subkey(*path))
    if isinstance(value, dict | list):
        for step, inner in value.items() if isinstance(value, dict) else enumerate(value):
            _check_depth(inner, (*path, step), file)
