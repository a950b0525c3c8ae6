"""Names that Windows, macOS and Linux all take for a file or a folder."""

import re
import unicodedata
from functools import lru_cache

_UNFIT = re.compile(r'[\0-\x1f<>:"/\\|?*]|^[. ]|[. ]$|^$')
# Windows takes these for devices, whatever ending follows.
_DEVICE = re.compile(r"^(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[\d¹²³])(?= *(\.|$))", re.I)


def portable_name(name: str) -> str:
    """Make one part of a path fit for any system: "aux.png" becomes "aux_.png"."""
    return _DEVICE.sub(r"\1_", _UNFIT.sub("-", name))


# MERGED: Names made safe for file names, URLs and the command line.


def slug(name: str) -> str:
    """A Mac's decomposed "Bär" gives the same as a typed one."""
    composed = unicodedata.normalize("NFC", name.casefold())
    return "-".join("".join(map(_kept, composed)).split())[:48].rstrip("-")


@lru_cache(maxsize=4096)
def _kept(char: str) -> str:
    return char if char.isalnum() or unicodedata.category(char)[0] == "M" else " "
