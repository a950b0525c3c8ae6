"""Change the text of the rules, and the order of the hands."""

from typing import Literal

from cardgen.core.diagnostics import InputError
from cardgen.core.messages import Message
from cardgen.editor.edits.pending_edit import EditResult, PendingEdit
from cardgen.editor.loaded.hand_keys import hands_by_key
from cardgen.game.game_files import DEFAULT_RULESHEET, translated_name
from cardgen.source.writing.toml_edits import Move


def write_rules(edit: PendingEdit, text: str) -> EditResult:
    """Replace the rules in the language in view. A translation that has none gets its own file."""
    markdown, language = edit.game.markdown, edit.game.language
    if markdown and not markdown.file:
        raise InputError(markdown.diagnostics[0].message)
    name = markdown.file.name if markdown and markdown.file else DEFAULT_RULESHEET
    if language.is_translation and not edit.game.has_translated_rules:
        name = translated_name(name, language.code)
    edit.write_rules(name, text)
    return EditResult(Message("edited-rules"))


def move_hand(edit: PendingEdit, hand: str, onto: str) -> EditResult:
    """Give a hand the rank of another."""
    return _rank_hand(edit, _index_of(edit, hand), _index_of(edit, onto))


def step_hand(edit: PendingEdit, hand: str, by: Literal[-1, 1]) -> EditResult:
    index = _index_of(edit, hand)
    return _rank_hand(edit, index, index + by)


def _index_of(edit: PendingEdit, key: str) -> int:
    if key not in (keys := list(hands_by_key(edit.game))):
        raise InputError("edit-hand-gone")
    return keys.index(key)


def _rank_hand(edit: PendingEdit, index: int, to: int) -> EditResult:
    hands, is_higher = list(hands_by_key(edit.game).values()), to > index
    to = min(max(to, 0), len(hands) - 1)
    if not (hands[index].needs_cards and hands[to].needs_cards):
        raise InputError("edit-hand-must-stay-lowest")
    edit.change_game_file(Move(("ranking", "hands", index), to))
    return EditResult(Message("edited-ranking", hand=hands[index].name, is_higher=is_higher))
