"""Names made safe for file names, URLs and the command line."""

import unicodedata
from functools import lru_cache


def slug(name: str) -> str:
    """A Mac's decomposed "Bär" gives the same as a typed one."""
    composed = unicodedata.normalize("NFC", name.casefold())
    return "-".join("".join(map(_kept, composed)).split())[:48].rstrip("-")


@lru_cache(maxsize=4096)
def _kept(char: str) -> str:
    return char if char.isalnum() or unicodedata.category(char)[0] == "M" else " "
