"""Print a game in another language: cardgen's own words, the game's fixed texts, and its cells.

A translation changes only what prints. Conditions, colours and rules keep to the original cells, or
they would stop matching. The exception is a translated cell that is a file name or a length, which
replaces its original everywhere.
"""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from decimal import Decimal

from cardgen.core.diagnostics import Diagnostic, InputError, UsageError
from cardgen.core.file_kinds import PICTURE_ENDINGS, without_fragment
from cardgen.core.origins import Origin, origin_of
from cardgen.core.shapes.card_shape import UNIT_PATTERN
from cardgen.game.element_tree import ElementNode
from cardgen.game.model import Card, Deck, GameplayRules, Language
from cardgen.game.rows import Row, as_tuple, fill_template, shown_text, template_columns
from cardgen.game.schema.game_file import GameFile, LanguageSpec
from cardgen.game.used_columns import headed_columns, printed_columns
from cardgen.host.bundled import LAYOUTS, read_toml

_ENGLISH = Language()
# These read the same in many languages, so their English form is no oversight.
_SIGNS = ("thousands", "decimal", "percent")
_CODE = re.compile(r"[a-z]{2,16}(-[a-z0-9]{1,8}){0,2}")
_NOT_WORDS = re.compile(r":[^:\s]+:|\{[^{}]*\}|</?[\w-]+>")
_LENGTH = re.compile(f"[0-9.]+ ?{UNIT_PATTERN}")


def english_words() -> Mapping[str, str | list[str]]:
    """Return cardgen's own words by key. A pair is a singular and a plural."""
    return read_toml(LAYOUTS / "words.toml")


class Translator:
    """Gives the words to print in a language, and remembers those that it had to leave English."""

    def __init__(self, language: Language = _ENGLISH) -> None:
        self.language = language
        self._left_in_english: dict[str, None] = {}

    def __call__(self, key: str, **values: object) -> str:
        """Return the words of a key in layouts/words.toml. A `count` chooses between a pair."""
        self.will_print(key)
        forms = self.language.words.get(key, english_words()[key])
        template = forms if isinstance(forms, str) else forms[values.get("count") != 1]
        texts = {
            name: self.number(v) if isinstance(v, int) else str(v) for name, v in values.items()
        }
        return fill_template(template, Row(texts))

    def will_print(self, *keys: str) -> None:
        """Remember words for the note, if they have no translation."""
        for key in keys:
            if key not in self.language.words and key not in _SIGNS:
                self._left_in_english[key] = None

    def number(self, value: float, places: int = 0) -> str:
        marks = {ord(","): self("thousands"), ord("."): self("decimal")}
        return f"{Decimal(value):,.{places}f}".translate(marks)

    def text(self, original: str) -> str:
        """Translate one of the game's fixed texts, such as a hand's name."""
        return self.language.texts.get(original, original)

    def new_notes(self, game_file: Origin) -> Iterator[Diagnostic]:
        """Yield a note of the words that have been left in English since the last call."""
        keys, self._left_in_english, code = self._left_in_english, {}, self.language.code
        if keys and code and code.casefold().split("-")[0] != "en":
            origin = game_file / "languages" / code
            yield Diagnostic.note("translation-words-missing", origin, keys=keys, language=code)


def select_language(spec: GameFile, typed: str | None) -> tuple[Language, LanguageSpec]:
    """Return the language of a code, or the game's own for None, and its table in the game file.

    A translation with a wrong placeholder is left out here, and `check_translations` reports it.
    """
    own = normalised_code(spec.language or "")
    code = own if typed is None else normalised_code(typed)
    if typed is not None and not _CODE.fullmatch(code):
        raise UsageError("language-code-invalid", value=typed)
    key = next((name for name in spec.languages if normalised_code(name) == code), code)
    given = spec.languages.get(key, LanguageSpec())
    words = {k: v for k, v in given.words.items() if not added_placeholders(v, _english_of(k))}
    texts = {k: v for k, v in given.texts.items() if not added_placeholders(v, k)}
    return Language(str(key), code != own, words, texts), given


def normalised_code(text: str) -> str:
    return text.strip().casefold().replace("_", "-")


def has_words(text: str) -> bool:
    """Tell whether a text has more to translate than figures, icons and placeholders."""
    return any(map(str.isalpha, _NOT_WORDS.sub("", text)))


def fixed_texts(nodes: Sequence[ElementNode], rules: GameplayRules, markdown: str) -> list[str]:
    """Return what the game prints in its own words, outside its cells and its Markdown."""
    printed = printed_columns(nodes, markdown)
    texts = [text for node in nodes for text in node_texts(node, printed)]
    for hand in rules.ranking.hands if rules.ranking else ():
        texts += hand.name, hand.short or ""
    texts += (tie.column or "" for tie in (rules.showdown.ties if rules.showdown else ()))
    unheaded = (column for column, heading in headed_columns(markdown) if not heading)
    texts += (default_heading(c) for c in unheaded if c.casefold() not in ("name", "count"))
    return list(dict.fromkeys(filter(has_words, texts)))


