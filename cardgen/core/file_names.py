"""Make names safe for files on Windows, macOS and Linux, for URLs and for the command line."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import count

_FORBIDDEN = re.compile(r'[\0-\x1f<>:"/\\|?*]|^[. ]|[. ]$|^$')
# Windows takes these for devices, whatever ending follows.
_DEVICE = re.compile(r"^(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[\d¹²³])(?= *(\.|$))", re.I)


def portable_name(name: str) -> str:
    """Make one part of a path fit for any system: "aux.png" becomes "aux_.png"."""
    return _DEVICE.sub(r"\1_", _FORBIDDEN.sub("-", name))


def slug(name: str) -> str:
    """Join a name's words, in small letters, with hyphens: "Großer Bär!" becomes "grosser-bär"."""
    lower = composed(name.casefold())
    letters = [c if c.isalnum() or unicodedata.category(c)[0] == "M" else " " for c in lower]
    return "-".join("".join(letters).split())[:48].rstrip("-")


def composed(name: str) -> str:
    """Compose a name's accents. A Mac's Finder writes "ä" as two characters, and a keyboard one."""
    return unicodedata.normalize("NFC", name)


def folded_name(name: str) -> str:
    """Return the form that two names share if Windows or macOS takes them for one file."""
    return composed(name).casefold()


def loose_name(name: str) -> str:
    """Return the form that two names share if they differ only in case, accents and separators."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    # Only the accents of Latin, Greek and Cyrillic go: other scripts' marks make other words.
    letters = re.sub("[\u0300-\u036f]", "", letters)
    return "".join(c for c in letters if c.isalnum() or unicodedata.category(c)[0] == "M")


def numbered_names(stem: str) -> Iterator[str]:
    """Yield "art", "art-2", "art-3" and so on, for finding a name that is free."""
    yield stem
    yield from (f"{stem}-{number}" for number in count(2))
