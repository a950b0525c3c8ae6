"""The folder boundary: every file that a game names is found and read here."""

import os
import posixpath
import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path

from cardgen import limits
from cardgen.game.bundled import ASSETS
from cardgen.problems import Fault, listing, suggest

ASSETS_PREFIX = "assets:"
_ABSOLUTE = re.compile(r"/|[A-Za-z][\w+.-]*:")


@dataclass(frozen=True)
class File:
    """A file that may be read, the folder it may not look beyond, and its name for messages."""

    path: Path
    root: Path
    name: str

    def read(self, limit: int) -> bytes:
        try:
            size = self.path.stat().st_size
            if size > limit:
                most = limit // limits.MEGABYTE
                cause = f"{self.name} is {size / limits.MEGABYTE:,.1f} MB, over the {most} MB limit"
                raise Fault(cause, "Make it smaller.")
            return self.path.read_bytes()
        except OSError as error:
            cause = f"{self.name} cannot be read ({error.strerror})"
            raise Fault(cause, "Close any program that holds it, and check its rights.") from None

    def stamp(self) -> tuple[int, ...]:
        """Changes when the file does."""
        try:
            status = self.path.stat()
        except OSError:
            return ()
        return status.st_mtime_ns, status.st_ctime_ns, status.st_size

    def text(self) -> str:
        return decode(self.read(limits.TEXT_FILE_BYTES))

    def neighbour(self, name: str) -> "File":
        """The file that this one names, by a path from its own folder."""
        folder = self.path.parent.relative_to(self.root).as_posix()
        return find(self.root, name, folder)


def find(root: Path, name: str, folder: str = ".") -> File:
    """Find `name` under `root`, forgiving backslashes and the wrong case."""
    typed = name.strip().replace("\\", "/")
    prefix = ASSETS_PREFIX if typed.startswith(ASSETS_PREFIX) else ""
    if prefix:
        root, typed, folder = ASSETS, typed.removeprefix(prefix), "."
    relative = posixpath.normpath(posixpath.join(folder, typed))
    if re.search(r"[\b\t\n\f\r]", typed):
        remedy = "In TOML, write a path with / or in 'single quotes'."
        raise Fault(f"a backslash in the file name {typed!r} was read as an escape", remedy)
    outside = Fault(f'"{name}" lies outside the game folder', "Copy the file into the folder.")
    if _ABSOLUTE.match(typed) or relative.split("/")[0] == "..":
        raise outside
    path = root
    try:
        for part in relative.split("/"):
            # Checked at each step, so that not even the names in another folder are read.
            path = _child(path, part, name).resolve()
            if not path.is_relative_to(root):
                raise outside
        if not path.is_file():
            raise Fault(f'"{name}" is not a file', "Name a file, with its ending.")
    except (OSError, ValueError, RuntimeError):
        raise Fault(f'the file "{name}" cannot be reached', "Check its path.") from None
    return File(path, root, prefix + relative)


def _child(folder: Path, part: str, name: str) -> Path:
    if os.path.lexists(folder / part):
        return folder / part
    present = sorted(entry.name for entry in folder.iterdir())
    alike = [entry for entry in present if _folded(entry) == _folded(part)]
    if len(alike) > 1:
        raise Fault(f'"{name}" could be any of {listing(alike)}', "Type its capitals exactly.")
    if not alike:
        raise Fault(f'the file "{name}" is missing', suggest(part, present))
    return folder / alike[0]


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


def decode(data: bytes, encoding: str | None = None) -> str:
    """Text as editors and spreadsheets save it, with plain line ends."""
    try:
        text = data.decode(_unicode_form(data) or encoding or "utf-8")
    except (LookupError, ValueError) as error:
        if encoding:
            cause = f'the file cannot be read as "{encoding}" ({error})'
            raise Fault(cause, "Correct `encoding`, or save the file as UTF-8.") from None
        text = _western(data)
    if "\0" in text:
        raise Fault("the file is not text", "Save it again as UTF-8 text.")
    text = text.lstrip("\ufeff").rstrip("\x1a")
    return unicodedata.normalize("NFC", re.sub(r"\r+\n|\r", "\n", text))


def _unicode_form(data: bytes) -> str | None:
    marks = (
        (b"\xef\xbb\xbf", "utf-8"),
        (b"\xff\xfe\0\0", "utf-32"),
        (b"\xff\xfe", "utf-16"),
        (b"\xfe\xff", "utf-16"),
    )
    if marked := next((form for mark, form in marks if data.startswith(mark)), None):
        return marked
    if b"\0" in data[:2]:
        return "utf-16-le" if data[0] else "utf-16-be"
    return None


# What other encodings look like in Windows-1252: long runs of accents, or stray signs in a word.
_GARBLED = re.compile(
    r"[À-ÿ]{4}|[a-z][ŽŠŒŸÀ-ÖØ-Þ]|[A-Za-z][‚ƒ„†‡ˆ‰‹˜›¤¥¦¨¬¯±³¸¹¼¾¿][a-z]|[Â-Ã][\x80-¿]|\ufffd"
)


def _western(data: bytes) -> str:
    text = data.decode("cp1252", errors="replace")
    if odd := _GARBLED.search(text):
        seen = text[max(0, odd.start() - 6) : odd.end() + 6]
        raise Fault(
            f"the file is not UTF-8, and as Windows-1252 it reads {seen!r}",
            'Save it as UTF-8, or name a card table\'s encoding, as in encoding = "cp1251".',
            text.count("\n", 0, odd.start()) + 1,
        )
    return text
