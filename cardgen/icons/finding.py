"""Search several packs, and find the icon that a cell names. Earlier packs come first."""

import re
from collections.abc import Iterator, Sequence

from cardgen.core.file_names import loose_name
from cardgen.icons.index import SYNONYM, PackIndex
from cardgen.icons.model import Icon
from cardgen.icons.vocabulary import vocabulary
from cardgen.icons.words import Words, singular, words_of

_ENDING = re.compile(r"\.(svg|png|jpe?g|webp|gif|html)$", re.IGNORECASE)
# Variation selectors and skin tones.
_EMOJI_MODIFIERS = re.compile("[\ufe0e\ufe0f\U0001f3fb-\U0001f3ff]")
# What react-icons, web fonts and people's own files put before a name.
_PREFIXES = (("gi",), ("game", "icons"), ("game", "icon"), ("icon",))


def search(indexes: Sequence[PackIndex], query: str) -> list[Icon]:
    if not query.strip():
        return [icon for index in indexes for icon in index.pack.icons]
    ranked = []
    if words := words_of(query):
        last = singular(words[-1])
        for order, index in enumerate(indexes):
            for place, icon in enumerate(meant(index, words)):
                ranked.append(((SYNONYM, order, False, place, False), "", icon))
            for fit, name in index.matches(words):
                # A "war axe" is an axe, and an "axe swing" is not.
                rank = fit, order, name.stems[-1] != last, len(name.words), name.is_alias
                ranked.append((rank, name.joined, name.icon))
    exact = named(indexes, query)
    return list(dict.fromkeys(([exact] if exact else []) + [icon for *_, icon in sorted(ranked)]))


def meant(index: PackIndex, words: Words) -> Iterator[Icon]:
    """Yield the icons that a word of games stands for, as a heart does for "health"."""
    return filter(None, map(index.called, vocabulary().icon_names(words)))


def named(indexes: Sequence[PackIndex], cell: str) -> Icon | None:
    cell = _EMOJI_MODIFIERS.sub("", cell).strip()
    for index in indexes:
        if cell in index.by_character:
            return index.by_character[cell]
    pack, _, key = cell.partition(":")
    own = [index for index in indexes if key and loose_name(index.pack.name) == loose_name(pack)]
    if own and key in own[0].by_key:
        return own[0].by_key[key]
    *folders, name = re.split(r"[:/\\]", _ENDING.sub("", cell.strip(":")))
    author = loose_name(folders[-1]) if folders else None
    words = words_of(name)
    bare = [words[len(prefix) :] for prefix in _PREFIXES if words[: len(prefix)] == prefix]
    for spelling in filter(None, (words, *bare)):
        if found := [icon for index in own or indexes for icon in index.exactly(spelling)]:
            return next((icon for icon in found if loose_name(icon.author) == author), found[0])
    return None
