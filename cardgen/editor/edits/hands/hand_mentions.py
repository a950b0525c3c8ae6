"""Find what names a hand or needs a table of the rules, and make it follow a hand's new name."""

import re
from collections.abc import Collection, Iterator

from cardgen.core.diagnostics import Diagnostic, InputError
from cardgen.core.origins import Origin
from cardgen.editor.edits.hands.rules_draft import RulesDraft
from cardgen.editor.edits.pending_edit import PendingEdit
from cardgen.editor.edits.rulesheet_notices import find_lines, lines_where
from cardgen.editor.loaded.translations import rulesheet_texts
from cardgen.game.model import Game
from cardgen.game.rows import comparison_key, listed_values
from cardgen.game.schema.base_model import Where
from cardgen.game.schema.rules import Hand
from cardgen.host.confined_files import ASSETS_PREFIX
from cardgen.proof.rule_results import as_typed
from cardgen.source.tables.cells import column_name
from cardgen.source.writing.toml_edits import Rename

_QUOTES = "\"'“”„"
_OPENING = r"(?<!\\)\{\{\s*"
_IF_HAND = r":{3,}[ \t]*if[ \t]+hand[ \t]+([^\n]*?)(?=(?:[ \t]+:{3,})?[ \t]*$)"
_RANK = _OPENING + r"rank\s+([^{}]*?)(?=\s*\}\})"
_NOT = _OPENING + r"""verdict\s[^{}]*?\bnot=("[^"]*"|'[^']*'|[“„][^“”]*[“”]|[^\s{}]+)"""
# The name is the one group that takes part, and it ends the match.
_MENTION = re.compile("|".join((_IF_HAND, _RANK, _NOT)), re.IGNORECASE | re.MULTILINE)
_FENCE = re.compile(r"[\s>]*:{3,}[ \t]*(\S?)")
_NOT_IN_A_DIRECTIVE = re.compile(r'[={}"“”„\\]')
# For each table of the rules, the directives that need it, and what a layout repeats over.
_DIRECTIVES = {
    "ranking": "rank|ranking|verdict|deals|deal-size|ending",
    "showdown": "players|ties|showdown|game-length",
    "tricks": "turns|which-wins|chances|sample-round",
}
_REPEATS = {"ranking": "hands|ranking|wilds|(example|groups)-.*", "showdown": "ties"}


def follow_new_name(edit: PendingEdit, old: str, new: str) -> None:
    """Make the rulesheet in each language say `new` where it names a hand as `old`."""

    def renamed(mention: re.Match[str]) -> str:
        if _name_in(mention) != as_typed(old):
            return mention[0]
        if sign := _NOT_IN_A_DIRECTIVE.search(new):
            raise InputError("edit-hand-name-unusable", sign=sign[0])
        return f'{mention[0].removesuffix(_typed_in(mention))}"{new}"'

    for file, text in rulesheet_texts(edit.view).items():
        if (changed := _MENTION.sub(renamed, text)) != text:
            edit.write_rules(file, changed)


def follow_in_layouts(edit: PendingEdit, column: str, old: str, new: str) -> None:
    """Follow a name into conditions on the `hand` or `short` of a repeat over the hands."""
    if any(column in deck.cards[0].cells for deck in edit.game.decks):
        return
    for place, condition in dict(_conditions(edit.game)).items():
        for key, wanted in condition.items():
            values = list(listed_values(wanted)) if column_name(key) == column else []
            renamed = [new if comparison_key(v) == comparison_key(old) else v for v in values]
            if renamed != values and not place.file.startswith(ASSETS_PREFIX):
                edit.set(place / key, renamed[0] if isinstance(wanted, str) else renamed)


def follow_in_translations(edit: PendingEdit, draft: RulesDraft, old: str, new: str) -> None:
    """Give a new name the translations of the old one, which keeps them only if it still prints."""
    unused = draft.unused_translations()
    for code, language in edit.view.definition.spec.languages.items():
        place = edit.game.origin.joined("languages", code, "texts")
        if old not in language.texts:
            continue
        if old in unused.get(code, ()):
            if new in language.texts:
                edit.remove(place / old)
            else:
                edit.change_game_file(Rename((place / old).keys, new))
        elif new not in language.texts:
            edit.set(place / new, language.texts[old])


def notices_of_deleted(edit: PendingEdit, hand: Hand) -> Iterator[Diagnostic]:
    """Tell where the rules name a hand that goes: in passages that go with it, or elsewhere."""
    written = [name for name in (hand.name, hand.short) if name]
    languages = edit.view.definition.spec.languages.values()
    translated = (each.texts.get(name, name) for each in languages for name in written)
    names = set(map(as_typed, (*written, *translated)))
    for found in find_lines(edit, lambda text: _lines_naming(text, names)[1]):
        yield from found.notices(
            Diagnostic.warning(
                "edited-hand-still-named", file=found.label, hand=hand.name, lines=found.lines
            )
        )
    for found in find_lines(edit, lambda text: _lines_naming(text, names)[0]):
        yield from found.notices(
            Diagnostic.note("edited-hand-passage-left-out", file=found.label, hand=hand.name)
        )


def notices_of_removed(edit: PendingEdit, tables: Collection[str]) -> Iterator[Diagnostic]:
    """Tell where the rules show something from tables that go."""
    names = "|".join(_DIRECTIVES[table] for table in tables)
    directive = re.compile(rf"{_OPENING}({names})(?![\w-])", re.IGNORECASE)
    for found in find_lines(edit, lines_where(directive.search)):
        yield from found.notices(
            Diagnostic.warning("edited-rules-still-shown", file=found.label, lines=found.lines)
        )


def refuse_if_on_cards(game: Game, tables: Collection[str]) -> None:
    """Refuse to remove tables that a layout repeats over, which could then not be drawn."""
    patterns = [_REPEATS[table] for table in tables if table in _REPEATS]
    decks = {deck.name for deck in game.decks}
    for node in game.nodes:
        over = node.spec.repeat and node.spec.repeat.over
        if over and over not in decks and any(re.fullmatch(each, over) for each in patterns):
            _, layout, *_, layer = node.set_by["type"].keys
            raise InputError("edit-rules-on-cards", layout=layout, layer=layer)


def _typed_in(mention: re.Match[str]) -> str:
    return mention[mention.lastindex or 0]


def _name_in(mention: re.Match[str]) -> str:
    typed = _typed_in(mention)
    return as_typed(typed[1:-1] if typed[:1] in _QUOTES else typed)


def _lines_naming(text: str, names: Collection[str]) -> tuple[list[int], list[int]]:
    """Return the lines that open an `::: if hand` of a hand, and those that name it outside one."""
    passages, loose, depends = [], [], list[bool]()
    for number, line in enumerate(text.split("\n"), 1):
        is_named = any(_name_in(mention) in names for mention in _MENTION.finditer(line))
        if not (fence := _FENCE.match(line)):
            loose += [number] * (is_named and not any(depends))
        elif fence[1]:
            depends.append(is_named)
            passages += [number] * is_named
        else:
            del depends[-1:]
    return passages, loose


def _conditions(game: Game) -> Iterator[tuple[Origin, Where]]:
    for node in game.nodes:
        for key in ("when", "unless"):
            if isinstance(condition := getattr(node.spec, key), dict):
                yield node.set_by[key] / key, condition
        if repeat := node.spec.repeat:
            yield node.set_by["repeat"] / "repeat" / "where", repeat.where
