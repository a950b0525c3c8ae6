"""The paper that is usual where this computer is."""

import os
import re
import sys

_LETTER_REGIONS = re.compile("US|CA|MX|PR|PH|BZ|CL|CO|CR|DO|GT|NI|PA|SV|VE")


def local_paper() -> str:
    return "letter" if _LETTER_REGIONS.match(_region()) else "a4"


def _region() -> str:
    name = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_PAPER", "LANG"))), "")
    if not name and sys.platform == "win32":
        import ctypes

        buffer = ctypes.create_unicode_buffer(85)
        ctypes.windll.kernel32.GetUserDefaultLocaleName(buffer, len(buffer))
        name = buffer.value
    found = re.search(r"[_-]([A-Z]{2})\b", name)
    return found[1] if found else ""
