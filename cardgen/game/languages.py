"""Choose the language of an edition, and check what the game file gives for it."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace

from cardgen.core.diagnostics import (
    Diagnostic,
    Severity,
    worded_at,
    worded_error,
    worded_usage_error,
)
from cardgen.core.file_kinds import PICTURE_ENDINGS, without_fragment
from cardgen.core.origins import Origin, origin_of
from cardgen.core.phrases import listing, suggest
from cardgen.core.shapes.card_shape import UNIT
from cardgen.game.model import Card, Deck, Language, Rules
from cardgen.game.nodes import Node, parameters_of
from cardgen.game.rows import Row, columns_in, one_or_more, shown
from cardgen.game.schema.elements import TextSpec
from cardgen.game.schema.game_file import GameFile, LanguageSpec
from cardgen.game.used_columns import headed_columns, printed_columns
from cardgen.game.wording import english

_CODE = re.compile(r"[a-z]{2,16}(-[a-z0-9]{1,8}){0,2}")
_LISTED = "`cardgen list GAME --language CODE` shows those that there are."
_NOT_WORDS = re.compile(r":[^:\s]+:|\{[^{}]*\}|</?[\w-]+>")


def chosen_language(spec: GameFile, typed: str | None) -> tuple[Language, LanguageSpec]:
    """With none typed, the game's own. A faulty replacement is left out, and reported later."""
    own = _as_code(spec.language or "")
    code = own if typed is None else _as_code(typed)
    if typed is not None and not _CODE.fullmatch(code):
        raise worded_usage_error(f'"{typed}" is not a language code. Write it like de or pt-BR.')
    written = next((name for name in spec.languages if _as_code(name) == code), code)
    given = spec.languages.get(written, LanguageSpec())
    words = {k: v for k, v in given.words.items() if not _foreign(v, _english_of(k))}
    texts = {k: v for k, v in given.texts.items() if not _foreign(v, k)}
    return Language(str(written), code != own, words, texts), given


def _as_code(text: str) -> str:
    return text.strip().casefold().replace("_", "-")


def has_words(text: str) -> bool:
    """Figures, icons and placeholders need no translation."""
    return any(map(str.isalpha, _NOT_WORDS.sub("", text)))


def fixed_texts(nodes: Sequence[Node], rules: Rules, rulesheet: str) -> list[str]:
    """What the game prints in its own words, outside its cells and its Markdown."""
    texts = [node.spec.text for node in nodes if isinstance(node.spec, TextSpec)]
    shown = printed_columns(nodes, rulesheet)
    texts += (v for node in nodes for k, v in parameters_of(node.spec).items() if k in shown)
    for hand in rules.ranking.hands if rules.ranking else ():
        texts += hand.name, hand.short or ""
    unheaded = (column for column, heading in headed_columns(rulesheet) if not heading)
    texts += (heading_for(c) for c in unheaded if c.casefold() not in ("name", "count"))
    return list(dict.fromkeys(filter(has_words, texts)))


def heading_for(column: str) -> str:
    return column[:1].upper() + column[1:].replace("_", " ")


def untranslated_texts(
    language: Language, texts: Iterable[str], file: Origin
) -> Iterator[Diagnostic]:
    if left := [f'"{text[:40]}"' for text in texts if text not in language.texts]:
        cause = f"these fixed texts print untranslated: {listing(left, 5)}"
        remedy = f"Add them to [languages.{language.code}.texts]. "
        remedy += f"`cardgen list GAME --language {language.code}` has them all."
        yield worded_at(file / "languages" / language.code, "note", cause, remedy)


