"""What the words of games mean, from assets/icons/words.toml."""

from functools import cache
from typing import NamedTuple

from cardgen.host import bundled
from cardgen.icons.words import Words, stems_of, words_of


class Vocabulary(NamedTuple):
    vague: frozenset[str]
    qualities: frozenset[str]
    meanings: dict[Words, list[Words]]

    def icon_names(self, words: Words) -> list[Words]:
        """Name the icons that fit some words, or else their singular: "woods" is not "wood"."""
        return self.meanings.get(words) or self.meanings.get(stems_of(" ".join(words)), [])


@cache
def vocabulary() -> Vocabulary:
    table = bundled.read_toml(bundled.ASSETS / "icons" / "words.toml")
    meanings = {
        words_of(word): [words_of(name) for name in names.split(",")]
        for words, names in table["meanings"].items()
        for word in words.split(",")
    }
    return Vocabulary(
        frozenset(table["vague"].split()), frozenset(table["qualities"].split()), meanings
    )
