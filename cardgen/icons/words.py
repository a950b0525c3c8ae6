"""Split names into words that compare equal however they were typed."""

import re

from cardgen.core.file_names import loose_name

Words = tuple[str, ...]

_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")
_POSSESSIVE = re.compile(r"['’]s\b", re.IGNORECASE)
_SEPARATORS = re.compile(r"[\W_]+")
_IRREGULAR = {
    "children": "child",
    "feet": "foot",
    "geese": "goose",
    "knives": "knife",
    "lives": "life",
    "men": "man",
    "mice": "mouse",
    "oxen": "ox",
    "staves": "staff",
    "teeth": "tooth",
    "women": "woman",
}
# What is cut from a plural, and what is put there. The first that fits counts.
_ENDINGS = [
    (re.compile(ending), singular)
    for ending, singular in (
        (r"^(glasses|news|shorts|arms|goods|chaos|mars|lens|atlas|canvas)$", r"\1"),
        (r"(ss|us|is)$", r"\1"),
        (r"(?<=[aeo]l|ea|oa|ar|ie|oo)ves$", "f"),
        (r"(?<=zomb|cook|.pix|.mov|rown|.gen)ies$|(?<=^pix|^mov|^gen)ies$", "ie"),
        (r"(?<=..)ies$", "y"),
        (r"(?<=ss|sh|ch|ox|ix|ex)es$", ""),
        (r"(?<=ato|ero|ano|ado|edo|cho|ino)es$", ""),
        (r"(?<=...)s$", ""),
    )
]


def words_of(text: str) -> Words:
    """Split at any separator, in small letters and with no accents: "GiAnvil" is two words."""
    parts = _SEPARATORS.split(_CAMEL_HUMP.sub(" ", _POSSESSIVE.sub("", text)))
    return tuple(part.lower() if part.isascii() else loose_name(part) for part in parts if part)


def singular(word: str) -> str:
    if word in _IRREGULAR or not word.endswith("s"):
        return _IRREGULAR.get(word, word)
    for ending, replacement in _ENDINGS:
        if ending.search(word):
            return ending.sub(replacement, word)
    return word


def stems_of(text: str) -> Words:
    return tuple(map(singular, words_of(text)))
