"""The name that a heading gives its column."""

from functools import lru_cache


@lru_cache(maxsize=4096)
def column_name(header: str) -> str:
    """The one spelling of a column, whatever its case and spacing."""
    return "_".join(header.casefold().replace("\u200b", "").split())
