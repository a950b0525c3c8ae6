"""cardgen's own words and a game's fixed texts, in the language of an edition."""

from collections.abc import Iterator, Mapping
from decimal import Decimal

from cardgen.core.diagnostics import Diagnostic, worded_at
from cardgen.core.origins import Origin
from cardgen.core.phrases import listing
from cardgen.game.model import Language
from cardgen.game.rows import Row, fill
from cardgen.host.bundled import LAYOUTS, table

_ENGLISH = Language()
# These read the same in many languages, so their English form is no oversight.
_SIGNS = ("thousands", "decimal", "percent")


def english() -> Mapping[str, str | list[str]]:
    return table(LAYOUTS / "words.toml")


class Wording:
    """Remembers which of cardgen's words it has had to leave in English."""

    def __init__(self, language: Language = _ENGLISH) -> None:
        self.language = language
        self._left_in_english: dict[str, None] = {}

    def __call__(self, key: str, **values: object) -> str:
        """The words of that key in layouts/words.toml. A `count` chooses between a pair."""
        if key not in self.language.words and key not in _SIGNS:
            self._left_in_english[key] = None
        forms = self.language.words.get(key, english()[key])
        template = forms if isinstance(forms, str) else forms[values.get("count") != 1]
        texts = {
            name: self.number(v) if isinstance(v, int) else str(v) for name, v in values.items()
        }
        return fill(template, Row(texts))

    def number(self, value: float, places: int = 0) -> str:
        marks = {ord(","): self("thousands"), ord("."): self("decimal")}
        return f"{Decimal(value):,.{places}f}".translate(marks)

    def text(self, written: str) -> str:
        """A fixed text of the game's, such as a hand's name."""
        return self.language.texts.get(written, written)

    def new_notes(self, game_file: Origin) -> Iterator[Diagnostic]:
        """Of the words left in English since this was last asked."""
        keys, self._left_in_english, code = self._left_in_english, {}, self.language.code
        if keys and code and code.casefold().split("-")[0] != "en":
            cause = f"some of cardgen's own words print in English: {listing(keys, 8)}"
            remedy = f"Add them to [languages.{code}.words]. "
            remedy += f"`cardgen list GAME --language {code}` has them all."
            yield worded_at(game_file / "languages" / code, "note", cause, remedy)