def faulty_replacements(given: LanguageSpec, texts: Sequence[str]) -> Iterator[Diagnostic]:
    """`texts` are all that the game has to replace."""
    for key, value in given.words.items():
        if key in english():
            yield from _foreign_placeholders(key, value, _english_of(key))
        else:
            yield from _at(
                key, "warning", f'cardgen prints no "{key}"', suggest(key, english(), _LISTED)
            )
    for key, text in given.texts.items():
        yield from _foreign_placeholders(key, text, key)
        if key not in texts:
            yield from _at(
                key, "warning", f'the game has no text "{key}"', suggest(key, texts, _LISTED)
            )


def _english_of(key: str) -> str:
    return "".join(english().get(key, ""))


def _foreign(replacement: str | tuple[str, str], original: str) -> list[str]:
    return sorted(columns_in("".join(one_or_more(replacement))) - columns_in(original))


def _foreign_placeholders(
    key: str, replacement: str | tuple[str, str], original: str
) -> Iterator[Diagnostic]:
    if foreign := _foreign(replacement, original):
        known = listing(f"{{{name}}}" for name in sorted(columns_in(original)))
        remedy = f"Keep these as they are: {known}." if known else "Take it out."
        yield from _at(key, "error", f"the original has no {{{foreign[0]}}}", remedy)


def _at(key: str, severity: Severity, cause: str, remedy: str) -> Iterator[Diagnostic]:
    if origin := origin_of(key):
        yield worded_at(origin, severity, cause, remedy)


# MERGED: Give a deck's cards the cells of another language, such as `name_de` for `name`.
# MERGED:
# MERGED: A translation changes what prints. Conditions, colours and rules keep to the original, or
# MERGED: stop matching. Only a cell that is itself a file name or a length replaces its original ev

_LENGTH = re.compile(f"[0-9.]+ ?{UNIT}")


def translations_of(columns: Iterable[str], code: str) -> dict[str, str]:
    """The headings that may hold a translation, each with the column that it is for."""
    endings = dict.fromkeys((code.casefold(), code.casefold().replace("-", "_")))
    return {f"{column}_{ending}": column for column in columns for ending in endings}


def in_language(deck: Deck, code: str, name_column: str, printed: Collection[str]) -> Deck:
    """`printed` are the columns that are set as text, and so should have a translation."""
    cards, reference = (
        tuple(_translated(card, code, name_column) for card in some)
        for some in (deck.cards, deck.reference)
    )
    notes = (note for card in cards + reference for note in _fallbacks(card, code, printed))
    return replace(deck, cards=cards, reference=reference, diagnostics=(*deck.diagnostics, *notes))


def _translated(card: Card, code: str, name_column: str) -> Card:
    row = card.cells
    headings = translations_of(row, code)
    sources = {column: own for own, column in headings.items() if row.get(own)}
    if name_column in sources:
        sources.setdefault("name", sources[name_column])
    texts = {column: shown(row, own) for column, own in sources.items()}
    runs = {column: each for column, each in row.runs.items() if column not in sources}
    runs |= {column: row.runs[own] for column, own in sources.items() if own in row.runs}
    values = {column: text for column, text in texts.items() if _is_a_value(text)}
    return replace(
        card,
        name=texts.get(name_column) or texts.get("name") or card.name,
        untranslated_name=card.name,
        cells=Row(row, row.shown, texts, runs).updated(Row(values, translated=values)),
        numbered=tuple(_translated(copy, code, name_column) for copy in card.numbered),
    )


def _is_a_value(text: str) -> bool:
    return without_fragment(text).lower().endswith(PICTURE_ENDINGS) or bool(_LENGTH.fullmatch(text))


def _fallbacks(card: Card, code: str, printed: Collection[str]) -> Iterator[Diagnostic]:
    row = card.cells
    for column in (column for column in row if column in printed and column != "id"):
        if column not in row.translated and has_words(row[column]):
            heading = f"{column}_{code.casefold()}"
            cause = f'"{column}" has no translation, so it prints as written'
            remedy = f'Fill in the column "{heading}".'
            fault = worded_error(cause, remedy, subject=f"{card.table} {heading}")
            yield card.blamed(fault.as_diagnostic(severity="note"))
