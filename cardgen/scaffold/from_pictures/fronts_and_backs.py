"""Work out from their names which pictures are cards, and which are whose backs."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from cardgen.core.diagnostics import Diagnostic, worded_diagnostic
from cardgen.core.phrases import listing
from cardgen.scaffold.from_pictures.side_names import SideName, matching_form, side_name

BACKS_REMEDY = "Call the common back back.png, and name a card's own like dragon-back.png."
_LETTERED = re.compile(r"(.*\d|.+?(?=[-_ .]))[-_ .]*(?:side[-_ .]*)?([a-cf])", re.IGNORECASE)

_Names = Mapping[str, SideName]


class Pair(NamedTuple):
    """A card, with the paths of its pictures."""

    name: str
    front: str
    back: str | None
    copies: int = 1


def paired(paths: Sequence[str]) -> tuple[list[Pair], list[Diagnostic]]:
    """Pair the pictures, keeping the order of the fronts."""
    plain = {path: side_name(path) for path in paths}
    lettered = _lettered(plain)
    names = plain | lettered
    own = _own_backs(names, with_phrases=False)
    has_common = any(_is_loose_back(names[path]) for path in names.keys() - own.values())
    if not has_common and any(_ends_in_back(names[path]) for path in own.values()):
        own = _own_backs(names, with_phrases=True)  # "Draw Back" is named as the other backs are.
    taken = {*own.values()}
    loose = [path for path, name in names.items() if path not in taken and _is_loose_back(name)]
    backs = taken | {*loose}
    fronts = [path for path in names if path not in backs]
    all_marked = all(names[path].side == "front" for path in fronts)
    common = {
        place: _common_back(place, loose, names) for place in {names[p].place for p in fronts}
    }

    def pair(path: str) -> Pair:
        name = names[path]
        is_marked = all_marked or (path in own and names[own[path]].name != name.whole)
        called = _card_name(name) if is_marked and name.side == "front" else name.whole
        return Pair(called, path, own.get(path) or common[name.place], name.copies)

    pairs = [pair(path) for path in fronts]
    return pairs, list(_warnings(pairs, names, loose, [path for path in lettered if path in taken]))


def _card_name(name: SideName) -> str:
    """Name "imp/front.png" after its folder."""
    return name.name or (name.place[-1] if name.place else name.whole)


def _lettered(names: _Names) -> dict[str, SideName]:
    """Read "1a" and "1b" as two sides, unless they look like two cards of a series."""
    found = {
        p: at
        for p, name in names.items()
        if not name.side and (at := _LETTERED.fullmatch(name.whole))
    }
    sides = {(names[path].place, matching_form(at[1]), at[2].lower()) for path, at in found.items()}
    sides |= {
        (n.place, matching_form(n.whole), "a") for n in names.values() if n.whole[-1:].isdecimal()
    }
    bases = {(place, base) for place, base, letter in sides if letter == "b"}
    bases &= {(place, base) for place, base, letter in sides if letter in "af"}
    read = {
        path: names[path]._replace(name=at[1], side="back" if at[2] in "bB" else "front")
        for path, at in found.items()
        if (names[path].place, matching_form(at[1])) in bases
    }
    others = [name for path, name in names.items() if path not in read]
    has_common_back = any(name.side == "back" and name.names_a_deck for name in others)
    is_numbered = all(name.name[-1].isdecimal() for name in read.values())
    if any(letter == "c" for *_, letter in sides):
        return {}
    if has_common_back:  # It must be some card's.
        return read if is_numbered and any(name.side != "back" for name in others) else {}
    return read if is_numbered or not others else {}


def _own_backs(names: _Names, with_phrases: bool) -> dict[str, str]:
    """Give each front the back that is named after it, best in its own folder."""
    fronts: dict[str, list[str]] = {}
    for path, name in names.items():
        if not _is_loose_back(name):
            forms = (name.whole, _card_name(name)) if name.side == "front" else (name.whole,)
            for form in dict.fromkeys(map(matching_form, forms)):
                fronts.setdefault(form, []).append(path)
    # Among cards with plain names, "Front Line" is one more of those.
    any_plain = any(name.side is None for name in names.values())
    marked = {p for p, n in names.items() if n.side == "front" and not (n.is_phrase and any_plain)}
    own: dict[str, str] = {}
    for path, back in names.items():
        if back.side != "back" or not back.name:
            continue
        forms = (back.whole, back.name) if back.is_surely_back else (back.name,)
        found = next((fronts[form] for form in map(matching_form, forms) if form in fronts), [])
        if back.is_phrase and not (with_phrases and _ends_in_back(back)):
            found = [front for front in found if front in marked]
        if beside := [front for front in found if names[front].place == back.place]:
            own |= {f: path for f in beside if f not in own or names[own[f]].place != back.place}
        else:
            own = dict.fromkeys(found, path) | own
    return own


def _ends_in_back(name: SideName) -> bool:
    return name.whole.casefold().endswith(" back")


def _is_loose_back(name: SideName) -> bool:
    """Tell whether it is a back even if no card has its name."""
    return name.side == "back" and (
        name.is_surely_back or (name.names_a_deck and not name.is_phrase)
    )


def _common_back(place: tuple[str, ...], loose: Sequence[str], names: _Names) -> str | None:
    """Find that of the nearest folder, or the only one in a folder of backs."""
    backs = [path for path in loose if not names[path].is_second_face]
    for depth in range(len(place), -1, -1):
        here = [path for path in backs if names[path].place == place[:depth]]
        for_all = sorted(
            (p for p in here if names[p].names_a_deck), key=lambda p: len(names[p].name)
        )
        if for_all or len(here) == 1:
            return (for_all or here)[0]
    return backs[0] if len(backs) == 1 and names[backs[0]].is_surely_back else None


def _warnings(
    pairs: Sequence[Pair], names: _Names, loose: Sequence[str], lettered: Sequence[str]
) -> Iterator[Diagnostic]:
    if unused := sorted({*loose} - {pair.back for pair in pairs}):
        cause = f"these backs belong to no card: {listing(unused, 5)}"
        yield worded_diagnostic("warning", cause, BACKS_REMEDY)
    cards = {matching_form(pair.name) for pair in pairs}
    like_backs = {
        pair.front: names[pair.front] for pair in pairs if names[pair.front].side == "back"
    }
    if doubted := [
        path
        for path, name in like_backs.items()
        if not name.is_phrase or matching_form(name.name) in cards
    ]:
        cause = f"these are taken as cards, not backs: {listing(doubted, 5)}"
        is_sure = all(names[path].is_phrase for path in doubted)
        yield worded_diagnostic("note" if is_sure else "warning", cause, BACKS_REMEDY)
    if lettered:
        cause = f"these are taken as backs, by their letter b: {listing(lettered, 5)}"
        yield worded_diagnostic("note", cause, "If they are cards, give each a row in cards.csv.")
