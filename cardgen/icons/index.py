"""Find a pack's icons by their names."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from cardgen.icons.model import Icon, Pack
from cardgen.icons.words import Words, singular, words_of

# How well a name answers a search. The lower, the better.
EXACT, SAME_STEMS, SYNONYM, WHOLE_WORDS, WORD_STARTS, INSIDE = range(6)


class Name(NamedTuple):
    """One of an icon's names. The joined forms have no separators: "pickaxe" is "pick-axe"."""

    icon: Icon
    words: Words
    stems: Words
    joined: str
    joined_stems: str
    is_alias: bool = False

    @classmethod
    def of(cls, icon: Icon, text: str) -> "Name":
        words = words_of(text)
        stems = tuple(map(singular, words))
        return cls(icon, words, stems, "".join(words), "".join(stems), text != icon.name)


class PackIndex:
    """The names of a pack's icons, split once."""

    def __init__(self, pack: Pack) -> None:
        self.pack = pack
        self.by_key = {icon.key: icon for icon in pack.icons}
        self.by_character = {icon.character: icon for icon in pack.icons if icon.character}
        self._names = [Name.of(icon, icon.name) for icon in pack.icons]
        self._names += (Name.of(icon, alias) for icon in pack.icons for alias in icon.aliases)
        self._by_stems: defaultdict[str, list[Name]] = defaultdict(list)
        for name in self._names:
            self._by_stems[name.joined_stems].append(name)
            if name.joined != name.joined_stems:
                self._by_stems[name.joined].append(name)

    def exactly(self, words: Words) -> list[Icon]:
        joined = "".join(words)
        return [name.icon for name in self._by_stems.get(joined, ()) if name.joined == joined]

    def called(self, words: Words) -> Icon | None:
        """Find the icon of this name, or else of its singular or plural."""
        alike = self._by_stems.get("".join(map(singular, words)), ())
        return next(iter(self.exactly(words) or [name.icon for name in alike]), None)

    def matches(self, words: Words) -> Iterator[tuple[int, Name]]:
        """Yield each name that has all the words, with how well it fits."""
        stems = tuple(map(singular, words))
        joined, joined_stems = "".join(words), "".join(stems)
        pairs = list(zip(words, stems, strict=True))
        first_word, first_stem = pairs[0]
        for name in self._names:
            if first_word not in name.joined and first_stem not in name.joined_stems:
                continue
            if name.joined == joined:
                yield EXACT, name
            elif name.joined_stems == joined_stems:
                yield SAME_STEMS, name
            elif all(stem in name.stems for stem in stems):
                yield WHOLE_WORDS, name
            elif name.joined.startswith(joined) or all(
                stem in name.stems or any(own.startswith(word) for own in name.words)
                for word, stem in pairs
            ):
                yield WORD_STARTS, name
            elif len(joined) > 2 and all(stem in " ".join(name.stems) for stem in stems):
                yield INSIDE, name
