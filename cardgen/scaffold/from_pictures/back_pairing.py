"""Work out from their file names which pictures are cards, and which are whose backs."""

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import PurePosixPath
from typing import Literal, NamedTuple

from cardgen.core.diagnostics import Diagnostic
from cardgen.core.file_names import composed, portable_name
from cardgen.core.messages import Message

_FRONT = r"(?:card[-_ ]?)?front(?:[-_ ]?side)?|face|vorderseite|recto|anverso"
_BACK = r"(?:card[-_ ]?)?back(?:[-_ ]?side)?|rückseite|rueckseite|verso|reverso"
_SIDE = rf"(?P<side>{_FRONT}|{_BACK})s?"
# The places in a name where its side may stand.
_BRACKETED = rf"(?P<name>.*?) *[\[(]{_SIDE}(?:, *(?P<copies>[0-9]{{1,4}}))?[\])]"
_AFTER = rf"(?P<name>.*[^-_ .])?(?P<gap>[-_ .]+|^|(?<=\d)|(?-i:(?<=[a-z])(?=[A-Z]))){_SIDE}"
_BEFORE = rf"{_SIDE}(?P<gap>[-_ .]+|(?=\d))(?P<name>.*)"
_WITHIN = rf"(?P<name>.+)[-_ .]{_SIDE}(?P<rest>[-_ .\d].*)"
_SECOND_FACES = r"double[-_ ]?(?:sided|faced)"
_SIDE_FOLDER = rf"{_SIDE}|{_SECOND_FACES}"
# With "back", each of these is a phrase that a card may well be called.
_VERBS = (
    "answer|beat|bite|bounce|bring|buy|call|claw|come|cut|draw|drive|fall|fight|flash|get|give|go|"
    "hit|hold|kick|knock|look|pay|pull|push|roll|send|set|stand|step|strike|take|talk|throw|turn|win"
)
_WHOLE_DECK = r"(?:cards?|deck|default|common|shared)"
# A name that ends in a letter which may stand for a side, as "12b" and "wolf side a" do.
_LETTERED = re.compile(r"(.*\d|.+?(?=[-_ .]))[-_ .]*(?:side[-_ .]*)?([a-cf])", re.IGNORECASE)


class PicturePair(NamedTuple):
    """A card, with the paths of its pictures."""

    name: str
    front: str
    back: str | None
    copies: int = 1


class PictureName(NamedTuple):
    """What a picture's path says of it. `name` is its `stem` less any word for its side.

    `folder` is its folder's path, less those such as "backs". `is_phrase` is true of "Fall Back"
    and "Back Alley", and `is_surely_back` of "wolf[back]" and "backs/wolf". `is_second_face` is
    true in a folder such as "double-sided", whose pictures are never a deck's common back.
    """

    stem: str
    name: str
    folder: tuple[str, ...]
    side: Literal["front", "back"] | None = None
    copies: int = 1
    is_phrase: bool = False
    is_surely_back: bool = False
    is_second_face: bool = False

    @property
    def is_generic(self) -> bool:
        """Tell whether, as a back, it is named for all cards: "back", "cardback" or "deck-back"."""
        return bool(_matches(rf"|(?:\D* )?{_WHOLE_DECK}", _normalised(self.name)))


_Names = Mapping[str, PictureName]


def pair_pictures(paths: Sequence[str]) -> tuple[list[PicturePair], list[Diagnostic]]:
    """Pair the pictures, keeping the order of the fronts."""
    plain = {path: parse_picture_name(path) for path in paths}
    lettered = _lettered_sides(plain)
    names = plain | lettered
    own = _own_backs(names, with_phrases=False)
    has_common = any(_is_standalone_back(names[path]) for path in names.keys() - own.values())
    if not has_common and any(_ends_in_back(names[path]) for path in own.values()):
        own = _own_backs(names, with_phrases=True)  # "Draw Back" is named as the other backs are.
    taken = {*own.values()}
    standalone = [path for path in names if path not in taken and _is_standalone_back(names[path])]
    backs = taken | {*standalone}
    fronts = [path for path in names if path not in backs]
    all_marked = all(names[path].side == "front" for path in fronts)
    folders = {names[path].folder for path in fronts}
    common = {folder: _common_back(folder, standalone, names) for folder in folders}

    def pair(path: str) -> PicturePair:
        name = names[path]
        is_marked = all_marked or (path in own and names[own[path]].name != name.stem)
        card_name = _card_name(name) if is_marked and name.side == "front" else name.stem
        return PicturePair(card_name, path, own.get(path) or common[name.folder], name.copies)

    pairs = [pair(path) for path in fronts]
    lettered_backs = [path for path in lettered if path in taken]
    return pairs, list(_warnings(pairs, names, standalone, lettered_backs))


