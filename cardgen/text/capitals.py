"""Put text in capitals, as its language writes them."""

import re
import unicodedata

_DOTTED_I_LANGUAGES = ("tr", "az")
# Greek capitals lose their accent. Where it parted two vowels, a diaeresis does that instead.
_PARTED_VOWELS = re.compile("(?:([ΑΕΟ])\u0301([ΙΥ]))(?![\u0301\u0308])")
_GREEK_ACCENT = re.compile("(?<=[Α-Ω])(\u0308?)\u0301")
_GREEK = re.compile("[Ά-Ω]")


def in_capitals(text: str, language: str) -> str:
    if language.casefold().replace("_", "-").partition("-")[0] in _DOTTED_I_LANGUAGES:
        text = text.replace("i", "İ")
    text = text.upper()
    if not _GREEK.search(text):
        return text
    parted = _PARTED_VOWELS.sub("\\1\\2\u0308", unicodedata.normalize("NFD", text))
    return unicodedata.normalize("NFC", _GREEK_ACCENT.sub(r"\1", parted))
