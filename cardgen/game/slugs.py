"""Names made safe for file names, URLs and the command line."""

import unicodedata


def slug(name: str) -> str:
    kept = (c if c.isalnum() or unicodedata.category(c)[0] == "M" else " " for c in name.casefold())
    return "-".join("".join(kept).split())[:48].rstrip("-")