def _card_name(name: PictureName) -> str:
    """Name "imp/front.png" after its folder."""
    return name.name or (name.folder[-1] if name.folder else name.stem)


def _lettered_sides(names: _Names) -> dict[str, PictureName]:
    """Read "1a" and "1b" as two sides, unless they look like two cards of a series."""
    found = {
        p: match
        for p, name in names.items()
        if not name.side and (match := _LETTERED.fullmatch(name.stem))
    }
    sides = {
        (names[path].folder, _normalised(match[1]), match[2].lower())
        for path, match in found.items()
    }
    sides |= {
        (n.folder, _normalised(n.stem), "a") for n in names.values() if n.stem[-1:].isdecimal()
    }
    bases = {(folder, base) for folder, base, letter in sides if letter == "b"}
    bases &= {(folder, base) for folder, base, letter in sides if letter in "af"}
    parsed = {
        path: names[path]._replace(name=match[1], side="back" if match[2] in "bB" else "front")
        for path, match in found.items()
        if (names[path].folder, _normalised(match[1])) in bases
    }
    others = [name for path, name in names.items() if path not in parsed]
    has_common_back = any(name.side == "back" and name.is_generic for name in others)
    is_numbered = all(name.name[-1].isdecimal() for name in parsed.values())
    if any(letter == "c" for *_, letter in sides):
        return {}
    if has_common_back:  # Then some card must be left without a back of its own.
        return parsed if is_numbered and any(name.side != "back" for name in others) else {}
    return parsed if is_numbered or not others else {}


def _own_backs(names: _Names, with_phrases: bool) -> dict[str, str]:
    """Give each front the back that is named after it, best in its own folder."""
    fronts: dict[str, list[str]] = {}
    for path, name in names.items():
        if not _is_standalone_back(name):
            forms = (name.stem, _card_name(name)) if name.side == "front" else (name.stem,)
            for form in dict.fromkeys(map(_normalised, forms)):
                fronts.setdefault(form, []).append(path)
    # Among cards with plain names, "Front Line" is one more of those.
    any_plain = any(name.side is None for name in names.values())
    marked = {p for p, n in names.items() if n.side == "front" and not (n.is_phrase and any_plain)}
    own: dict[str, str] = {}
    for path, back in names.items():
        if back.side != "back" or not back.name:
            continue
        forms = (back.stem, back.name) if back.is_surely_back else (back.name,)
        found = next((fronts[form] for form in map(_normalised, forms) if form in fronts), [])
        if back.is_phrase and not (with_phrases and _ends_in_back(back)):
            found = [front for front in found if front in marked]
        if beside := [front for front in found if names[front].folder == back.folder]:
            own |= {f: path for f in beside if f not in own or names[own[f]].folder != back.folder}
        else:
            own = dict.fromkeys(found, path) | own
    return own


def _ends_in_back(name: PictureName) -> bool:
    return name.stem.casefold().endswith(" back")


def _is_standalone_back(name: PictureName) -> bool:
    """Tell whether a picture is a back even if no card has its name."""
    return name.side == "back" and (name.is_surely_back or (name.is_generic and not name.is_phrase))


