"""Find what a translation of the rules has left undone, by comparing it with the original.

Nothing records what was translated from what. So a passage is untranslated if it has the words of
one in the original, and missing if its section has fewer passages than the original's.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from markdown_it.tree import SyntaxTreeNode as Node

from cardgen.core.diagnostics import Diagnostic, InputError
from cardgen.core.origins import Origin
from cardgen.game.game_files import markdown_text, read_rulesheet_source
from cardgen.game.languages import has_words
from cardgen.game.model import Game, Language
from cardgen.rulesheet.markdown.inline_reader import DIRECTIVE
from cardgen.rulesheet.markdown.parser import parse_markdown

_QUOTED_LENGTH = 40


class Passage(NamedTuple):
    """A heading, a paragraph, a list's item or a table's row. Only a heading has a `level`."""

    text: str
    line: int | None
    level: str


class Shortfall(NamedTuple):
    """How many passages a translation lacks, and under which heading of the original, if known."""

    missing: int
    section: str = ""
    is_opening: bool = False


class TranslationGaps(NamedTuple):
    unchanged: tuple[Passage, ...] = ()
    shortfalls: tuple[Shortfall, ...] = ()

    @property
    def total(self) -> int:
        return len(self.unchanged) + sum(each.missing for each in self.shortfalls)


Section = Sequence[Passage]


def original_rules(game: Game) -> str:
    return markdown_text(read_rulesheet_source(game.root, game.rulesheet.file, Language(), None)[0])


def find_gaps(game: Game) -> TranslationGaps:
    """Compare a translation's rules with the original's. If it has none, all are unchanged."""
    try:
        original, translated = (
            list(_passages(parse_markdown(text, game.title).nodes))
            for text in (original_rules(game), markdown_text(game.markdown))
        )
    except InputError:  # The rulesheet of that language reports it.
        return TranslationGaps()
    # A game may well keep its name in every language.
    texts = {passage.text for passage in original} - {game.title}
    unchanged = (p for p in translated if p.text in texts and has_words(DIRECTIVE.sub("", p.text)))
    shortfalls = _shortfalls(_sections(original), _sections(translated))
    return TranslationGaps(tuple(unchanged), tuple(s for s in shortfalls if s.missing > 0))


def gap_notes(game: Game) -> Iterator[Diagnostic]:
    """Note the gaps in translated rules. Those with no file of their own have another note."""
    if not (game.has_translated_rules and game.markdown and game.markdown.file):
        return
    name, gaps = game.markdown.file.name, find_gaps(game)
    texts = tuple(_shortened(passage.text) for passage in gaps.unchanged[:3])
    for passage in gaps.unchanged:
        origin, count = Origin(name, passage.line), len(gaps.unchanged)
        yield Diagnostic.note("translation-rules-unchanged", origin, count=count, texts=texts)
    for shortfall in gaps.shortfalls:
        yield Diagnostic.note(
            "translation-rules-shorter",
            Origin(name),
            count=shortfall.missing,
            section=_shortened(shortfall.section),
            is_opening=shortfall.is_opening,
        )


def _shortened(text: str) -> str:
    return text if len(text) <= _QUOTED_LENGTH else f"{text[:_QUOTED_LENGTH].rstrip()}…"


def _passages(nodes: Iterable[Node], line: int | None = None, level: str = "") -> Iterator[Passage]:
    for node in nodes:
        start = node.map[0] + 1 if node.map else line
        if node.type == "tr" or (node.type == "inline" and node.content):
            yield Passage(" ".join(_words(node).split()), start, level)
        # Of the settings after a container's name, only a callout's title prints.
        elif node.type != "paragraph" or node.meta.get("name", "callout") == "callout":
            yield from _passages(node.children, start, node.tag if node.type == "heading" else "")


def _words(node: Node) -> str:
    """Return a node's text without its formatting, pictures, code and bare addresses."""
    if node.type in ("text", "text_special"):
        return node.content
    if node.type == "image" or node.markup in ("autolink", "linkify"):
        return " "
    inner = "".join(map(_words, node.children))
    return f"{inner} " if node.type in ("softbreak", "hardbreak", "th", "td") else inner


def _sections(passages: Iterable[Passage]) -> list[Section]:
    """Split at each heading. The first section is what comes before any, and may be empty."""
    sections: list[list[Passage]] = [[]]
    for passage in passages:
        if passage.level:
            sections.append([])
        sections[-1].append(passage)
    return [*sections]


def _shortfalls(original: list[Section], translated: list[Section]) -> list[Shortfall]:
    """Compare section by section if the headings correspond, and otherwise as a whole."""
    if [s[0].level for s in original[1:]] == [s[0].level for s in translated[1:]]:
        counts = [len(old) - len(new) for old, new in zip(original, translated, strict=True)]
        opening = Shortfall(counts[0], is_opening=len(original) > 1)
        return [opening, *map(Shortfall, counts[1:], (s[0].text for s in original[1:]))]
    if left_out := _left_out(original, translated):
        return [Shortfall(len(section), section[0].text) for section in left_out]
    return [Shortfall(sum(map(len, original)) - sum(map(len, translated)))]


def _left_out(original: list[Section], translated: list[Section]) -> list[Section]:
    """Return the run of sections that a translation skips, if their lengths allow only one."""
    before, after = _alike(original, translated), _alike(original[::-1], translated[::-1])
    is_certain = before > 0 and before + after == len(translated)
    return original[before : len(original) - after] if is_certain else []


def _alike(original: list[Section], translated: list[Section]) -> int:
    """Count the sections from the start that have the same length in both."""
    same = (len(old) == len(new) for old, new in zip(original, translated, strict=False))
    return sum(takewhile(bool, same))
