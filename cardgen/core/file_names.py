"""Make names safe for files on Windows, macOS and Linux, for URLs and for the command line."""

import re
import unicodedata

_FORBIDDEN = re.compile(r'[\0-\x1f<>:"/\\|?*]|^[. ]|[. ]$|^$')
# Windows takes these for devices, whatever ending follows.
_DEVICE = re.compile(r"^(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[\d¹²³])(?= *(\.|$))", re.I)


def portable_name(name: str) -> str:
    """Make one part of a path fit for any system: "aux.png" becomes "aux_.png"."""
    return _DEVICE.sub(r"\1_", _FORBIDDEN.sub("-", name))


def slug(name: str) -> str:
    """Join a name's words, in small letters, with hyphens: "Großer Bär!" becomes "grosser-bär"."""
    # A Mac gives file names decomposed, and they must match those that were typed.
    composed = unicodedata.normalize("NFC", name.casefold())
    letters = [c if c.isalnum() or unicodedata.category(c)[0] == "M" else " " for c in composed]
    return "-".join("".join(letters).split())[:48].rstrip("-")
