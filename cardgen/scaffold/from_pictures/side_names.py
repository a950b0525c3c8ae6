"""Read from a picture's path which card it shows, and which side of that card."""

import re
import unicodedata
from pathlib import PurePosixPath
from typing import Literal, NamedTuple

from cardgen.core.file_names import portable_name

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


class SideName(NamedTuple):
    """What a path says. `name` is the `whole` name less any word for its side.

    `place` is its folder, less those such as "backs". `is_phrase` is true of "Fall Back" and
    "Back Alley", and `is_surely_back` of "wolf[back]" and "backs/wolf".
    """

    whole: str
    name: str
    place: tuple[str, ...]
    side: Literal["front", "back"] | None = None
    copies: int = 1
    is_phrase: bool = False
    is_surely_back: bool = False
    is_second_face: bool = False

    @property
    def names_a_deck(self) -> bool:
        """Whether, as a back, it is named for all cards: "back", "cardback" or "deck-back"."""
        return bool(_matches(rf"|(?:\D* )?{_WHOLE_DECK}", matching_form(self.name)))


def matching_form(name: str) -> str:
    """Reduce a name to what two spellings of it share."""
    return " ".join(re.sub(r"[-_.,'\u2019()\[\]]", " ", name.casefold()).split())


def side_name(path: str) -> SideName:
    *folders, last = PurePosixPath(unicodedata.normalize("NFC", path)).parts
    stem = PurePosixPath(last).stem
    # The studio has had to write "Aux" as "Aux_".
    stem = stem[:-1] if stem.endswith("_") and portable_name(stem[:-1]) == stem else stem
    of_sides = [folder for folder in folders if _matches(_SIDE_FOLDER, folder)]
    read = _in_stem(SideName(stem, stem, tuple(f for f in folders if f not in of_sides)))
    if not of_sides:
        return read
    is_second_face = bool(_matches(_SECOND_FACES, of_sides[-1]))
    if is_second_face or _matches(f"(?:{_BACK})s?", of_sides[-1]):
        return read._replace(
            side="back", is_phrase=False, is_surely_back=True, is_second_face=is_second_face
        )
    return (
        read._replace(side=None, name=read.whole)
        if _matches(_VERBS, read.name) and read.side == "back"
        else read
    )


def _in_stem(plain: SideName) -> SideName:
    if found := _matches(_BRACKETED, plain.whole):
        read = _with_side(plain, found)
        read = read._replace(whole=read.name or read.whole, copies=int(found["copies"] or 1))
        return read._replace(is_surely_back=read.side == "back")
    if found := _matches(_AFTER, plain.whole):
        read = _with_side(plain, found)
        return read._replace(
            is_phrase=found["gap"] in (" ", "") and bool(_matches(_VERBS, read.name))
        )
    if found := _matches(_BEFORE, plain.whole):
        read = _with_side(plain, found)
        if read.side == "back" and found["side"].lower().startswith("card"):
            return read._replace(is_surely_back=True)
        is_label = _matches(rf"\d.*|(?:of )?(?:the )?{_WHOLE_DECK}", read.name)
        return read._replace(is_phrase=found["gap"] == " " and not is_label)
    if found := _matches(_WITHIN, plain.whole):
        return _with_side(plain, found)._replace(name=found["name"] + found["rest"], is_phrase=True)
    return plain


def _with_side(plain: SideName, found: re.Match[str]) -> SideName:
    is_back = _matches(_BACK, found["side"])
    return plain._replace(name=found["name"] or "", side="back" if is_back else "front")


def _matches(pattern: str, text: str) -> re.Match[str] | None:
    return re.fullmatch(pattern, text, re.IGNORECASE)
