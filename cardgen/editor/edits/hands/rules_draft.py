"""Change a copy of the rules engine's tables, and save it only if the rules still work."""

import re
from collections.abc import Sequence
from typing import Any, Literal, get_args

from cardgen.core.diagnostics import Diagnostic, InputError, errors
from cardgen.editor.edits.pending_edit import PendingEdit
from cardgen.editor.loaded.hand_keys import hands_by_key
from cardgen.editor.loaded.hand_starts import values_in
from cardgen.game.decks import find_dealt_deck
from cardgen.game.game_files import markdown_text
from cardgen.game.languages import fixed_texts
from cardgen.game.model import Game, GameplayRules
from cardgen.game.rows import row_matches
from cardgen.game.schema.game_file import GameFile
from cardgen.game.schema.validation import validate
from cardgen.proof.rule_checks import NEEDS_AN_ORDER, check_rules
from cardgen.rules.scales import Scale

TableName = Literal["ranking", "showdown", "tricks"]
# For each language's code, the translations of some fixed texts.
Translations = dict[str, dict[str, str]]
TABLES: tuple[TableName, ...] = get_args(TableName)

_WHOLE_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,8}")


class RulesDraft:
    """The `tables` of the rules as they are written, for an edit to change and then save."""

    def __init__(self, edit: PendingEdit) -> None:
        self._edit, self._game = edit, edit.game
        # An invalid value is left out of the game, so the page has not shown what is written.
        for error in edit.view.setting_errors:
            if (error.key or "").startswith(TABLES):
                raise InputError(error.message)
        written = {name: edit.written(self._game.origin / name) for name in TABLES}
        self.tables: dict[str, Any] = {
            name: each for name, each in written.items() if each is not None
        }
        self._had = set(self.tables)

    @property
    def hands(self) -> list[dict[str, Any]]:
        return list(self.tables.get("ranking", {}).get("hands", ()))

    def put(self, path: Sequence[str | int], value: Any) -> None:
        """Set the value at a path, or remove its key for None."""
        try:
            _put(self.tables, path, as_written(value))
        except (AttributeError, LookupError, TypeError):
            raise InputError("edit-rule-gone") from None

    def save(self) -> None:
        """Record the changes, unless they would put an error in the rules."""
        if unplaced := [e for e in self._new_errors() if e.code in NEEDS_AN_ORDER]:
            for column in dict.fromkeys(error.message.get("column") for error in unplaced):
                self._add_order(column)
        if new := self._new_errors():
            raise InputError("edit-would-break-game", cause=new[0].message)
        for name in TABLES:
            if name in self.tables:
                self._edit.set(self._game.origin / name, self.tables[name])
            elif name in self._had:
                self._edit.remove(self._game.origin / name)

    def unused_translations(self) -> Translations:
        """Return the translations of texts that the game has now, and will no longer have."""
        nodes, markdown = self._game.nodes, markdown_text(self._game.markdown)
        before, after = (
            set(fixed_texts(nodes, r, markdown)) for r in (self._game.rules, self._rules())
        )
        languages = self._edit.view.definition.spec.languages.items()
        found = {
            code: {text: new for text, new in each.texts.items() if text in before - after}
            for code, each in languages
        }
        return {code: texts for code, texts in found.items() if texts}

    def take_unused_translations(self) -> Translations:
        """Remove those translations, and return them for the bin."""
        for code, texts in (unused := self.unused_translations()).items():
            for text in texts:
                self._edit.remove(self._game.origin.joined("languages", code, "texts", text))
        return unused

    def restore_translations(self, translations: Translations) -> None:
        """Give each language that the game still has those of the translations that it lacks."""
        for code, language in self._edit.view.definition.spec.languages.items():
            for text, translated in translations.get(code, {}).items():
                if text not in language.texts:
                    place = self._game.origin.joined("languages", code, "texts", text)
                    self._edit.set(place, translated)

    def _rules(self) -> GameplayRules:
        origin = self._game.origin
        spec, invalid = validate(GameFile, {"format": 1, **self.tables}, lambda path: origin)
        if invalid or not spec:
            raise InputError("edit-would-break-game", cause=invalid[0].message)
        return GameplayRules(origin, spec.ranking, spec.showdown, spec.tricks)

    def _new_errors(self) -> list[Diagnostic]:
        """Return the errors that the rules lack now. One that only changes its figures is old.

        So is one that wild cards were hiding, or they could not be chosen step by step.
        """
        old, new = self._game.rules, self._rules()
        had = _errors_in(self._game, old)
        if old.ranking and new.ranking and old.ranking.wild != new.ranking.wild:
            none_wild = old.ranking.model_copy(update={"wild": {}})
            had += _errors_in(self._game, old._replace(ranking=none_wild))
        known = set(map(_subject, had))
        return [each for each in _errors_in(self._game, new) if _subject(each) not in known]

    def _add_order(self, column: str) -> None:
        """Put a column's values in the deck's order, since a run or a tie now goes by them."""
        rules = self._rules()
        if rules.ranking and not Scale(column, rules.ranking.order).listed:
            cards, wild = find_dealt_deck(self._game.decks, rules)[0].cards, rules.ranking.wild
            natural = [card for card in cards if not (wild and row_matches(card.cells, wild))]
            self.put(("ranking", "order", column), values_in(natural, column))


def index_of_hand(game: Game, key: str) -> int:
    if key not in (keys := list(hands_by_key(game))):
        raise InputError("edit-hand-gone")
    return keys.index(key)


def _errors_in(game: Game, rules: GameplayRules) -> list[Diagnostic]:
    deck, in_choice = find_dealt_deck(game.decks, rules)
    return errors((*in_choice, *check_rules(rules, deck.cards)))


def _subject(error: Diagnostic) -> tuple[str, Any]:
    return error.code, error.message.get("column")


def _put(owner: Any, path: Sequence[str | int], value: Any) -> None:
    step, *rest = path
    if rest:
        _put(owner.setdefault(step, {}) if isinstance(owner, dict) else owner[step], rest, value)
        if step in ("order", "sum") and not owner[step]:
            del owner[step]
    elif value is not None:
        owner[step] = value
    else:
        owner.pop(step, None)


def as_written(value: Any) -> Any:
    """Write whole numbers as numbers. The page has them as texts, as the game does."""
    if isinstance(value, dict):
        return {key: as_written(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return list(map(as_written, value))
    return int(value) if isinstance(value, str) and _WHOLE_NUMBER.fullmatch(value) else value
