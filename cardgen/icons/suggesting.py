"""Choose an icon for a card by its name. A silly icon is worse than none."""

import re
from collections.abc import Iterator, Sequence

from cardgen.icons.finding import meant, named
from cardgen.icons.index import PackIndex
from cardgen.icons.model import Icon
from cardgen.icons.vocabulary import vocabulary
from cardgen.icons.words import Words, singular, words_of

_LONGEST_NAME, _MOST_WORDS = 80, 6
# One word of a question, a gap to fill or a sum says little of the whole.
_NOT_A_NAME = re.compile(r"[?¿=]|__")
_ICON_NAME = re.compile(r"\S+[:/.]\S+|Gi[A-Z]\w+")
# The noun that counts is the last before any of these: "Sword of Fire" is a sword.
_PHRASE_BREAK = re.compile(
    r"[,:;()\[\]/&–—]| - |\b(?:of|the|in|on|at|to|for|from|with|and|or|an?)\b", re.IGNORECASE
)
_NUMBER = re.compile(r"x?\d+x?|[ivx]{1,4}")
# The shortest parts of a word such as "frostwolf".
_LEAST_PART = 4


def suggest(indexes: Sequence[PackIndex], text: str) -> Icon | None:
    """Earlier packs come first, and the last is the built-in one."""
    text = text.strip()
    if len(text) > _LONGEST_NAME or _NOT_A_NAME.search(text):
        return None
    return next(filter(None, _candidates(indexes, text)), None)


def _candidates(indexes: Sequence[PackIndex], text: str) -> Iterator[Icon | None]:
    if _ICON_NAME.fullmatch(text):
        yield named(indexes, text)
    yield from (index.by_character.get(each) for index in indexes for each in text)
    if len(whole := _without_numbers(text)) > _MOST_WORDS:
        return
    if len(whole) > 1:
        yield _called(indexes, whole)
    for words in filter(None, map(_without_numbers, _PHRASE_BREAK.split(text))):
        yield from (_called(indexes, words[start:]) for start in range(len(words)))
        yield from (_called(indexes, (end,)) for end in _compound_ends(indexes, words[-1]))
        others = (word for word in reversed(words[:-1]) if word not in vocabulary().qualities)
        yield from (_called(indexes, (word,)) for word in others if _is_concrete(indexes, word))


def _without_numbers(text: str) -> Words:
    return tuple(word for word in words_of(text) if not _NUMBER.fullmatch(word))


def _called(indexes: Sequence[PackIndex], words: Words) -> Icon | None:
    """Find an icon of just this thing, which for a creature may be its head."""
    is_vague = len(words) == 1 and (len(words[0]) < 3 or singular(words[0]) in vocabulary().vague)
    for index in indexes:
        own = None if is_vague else index.called(words)
        usual = next(meant(index, words), None)
        # The built-in "earth" is an astronomer's sign, but a pack for games means what it says.
        found = (usual or own) if index.pack.is_built_in else (own or usual)
        if found := found or (None if is_vague else index.called((*words, "head"))):
            return found
    return None


def _is_concrete(indexes: Sequence[PackIndex], word: str) -> bool:
    """Tell whether a word is surely a thing. Large packs also draw "strong" and "falling"."""
    return bool(vocabulary().icon_names((word,)) or indexes[-1].called((word,)))


def _compound_ends(indexes: Sequence[PackIndex], word: str) -> Iterator[str]:
    """Split a word only into two things, since "carpet" has nothing to do with either half."""
    for cut in range(_LEAST_PART, len(word) - _LEAST_PART + 1):
        if _is_concrete(indexes, word[:cut]) and _is_concrete(indexes, word[cut:]):
            yield word[cut:]
