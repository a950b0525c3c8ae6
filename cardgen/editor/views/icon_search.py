"""Describe the user's icons and their packs for the picker. No game need be open."""

from typing import Any

from cardgen.icons.library import IconLibrary
from cardgen.icons.model import Icon, Pack

# Enough to overfill the picker, so that there is something to scroll.
_PAGE = 72
_SAMPLES = 4
# Before any search, these come first, since a pack's own order may start with a hundred arrows.
_FAVOURITES = """
    crossed-swords dagger shield bow-and-arrow axe bomb skull crown castle dragon ghost wolf
    heart star sparkles fire droplet snowflake sun moon mountain tree leaf mushroom
    coins money-bag gem key lock scroll book map compass hourglass bell trophy
    hammer gear anchor rocket robot eye spider snake eagle fish horse cat
"""


def search_icons(library: IconLibrary, words: str, pack: str, start: int) -> dict[str, Any]:
    """Return one page of the matches, and how many there are."""
    found = library.search(words[:200], pack or None)
    if not words.strip():
        found = _favourites_first(library, found)
    page = [describe_icon(library, icon) for icon in found[start : start + _PAGE]]
    return {"icons": page, "total": len(found)}


def _favourites_first(library: IconLibrary, icons: list[Icon]) -> list[Icon]:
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
    samples = _favourites_first(library, list(pack.icons))[:_SAMPLES]
    return {
        "name": pack.name,
        "title": pack.title,
        "count": pack.count,
        "credit": pack.credit,
        "isBundled": pack.is_built_in,
        "statesCredit": bool(pack.licence),
        "samples": [describe_icon(library, icon) for icon in samples],
    }
