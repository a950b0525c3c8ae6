"""Find the picture file that a name stands for, whatever else the file's name has in it."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from cardgen.core.file_kinds import PICTURE_ENDINGS, UNREAD_ENDINGS
from cardgen.core.file_names import folded_name
from cardgen.scaffold.from_pictures.folder_scan import source_files
from cardgen.scaffold.from_table.vocabulary import ICONS, PICTURES, vocabulary, words_of

# What a file's name may have beside the name of its card.
_FILLER = frozenset(
    (
        *PICTURES,
        *ICONS,
        *vocabulary(
            "card cards ico illus final new copy edit edited export cropped crop small large hires "
            "hd web print front face full color colour transparent svgrepo com karte carte carta"
        ),
    )
)
_VERSION = re.compile(r"(?<![a-z\d])(v\d+|\d+x\d+|\d+(px|dpi))(?![a-z\d])|@\dx|\(\d+\)", re.I)
# However many files have these, they mark another picture than the card's.
_OTHER_PICTURE = frozenset(vocabulary("back backs old mask rückseite verso"))
_MOST_WORDS = 16


class Wanted(NamedTuple):
    """A name to find. `context` has words that are true of its card, such as its sheet or type."""

    text: str
    context: frozenset[str] = frozenset()


class _Part(NamedTuple):
    """A run of words in a file's name, with those `beside` it that are no filler."""

    file: str
    beside: tuple[str, ...]
    length: int


class FileIndex:
    """The paths of some pictures, by every name that they might answer to."""

    def __init__(self, paths: Sequence[str]) -> None:
        sources = set(source_files(paths))
        self._by_tail = defaultdict[str, list[str]](list)
        self._by_stem = defaultdict[str, list[str]](list)
        self._by_words = defaultdict[str, list[str]](list)
        self._parts = defaultdict[str, list[_Part]](list)
        for path in paths:
            for tail in _tails(folded_name(path)):
                self._by_tail[tail].append(path)
            if path not in sources:
                self._by_stem[folded_name(stem_of(path))].append(path)
                self._by_words[_joined(words_of(stem_of(path)))].append(path)
                for run, part in _parts(path):
                    self._parts[run].append(part)
        self._first_words = {words_of(stem_of(path))[:1] for path in paths}
        self._count = len(paths)

    def find(self, wanted: Iterable[Wanted]) -> dict[Wanted, tuple[str, ...]]:
        """Return the files that each name may stand for: one if it is sure, several if in doubt.

        Names are found together, since "Sword" must not take the file of "Iron Sword".
        """
        if not self._count:
            return dict.fromkeys(wanted, ())
        whole = {each: self._whole_matches(each.text) for each in wanted}
        parts = {each: self._parts_for(each.text) for each, files in whole.items() if not files}
        claims = {file: _MOST_WORDS + 1 for files in whole.values() for file in files}
        for part in (part for found in parts.values() for part in found):
            claims[part.file] = max(claims.get(part.file, 0), part.length)
        parts = {
            each: [part for part in found if part.length == claims[part.file]]
            for each, found in parts.items()
        }
        affixes = self._affixes(parts)
        return {
            each: _best(files or _plausible(parts[each], each, affixes), each)
            for each, files in whole.items()
        }

    def _whole_matches(self, text: str) -> list[str]:
        stem = stem_of(text)
        by_path = (self._by_tail.get(tail) for tail in _tails(folded_name(text)))
        found = next(filter(None, by_path), None) or self._by_stem.get(folded_name(stem))
        if found:
            as_typed = [path for path in found if _tails(path)[-1] == _tails(text)[-1]]
            return as_typed or found
        return self._by_words.get(_joined(words_of(stem)) or "/", [])

    def _parts_for(self, text: str) -> list[_Part]:
        words = words_of(stem_of(text))
        forms = [words, words[1:] if words[:1] in (("the",), ("a",)) else ()]
        # A cell such as icon_anvil may have the filler that its file lacks.
        if " " not in text:
            forms.append(tuple(word for word in words if word not in _FILLER))
        return next(filter(None, (self._parts.get(_joined(form)) for form in forms if form)), [])

    def _affixes(self, parts: dict[Wanted, list[_Part]]) -> set[tuple[str, ...]]:
        """Return the words that are a habit of naming: several names have them, or every file."""
        names = defaultdict[tuple[str, ...], set[str]](set)
        for each, found in parts.items():
            for part in found:
                names[_unexplained(part, each)].add(each.text.casefold())
        shared = {words for words, texts in names.items() if len(texts) > 1}
        if self._count > 2 and len(self._first_words) == 1:
            shared |= self._first_words
        return {words for words in shared if _OTHER_PICTURE.isdisjoint(words)}


def stem_of(path: str) -> str:
    """Return a file's name without its folders, and without its ending if that is a picture's."""
    has_ending = path.lower().endswith((*PICTURE_ENDINGS, *UNREAD_ENDINGS))
    # A name such as "Hit / Run" is no path.
    name = _tails(path)[-1] if has_ending or " " not in path else path
    return name.rpartition(".")[0] if has_ending else name


def _tails(path: str) -> list[str]:
    parts = re.split(r"[\\/]", path)
    return ["/".join(parts[start:]) for start in range(len(parts))]


def _joined(words: Sequence[str]) -> str:
    """Run words together, but keep 1-2 apart from 12."""
    return "".join(f"{word}." if word.isdecimal() else word for word in words)


def _parts(path: str) -> Iterator[tuple[str, _Part]]:
    words = words_of(_VERSION.sub(" ", stem_of(path)))[:_MOST_WORDS]
    for start in range(len(words)):
        for end in range(start + 1, len(words) + 1):
            run, rest = words[start:end], (*words[:start], *words[end:])
            if not _FILLER.issuperset(run):
                beside = tuple(word for word in rest if word not in _FILLER)
                yield _joined(run), _Part(path, beside, len(run))


def _unexplained(part: _Part, wanted: Wanted) -> tuple[str, ...]:
    """Return the words beside a name that are neither numbering nor true of its card."""
    is_number = not any(map(str.isalpha, stem_of(wanted.text)))
    return tuple(
        word
        for word in part.beside
        if word not in wanted.context and (is_number or not word.isdecimal())
    )


def _plausible(
    parts: Sequence[_Part], wanted: Wanted, affixes: Collection[tuple[str, ...]]
) -> list[str]:
    plain = [part.file for part in parts if not _unexplained(part, wanted)]
    return plain or [part.file for part in parts if _unexplained(part, wanted) in affixes]


def _best(files: Sequence[str], wanted: Wanted) -> tuple[str, ...]:
    """Prefer the files whose paths say most of the card, and then those nearest to the top."""
    if len(files) < 2:
        return tuple(files)
    # One picture in two formats leaves no doubt.
    distinct = {file.rpartition(".")[0]: file for file in reversed(files)}.values()
    context = wanted.context.union(words_of(wanted.text))
    ranks = {
        file: (len(context.intersection(words_of(file))), -file.count("/")) for file in distinct
    }
    top = max(ranks.values())
    return tuple(sorted(file for file, rank in ranks.items() if rank == top))
