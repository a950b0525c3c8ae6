"""Choose an icon for a card by its name."""

from collections.abc import Sequence

from cardgen.icons.finding import named
from cardgen.icons.index import PackIndex
from cardgen.icons.model import Icon
from cardgen.icons.words import words_of


def suggest(indexes: Sequence[PackIndex], text: str) -> Icon | None:
    words = words_of(text)
    found = (index.called(words[start:]) for start in range(len(words)) for index in indexes)
    return named(indexes, text) or next(filter(None, found), None)
