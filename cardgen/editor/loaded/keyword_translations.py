"""Match a game's keywords with those of a translation.

The files do not say which word translates which, so they go by how they print. Keywords that print
alike, such as all the bold ones, are therefore translated together.
"""

import re
from collections import defaultdict
from functools import partial
from typing import NamedTuple

from cardgen.core.file_names import composed
from cardgen.editor.loaded.loaded_game import LoadedGameView
from cardgen.editor.loaded.name_mentions import in_words
from cardgen.game.languages import has_words, select_language
from cardgen.text.game_markup import GameMarkup

# It stands where a keyword's markup has the keyword itself.
_ITSELF = "\0"
_WORDS = re.compile(r"[\w\s\0]+")


class AlikeKeywords(NamedTuple):
    """The original keywords that print by one `pattern`, and the translation's `words` that do."""

    pattern: str
    originals: tuple[str, ...]
    words: tuple[str, ...]

    @property
    def is_missing(self) -> bool:
        """Tell whether words are lacking. One will do for several that print the same icon."""
        return len(self.words) < (len(self.originals) if _ITSELF in self.pattern else 1)

    def markup_for(self, word: str) -> str:
        return self.pattern.replace(_ITSELF, word)

    def joined(self, words: tuple[str, ...]) -> str:
        return ("\n" if self._has_commas else ", ").join(words)

    def split(self, text: str) -> list[str]:
        parts = re.split("\n" if self._has_commas else "[,，、\n]", composed(text))
        return list(dict.fromkeys(" ".join(part.split()) for part in parts if part.strip()))

    @property
    def _has_commas(self) -> bool:
        return bool(re.search("[,，、]", "".join(self.originals + self.words)))


def keywords_to_translate(view: LoadedGameView) -> list[AlikeKeywords]:
    """List the game's keywords with their words in the language in view."""
    spec, originals, words = view.definition.spec, defaultdict(list), defaultdict(list)
    for word, markup in (spec.keywords | select_language(spec, None)[1].keywords).items():
        if has_words(word):
            originals[_pattern(word, markup)].append(word)
    # A markup's other words may have been translated too, which leaves only its marks alike.
    by_marks = {_marks(pattern): pattern for pattern in reversed(originals)}
    for word, markup in select_language(spec, view.game.language.code)[1].keywords.items():
        pattern = _pattern(word, markup)
        words[pattern if pattern in originals else by_marks.get(_marks(pattern))].append(word)
    return [AlikeKeywords(key, tuple(own), tuple(words[key])) for key, own in originals.items()]


def _pattern(word: str, markup: str) -> str:
    renamed = partial(GameMarkup({}, {word: markup}).with_keyword_renamed, word, _ITSELF)
    return in_words(renamed, markup)


def _marks(pattern: str) -> str:
    return in_words(partial(_WORDS.sub, ""), pattern)
