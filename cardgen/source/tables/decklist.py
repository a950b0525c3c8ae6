"""Read a decklist, as people type it and deck sites export it: a count and a name on each line."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from cardgen.core import limits
from cardgen.core.diagnostics import Diagnostic
from cardgen.core.origins import Origin
from cardgen.source.tables.cells import ListedCard

_BULLET = r"(?:[-*•] +)?(?P<side>SB: *)?"
# "2 of Hearts" is a name.
_TIMES = r"(?: ?[x×*]\s|[X×]|\s(?!of ))"
_COUNTED = (
    re.compile(rf"{_BULLET}(?P<count>[0-9]{{1,6}}){_TIMES}\s*(?P<name>[^\t]+)"),
    re.compile(rf"{_BULLET}[x×](?P<count>[0-9]{{1,6}})\s+(?P<name>[^\t]+)"),
    re.compile(rf"{_BULLET}(?P<name>[^\t]+)\s\(?(?:[x×] ?|X)(?P<count>[0-9]{{1,6}})\)?"),
    re.compile(rf"{_BULLET}(?P<name>[^\t]+)\s\(?(?P<count>[0-9]{{1,6}})[x×]\)?"),
)
_COMMENT = re.compile(r"#|//|;|```|[-=_*~\s]+$")
# "Card #1" and "Fire // Ice" are names.
_END_COMMENT = re.compile(r"\s(?:#(?![0-9])|//\s*[a-z]).*")
_SECTION = re.compile(
    r"(?P<title>(?:main ?)?deck(?:list)?|main(?:board)?|(?:side|extra) ?(?:board|deck)?|maybeboard"
    r"|commanders?|companion|about|tokens|creatures|lands|spells|instants|sorceries|artifacts"
    r"|enchantments|planeswalkers)"
    r"|(?P<counted>[^:(]+?)\s*(?::\s*[0-9]*|\s[-–]\s[0-9]+|\([0-9]+(?: cards)?\):?)"
    r"|[\[!=~*-]+\s?(?P<marked>[^\[\]=~*]+?)\s?[\]=~*-]+|!(?P<flagged>\w+)",
    re.IGNORECASE,
)
_METADATA = re.compile(r"(name|title|author|format|date|deck( name)?)\s*[:=].*", re.IGNORECASE)
_TOTAL = re.compile(r"(total )?cards?( total)?|total", re.IGNORECASE)
# What deck sites put after a card: foil marks, labels, and a category after the set.
_MARKS = re.compile(r"\s(?:\*[A-Z]{1,4}\*|\^[^^]*\^|<[^<>]*>)|(?<=[0-9)])\s\[[^\[\]]*\]")
_CODE, _NUMBER = r"(?![IVX]+\b)(?=[0-9]*[A-Z])[A-Z0-9]{3,5}", r"(?:[A-Z0-9]{1,5}-)?[0-9]+[a-z★]?"
_WITH_SET = (
    re.compile(rf"(?P<name>.+) [(\[](?P<set>[A-Za-z0-9]{{2,6}})[)\]] #?(?P<number>{_NUMBER})"),
    re.compile(rf"(?P<name>.+) [(\[](?P<set>{_CODE})(?:[: ](?P<number>{_NUMBER}))?[)\]]"),
    re.compile(rf"\[(?P<set>{_CODE})(?:[:#](?P<number>{_NUMBER}))?\] (?P<name>.+)"),
    re.compile(rf"(?P<name>[^|]+)\|(?P<set>{_CODE})(?:\|.*)?"),
)
# These lists have no brackets round the set, so it is looked for only under their own sections.
_POKEMON_SECTIONS = ("pokémon", "pokemon", "trainer", "trainer cards", "energy")
_POKEMON = re.compile(r"(?P<name>.+) (?P<set>[A-Z][A-Z0-9-]{1,6}|Energy) (?P<number>[A-Z]*[0-9]+)")
_LONGEST_LINE = 300
_SAMPLE_LINES = 200


class _Line(NamedTuple):
    """A line that may be a card. One that `opens_block` may be its heading instead."""

    number: int
    section: str
    name: str
    copies: str | None
    opens_block: bool


def looks_like_a_decklist(text: str, file: str) -> bool:
    """Tell whether over a quarter of the first lines have a count, headings aside."""
    lines = list(islice(_lines(text[:100_000]), _SAMPLE_LINES))
    may_be_headings = len(lines) > 1 and lines[0].copies is None
    if may_be_headings and (file.lower().endswith(".csv") or _share_a_separator(lines)):
        return False
    counted = sum(line.copies is not None for line in lines)
    others = sum(line.copies is None and not line.opens_block for line in lines)
    return 3 * counted > others


def read_decklist(text: str, file: str) -> tuple[list[ListedCard], tuple[Diagnostic, ...]]:
    """Return the cards, and a note on how any lines with no count were taken."""
    lines = list(islice(_lines(text), limits.ROWS + 1))
    bare = [line for line in lines if line.copies is None]
    # A list that counts even its single cards has no count only on its headings.
    headings = bare if all(line.opens_block for line in bare) else []
    cards, skipped, heading = [], set(headings), None
    for line in lines:
        if line in skipped:
            heading = line
        else:
            is_under = heading and heading.section == line.section
            cards.append(_card(line, heading.name if heading and is_under else line.section))
    if not bare:
        return cards, ()
    note = Diagnostic.note(
        "decklist-line-is-heading" if headings else "decklist-line-is-card",
        Origin(file, bare[0].number),
        names=[line.name[:40] for line in bare],
    )
    return cards, (note,)


def _lines(text: str) -> Iterator[_Line]:
    section, opens = "", True
    for number, typed in enumerate(text.split("\n"), 1):
        line = typed.strip()
        if len(line) > _LONGEST_LINE and not _COMMENT.match(line):
            yield _Line(number, section, line, None, opens_block=False)
        elif not line or _COMMENT.match(line):
            title = _SECTION.fullmatch(line.strip("#/ ")[:_LONGEST_LINE])
            section, opens = title["title"] if title and title["title"] else section, True
        elif counted := _match_count(line := _END_COMMENT.sub("", line).strip()):
            if not _TOTAL.fullmatch(name := counted["name"].strip()):
                own = "Sideboard" if counted["side"] else section
                yield _Line(number, own, name, counted["count"], opens)
            opens = False
        elif title := _SECTION.fullmatch(line):
            section, opens = next(filter(None, title.groups())).strip(), False
        elif section.casefold() not in ("about", "metadata") and not _METADATA.fullmatch(line):
            yield _Line(number, section, line.lstrip("-*• "), None, opens)
            opens = False


def _share_a_separator(lines: Sequence[_Line]) -> bool:
    return any(all(mark in line.name for line in lines) for mark in ",;|")


def _match_count(line: str) -> re.Match[str] | None:
    return next(filter(None, (pattern.fullmatch(line) for pattern in _COUNTED)), None)


def _card(line: _Line, section: str) -> ListedCard:
    cells = {"name": line.name, "count": line.copies or "1"}
    if len(line.name) <= _LONGEST_LINE:
        cells["name"] = name = _MARKS.sub("", line.name).strip()
        forms = (*_WITH_SET, _POKEMON) if section.casefold() in _POKEMON_SECTIONS else _WITH_SET
        if printing := next(filter(None, (form.fullmatch(name) for form in forms)), None):
            parts = printing.groupdict()
            cells |= {"name": parts["name"], "set": parts["set"]}
            cells |= {"set number": parts["number"]} if parts.get("number") else {}
    return ListedCard(line.number, cells | ({"section": section} if section else {}))
