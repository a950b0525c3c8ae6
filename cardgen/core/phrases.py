"""Small pieces of English for messages: lists, plurals and suggestions."""

from collections.abc import Iterable
from difflib import get_close_matches


def listing(names: Iterable[str], most: int = 16) -> str:
    names = list(names)
    rest = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(names[:most]) + rest


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def suggest(name: str, known: Iterable[str], otherwise: str = "") -> str:
    """A remedy for a name that is not known: the nearest one, or else the choices."""
    choices = {choice.casefold(): choice for choice in known}
    if near := get_close_matches(name.casefold()[:80], choices, 1, 0.61):
        return f'Did you mean "{choices[near[0]]}"?'
    if otherwise:
        return otherwise
    return f"Use one of: {listing(choices.values())}." if choices else "None is defined: add it."
