"""Read a TOML file, with an origin that can find the line of any value in it."""

import re
import unicodedata
from functools import cache, lru_cache
from typing import Any, NamedTuple

import tomli

from cardgen.core import limits
from cardgen.core.diagnostics import Diagnostic, InputError, locate_errors
from cardgen.core.origins import KeyPath, Origin
from cardgen.host.confined_files import ConfinedFile
from cardgen.source.decoding import decode
from cardgen.source.toml_lines import key_lines, line_of_open_quote

TOO_DEEP = InputError("groups-too-deep", limit=limits.NESTING)


class TomlFile(NamedTuple):
    data: dict[str, Any]
    origin: Origin
    notes: tuple[Diagnostic, ...]


def read_toml(file: ConfinedFile) -> TomlFile:
    with locate_errors(Origin(file.name)):
        return _parse(file.name, file.read(limits.TEXT_FILE_BYTES))


# The studio reads a game again after each edit, when most of its files are as they were.
# Unchanged origins also let all that was made from them be reused.
@lru_cache(maxsize=24)
def _parse(name: str, stored: bytes) -> TomlFile:
    text, notes = decode(stored, name)
    try:
        data = tomli.loads(text + "\n")
    except (ValueError, RecursionError) as error:
        raise _syntax_error(text, error) from None
    origin = _origin(name, text)
    _check_depth(data, (), origin)
    return TomlFile(data, origin, notes)


def _origin(name: str, text: str) -> Origin:
    lines = cache(lambda: key_lines(text))

    def find_line(path: KeyPath) -> int:
        """Return a key's line or, if it is missing, that of the table which lacks it."""
        while path and path not in lines():
            path = path[:-1]
        return lines().get(path, 1)

    return Origin(name, find_line=find_line)


def _syntax_error(text: str, error: Exception) -> InputError:
    if isinstance(error, tomli.TOMLDecodeError) and error.pos < len(error.doc):
        explained = _pasted_mark_error(error.doc[error.pos :]) or _explain(error.msg)
        return explained.on_line(error.lineno)
    return _explain(str(error)).on_line(line_of_open_quote(text) or text.rstrip().count("\n") + 1)


def _pasted_mark_error(unread: str) -> InputError | None:
    """Name what a web page or a word processor has put where the reading stopped."""
    if unread.startswith("```"):
        return InputError("toml-code-fence")
    if re.match(r"[^\S\0-\x7f]|[\u200b-\u200f\u2060\ufeff]", unread):
        name = unicodedata.name(unread[0], "space").lower()
        return InputError("toml-invisible-character", name=name)
    return None


def _explain(reason: str) -> InputError:
    """Choose a remedy by tomli's own words, since its errors have no codes."""
    if re.search(r"character '\\n'|Unterminated string|Expected \"'", reason):
        return InputError("toml-unclosed-quote")
    if "Unescaped" in reason or "hex value" in reason:
        return InputError("toml-bad-escape", reason=reason)
    if "Invalid value" in reason:
        return InputError("toml-bad-value", reason=reason)
    return InputError("toml-invalid", reason=reason)


def _check_depth(value: Any, path: KeyPath, file: Origin) -> None:
    if len(path) > 2 * limits.NESTING:
        raise TOO_DEEP.about(file.at_subkey(*path))
    if isinstance(value, dict | list):
        for step, inner in value.items() if isinstance(value, dict) else enumerate(value):
            _check_depth(inner, (*path, step), file)
