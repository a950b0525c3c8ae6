"""Report the letters that a chosen font lacks, and that the fallback font prints in its place.

Signs and emoji are meant to come from other fonts, and a letter that no font has is an error.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

from cardgen.core.diagnostics import Diagnostic, InputError
from cardgen.game.game_files import markdown_text
from cardgen.game.model import Game
from cardgen.game.rows import Row, printed_text, split_template
from cardgen.layout.elements.text import TextElement
from cardgen.source.tables.cells import column_name
from cardgen.text.fonts import FontLibrary

_LETTERS = ("Lu", "Ll", "Nd")
# From here on, what Unicode calls a letter is a sign, such as ℓ or ℝ.
_FIRST_SIGN = "\u2100"
_HEADING = re.compile(r"^#+ .*", re.MULTILINE)
_TAGS_AND_NAMES = re.compile(r"<[^<>]*>|\{\{[^{}]*\}\}|:[\w-]+:")


def check_letters(game: Game, fonts: FontLibrary) -> Iterator[Diagnostic]:
    """Warn of letters in the title, and note those that the user's own fonts lack elsewhere."""
    elements = _text_elements(game)
    titles = _titles_by_font(game, elements)
    in_title, elsewhere = defaultdict[str, set[str]](set), defaultdict[str, set[str]](set)
    for name in dict.fromkeys((*game.theme.fonts, *(spec.font for spec in elements))):
        with suppress(InputError):  # A font that cannot be opened is reported where it is named.
            first = fonts.chain(name).fonts[0]
            others = _set_in(name, game, elements) if fonts.is_own(first) else ""
            for found, text in (in_title, titles.get(name, "")), (elsewhere, others):
                found[first.name].update(fonts.left_to_fallback(name, _letters(text)))
    for font, letters in in_title.items():
        if letters:
            origin, listed = game.origin / "title", sorted(letters)
            yield Diagnostic.warning("font-lacks-title-letters", origin, font=font, letters=listed)
        if rest := sorted(elsewhere[font] - letters):
            yield Diagnostic.note("font-lacks-letters", game.origin, font=font, letters=rest)


def _text_elements(game: Game) -> list[TextElement]:
    specs = (node.spec for node in game.nodes if not node.hidden)
    return [spec for spec in specs if isinstance(spec, TextElement)]


def _titles_by_font(game: Game, elements: Sequence[TextElement]) -> Mapping[str, str]:
    """Return the title as each font prints it. With no layout for it, the documents still do."""
    # On the box and the rulesheet {title} is the game's, but on a card it is a column.
    columns = {"game_title"} | ({"title"} - game.cards[0].cells.keys() if game.cards else set())
    titles: dict[str, str] = defaultdict(str)
    for spec in elements:
        if spec.text == game.title or not columns.isdisjoint(_columns_in(spec.text)):
            titles[spec.font] += game.title.upper() if spec.uppercase else game.title
    return {"display": game.title} | titles


def _columns_in(text: str) -> list[str]:
    return [column_name(part) for part, is_cell in split_template(text) if is_cell]


def _set_in(font: str, game: Game, elements: Sequence[TextElement]) -> str:
    """Return all that the layouts and the rulesheet set in a font, but for parameters."""
    rules = markdown_text(game.markdown)
    headings = "".join(_HEADING.findall(rules))
    texts = [{"display": game.title + headings, "body": game.subtitle + rules}.get(font, "")]
    subtitles = Row(dict.fromkeys(("subtitle", "game_subtitle"), game.subtitle))
    rows = [subtitles, *(card.cells for card in game.printed)]
    for spec in (spec for spec in elements if spec.font == font):
        template = game.language.texts.get(spec.text, spec.text)
        fixed = (part for part, is_cell in split_template(template) if not is_cell)
        cells = (
            printed_text(row, column)
            for column in _columns_in(template)
            for row in rows
            if column in row
        )
        text = " ".join((*fixed, *cells))
        texts.append(text.upper() if spec.uppercase else text)
    return _TAGS_AND_NAMES.sub("", " ".join(texts))


def _letters(text: str) -> list[str]:
    """Return the digits and the letters that have capitals, which are all that the fallback has."""
    characters = set(unicodedata.normalize("NFC", text))
    return [c for c in characters if unicodedata.category(c) in _LETTERS and c < _FIRST_SIGN]