def node_texts(node: ElementNode, printed: Collection[str]) -> list[str]:
    """Return an element's own texts, and its values for the parameters that are `printed`."""
    parameters = node.spec.parameter_values().items()
    return [*node.spec.texts(), *(value for name, value in parameters if name in printed)]


def default_heading(column: str) -> str:
    return column[:1].upper() + column[1:].replace("_", " ")


def check_texts_translated(
    language: Language, texts: Iterable[str], game_file: Origin
) -> Iterator[Diagnostic]:
    if missing := [text[:40] for text in texts if text not in language.texts]:
        origin, code = game_file / "languages" / language.code, language.code
        yield Diagnostic.note("translation-texts-missing", origin, texts=missing, language=code)


def check_translations(spec: LanguageSpec, texts: Sequence[str]) -> Iterator[Diagnostic]:
    """Check a language's `words` against cardgen's, and its `texts` against the game's `texts`."""
    for key, words in spec.words.items():
        if key in english_words():
            yield from _check_placeholders(key, words, _english_of(key))
        else:
            yield Diagnostic.warning(
                "translation-word-unknown", origin_of(key), key=key, known=english_words()
            )
    for key, text in spec.texts.items():
        yield from _check_placeholders(key, text, key)
        if key not in texts:
            yield Diagnostic.warning(
                "translation-text-unknown", origin_of(key), key=key, known=texts
            )


def _english_of(key: str) -> str:
    return "".join(english_words().get(key, ""))


def added_placeholders(translation: str | tuple[str, str], original: str) -> list[str]:
    """Return the columns that a translation names and its original does not, which is an error."""
    return sorted(template_columns("".join(as_tuple(translation))) - template_columns(original))


def _check_placeholders(
    key: str, translation: str | tuple[str, str], original: str
) -> Iterator[Diagnostic]:
    if added := added_placeholders(translation, original):
        known = [f"{{{name}}}" for name in sorted(template_columns(original))]
        yield Diagnostic.error(
            "translation-placeholder-unknown", origin_of(key), name=added[0], known=known
        )


def translation_headings(columns: Iterable[str], code: str) -> dict[str, str]:
    """Map each heading that may hold a translation, such as name_de, to its original column."""
    endings = dict.fromkeys((code.casefold(), code.casefold().replace("-", "_")))
    return {f"{column}_{ending}": column for column in columns for ending in endings}


def translate_deck(deck: Deck, code: str, name_column: str, printed: Collection[str]) -> Deck:
    """Give a deck's cards their translated cells, and note each `printed` one that has none."""
    cards, reference = (
        tuple(_translate_card(card, code, name_column) for card in some)
        for some in (deck.cards, deck.reference)
    )
    notes = (
        note for card in cards + reference for note in _untranslated_cells(card, code, printed)
    )
    return replace(deck, cards=cards, reference=reference, diagnostics=(*deck.diagnostics, *notes))


def _translate_card(card: Card, code: str, name_column: str) -> Card:
    row = card.cells
    headings = translation_headings(row, code)
    sources = {column: own for own, column in headings.items() if row.get(own)}
    if name_column in sources:
        sources.setdefault("name", sources[name_column])
    texts = {column: shown_text(row, own) for column, own in sources.items()}
    runs = {column: each for column, each in row.runs.items() if column not in sources}
    runs |= {column: row.runs[own] for column, own in sources.items() if own in row.runs}
    values = {column: text for column, text in texts.items() if is_a_value(text)}
    return replace(
        card,
        name=texts.get(name_column) or texts.get("name") or card.name,
        untranslated_name=card.name,
        cells=Row(row, row.shown, texts, runs).updated(Row(values, translated=values)),
        numbered=tuple(_translate_card(copy, code, name_column) for copy in card.numbered),
    )


def is_a_value(text: str) -> bool:
    """Tell whether a cell is a picture's file name or a length, and so is not words."""
    return without_fragment(text).lower().endswith(PICTURE_ENDINGS) or bool(_LENGTH.fullmatch(text))


def _untranslated_cells(card: Card, code: str, printed: Collection[str]) -> Iterator[Diagnostic]:
    row = card.cells
    for column in (column for column in row if column in printed and column != "id"):
        if column not in row.translated and has_words(row[column]):
            heading = f"{column}_{code.casefold()}"
            error = InputError("translation-cell-missing", column=column, heading=heading)
            error = error.grouped_by((card.table, heading))
            yield card.locate_diagnostic(error.as_diagnostic(severity="note"))