def _common_back(folder: tuple[str, ...], standalone: Sequence[str], names: _Names) -> str | None:
    """Find the shared back of the nearest folder, or the only one in a folder of backs."""
    backs = [path for path in standalone if not names[path].is_second_face]
    for depth in range(len(folder), -1, -1):
        here = [path for path in backs if names[path].folder == folder[:depth]]
        generic = sorted((p for p in here if names[p].is_generic), key=lambda p: len(names[p].name))
        if generic or len(here) == 1:
            return (generic or here)[0]
    return backs[0] if len(backs) == 1 and names[backs[0]].is_surely_back else None


def _warnings(
    pairs: Sequence[PicturePair], names: _Names, standalone: Sequence[str], lettered: Sequence[str]
) -> Iterator[Diagnostic]:
    if unused := sorted({*standalone} - {pair.back for pair in pairs}):
        yield Diagnostic.warning("new-backs-unused", paths=unused)
    cards = {_normalised(pair.name) for pair in pairs}
    like_backs = (pair.front for pair in pairs if names[pair.front].side == "back")
    paths = [p for p in like_backs if not names[p].is_phrase or _normalised(names[p].name) in cards]
    if paths:
        is_sure = all(names[path].is_phrase for path in paths)
        message = Message("new-backs-taken-as-cards", paths=paths)
        yield Diagnostic.of("note" if is_sure else "warning", message)
    if lettered:
        yield Diagnostic.note("new-backs-by-letter", paths=lettered)


def parse_picture_name(path: str) -> PictureName:
    *folders, last = PurePosixPath(composed(path)).parts
    stem = PurePosixPath(last).stem
    # An upload called "Aux" is saved as "Aux_", since Windows reserves that name.
    stem = stem[:-1] if stem.endswith("_") and portable_name(stem[:-1]) == stem else stem
    side_folders = [folder for folder in folders if _matches(_SIDE_FOLDER, folder)]
    other_folders = tuple(folder for folder in folders if folder not in side_folders)
    parsed = _parse_stem(PictureName(stem, stem, other_folders))
    if not side_folders:
        return parsed
    is_second_face = bool(_matches(_SECOND_FACES, side_folders[-1]))
    if is_second_face or _matches(f"(?:{_BACK})s?", side_folders[-1]):
        return parsed._replace(
            side="back", is_phrase=False, is_surely_back=True, is_second_face=is_second_face
        )
    if _matches(_VERBS, parsed.name) and parsed.side == "back":
        return parsed._replace(side=None, name=parsed.stem)
    return parsed


def _parse_stem(plain: PictureName) -> PictureName:
    if found := _matches(_BRACKETED, plain.stem):
        parsed = _with_side(plain, found)
        parsed = parsed._replace(stem=parsed.name or parsed.stem, copies=int(found["copies"] or 1))
        return parsed._replace(is_surely_back=parsed.side == "back")
    if found := _matches(_AFTER, plain.stem):
        parsed = _with_side(plain, found)
        is_phrase = found["gap"] in (" ", "") and bool(_matches(_VERBS, parsed.name))
        return parsed._replace(is_phrase=is_phrase)
    if found := _matches(_BEFORE, plain.stem):
        parsed = _with_side(plain, found)
        if parsed.side == "back" and found["side"].lower().startswith("card"):
            return parsed._replace(is_surely_back=True)
        is_label = _matches(rf"\d.*|(?:of )?(?:the )?{_WHOLE_DECK}", parsed.name)
        return parsed._replace(is_phrase=found["gap"] == " " and not is_label)
    if found := _matches(_WITHIN, plain.stem):
        return _with_side(plain, found)._replace(name=found["name"] + found["rest"], is_phrase=True)
    return plain


def _with_side(plain: PictureName, found: re.Match[str]) -> PictureName:
    is_back = _matches(_BACK, found["side"])
    return plain._replace(name=found["name"] or "", side="back" if is_back else "front")


def _normalised(name: str) -> str:
    """Reduce a name to what two spellings of it share."""
    return " ".join(re.sub(r"[-_.,'\u2019()\[\]]", " ", name.casefold()).split())


def _matches(pattern: str, text: str) -> re.Match[str] | None:
    return re.fullmatch(pattern, text, re.IGNORECASE)
