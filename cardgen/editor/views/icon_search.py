"""Describe the user's icons and their packs for the picker. No game need be open."""

from itertools import chain, zip_longest
from typing import Any

from cardgen.icons.library import IconLibrary
from cardgen.icons.model import Icon, Pack

# Enough to overfill the picker, so that there is something to scroll.
_PAGE = 72
_SAMPLES = 4
_LONGEST_SEARCH = 100
# Before any search, these come first, since a pack's own order may start with a hundred arrows.
_FAVOURITES = """
    crossed-swords dagger shield bow-and-arrow axe bomb skull crown castle dragon ghost wolf
    heart star sparkles fire droplet snowflake sun moon mountain tree leaf mushroom
    coins money-bag gem key lock scroll book map compass hourglass bell trophy
    hammer gear anchor rocket robot eye spider snake eagle fish horse cat
"""


def search_icons(library: IconLibrary, words: str, pack: str, start: int) -> dict[str, Any]:
    """Return one page of the matches, and how many there are."""
    words = words[:_LONGEST_SEARCH].strip()
    found = library.search(words, pack or None)
    if not words:
        found = _favourites_first(found)
    elif not found:
        found = _for_any_word(library, words, pack)
    page = [describe_icon(library, icon) for icon in found[start : start + _PAGE]]
    return {"icons": page, "total": len(found)}


def _for_any_word(library: IconLibrary, words: str, pack: str) -> list[Icon]:
    """Search for a card's name, such as "Dragon Egg", which few icons have all of."""
    suggested = [icon for icon in [library.suggest(words)] if icon and pack in ("", icon.pack)]
    each = (word for word in reversed(words.split()) if len(word) > 2 and word.lower() != "the")
    # The best for each word come before the rest of any.
    by_rank = zip_longest(*(library.search(word, pack or None) for word in each))
    return list(dict.fromkeys(filter(None, chain(suggested, *by_rank))))


def _favourites_first(icons: list[Icon]) -> list[Icon]:
    by_name = {icon.name.replace(" ", "-"): icon for icon in reversed(icons)}
    favourites = (by_name[name] for name in _FAVOURITES.split() if name in by_name)
    return list(dict.fromkeys((*favourites, *icons)))


def describe_icon(library: IconLibrary, icon: Icon) -> dict[str, Any]:
    """The page shows `svg` only as an image. One that `isTinted` takes any colour."""
    svg = library.svg(icon.id).decode()
    return {
        "id": icon.id,
        "name": icon.name.replace("-", " "),
        "credit": library.credit(icon.id),
        "svg": svg,
        "isTinted": "currentColor" in svg,
    }


def describe_packs(library: IconLibrary) -> dict[str, Any]:
    damaged = [
        {"name": problem.get("name"), "text": problem.text("studio")}
        for problem in library.problems()
    ]
    return {"packs": [describe_pack(library, pack) for pack in library.packs()], "damaged": damaged}


def describe_pack(library: IconLibrary, pack: Pack) -> dict[str, Any]:
    samples = _favourites_first(list(pack.icons))[:_SAMPLES]
    return {
        "name": pack.name,
        "title": pack.title,
        "count": pack.count,
        "credit": pack.credit,
        "isBundled": pack.is_built_in,
        "statesCredit": bool(pack.licence),
        "samples": [describe_icon(library, icon) for icon in samples],
    }
