"""Small pieces of English for messages: lists, plurals and suggestions."""

from collections.abc import Iterable
from difflib import get_close_matches

# How alike two names must be, from 0 to 1, for one to be suggested in place of the other.
_NEAR_ENOUGH = 0.61


def listing(names: Iterable[str], most: int = 16) -> str:
    """Join names with commas, and count those beyond the `most`."""
    names = list(names)
    rest = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(names[:most]) + rest


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def suggest(name: str, known: Iterable[str], otherwise: str = "") -> str:
    """Word a remedy for an unknown name: the nearest known one, `otherwise`, or the choices."""
    choices = {choice.casefold(): choice for choice in known}
    if near := get_close_matches(name.casefold()[:80], choices, 1, _NEAR_ENOUGH):
        return f'Did you mean "{choices[near[0]]}"?'
    if otherwise:
        return otherwise
    return f"Use one of: {listing(choices.values())}." if choices else "None is defined: add it."
