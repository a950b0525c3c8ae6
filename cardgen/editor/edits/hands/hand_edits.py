"""Add, change, rename, rank, duplicate and delete the hands of a ranking."""

from itertools import chain, count
from typing import Annotated, Any, Literal

from pydantic import Field

from cardgen.core.diagnostics import InputError
from cardgen.core.messages import Message
from cardgen.editor.edits.hands import hand_mentions
from cardgen.editor.edits.hands.engine_edits import remove_rules
from cardgen.editor.edits.hands.rules_draft import (
    RulesDraft,
    Translations,
    as_written,
    index_of_hand,
)
from cardgen.editor.edits.pending_edit import EditResult, PendingEdit
from cardgen.editor.loaded.hand_keys import hands_by_key
from cardgen.editor.loaded.hand_starts import first_deal_size
from cardgen.game.languages import Translator
from cardgen.game.model import Game, find_deck
from cardgen.game.schema.rules import Hand
from cardgen.proof.rule_results import as_typed
from cardgen.source.writing.toml_edits import Move

# A path within a hand, and its new value, or None to remove it.
_Change = tuple[Annotated[list[str | int], Field(min_length=1)], Any]


def add_hand(edit: PendingEdit, hand: Hand, deck: str = "") -> EditResult:
    """Add a hand below those that take more cards. With no ranking yet, start one on a `deck`."""
    draft, name, hands = RulesDraft(edit), _free_name(edit.game, hand.name), _hands(edit.game)
    larger = (n for n, other in enumerate(hands) if other.cards_needed > hand.cards_needed)
    settings = as_written(hand.model_dump(mode="json", exclude_unset=True)) | {"name": name}
    _insert(edit.game, draft, next(larger, len(hands)), settings, deck)
    draft.save()
    return EditResult(Message("edited-hand-added", hand=name), name)


def name_lowest_hand(edit: PendingEdit, name: str) -> EditResult:
    """Write down the hand that cardgen adds below a ranking, so that it can have a name."""
    if not (hands := _hands(edit.game)) or not hands[0].needs_cards:
        raise InputError("edit-hand-gone")
    draft, name, old = RulesDraft(edit), _checked_name(edit.game, name), Translator()("no_set")
    _insert(edit.game, draft, 0, {"name": name})
    draft.save()
    if as_typed(old) not in _names(edit.game):
        hand_mentions.follow_new_name(edit, old, name)
    return EditResult(Message("edited-hand-renamed", old=old, hand=name), name)


def duplicate_hand(edit: PendingEdit, hand: str) -> EditResult:
    """Copy a hand to just below itself, where the copy takes no deal from it."""
    draft, index = RulesDraft(edit), index_of_hand(edit.game, hand)
    if not (original := _hands(edit.game)[index]).needs_cards:
        raise InputError("edit-hand-must-stay-lowest")
    name = _free_name(edit.game, original.name)
    copied = {k: v for k, v in draft.hands[index].items() if k not in ("short", "example")}
    _insert(edit.game, draft, index, copied | {"name": name})
    draft.save()
    return EditResult(Message("edited-hand-added", hand=name), name)


def change_hand(edit: PendingEdit, hand: str, changes: list[_Change]) -> EditResult:
    """Change anything about a hand but its names."""
    draft, index = RulesDraft(edit), index_of_hand(edit.game, hand)
    for path, value in changes:
        draft.put(("ranking", "hands", index, *path), value)
    draft.save()
    return EditResult(Message("edited-rule", what=f"“{_hands(edit.game)[index].name}”"))


def rename_hand(edit: PendingEdit, hand: str, name: str) -> EditResult:
    draft, index = RulesDraft(edit), index_of_hand(edit.game, hand)
    old, name = _hands(edit.game)[index], _checked_name(edit.game, name, index)
    draft.hands[index]["name"] = name
    draft.save()
    # A name that another hand has too may mean that one.
    if name != old.name and as_typed(old.name) not in _names(edit.game, index):
        hand_mentions.follow_new_name(edit, old.name, name)
        for column in ("hand",) if old.short else ("hand", "short"):
            hand_mentions.follow_in_layouts(edit, column, old.name, name)
        hand_mentions.follow_in_translations(edit, draft, old.name, name)
    return EditResult(Message("edited-hand-renamed", old=old.name, hand=name), name)


def set_short_name(edit: PendingEdit, hand: str, text: str) -> EditResult:
    """Give a hand a shorter name, or take that away. What names it so follows."""
    draft, index = RulesDraft(edit), index_of_hand(edit.game, hand)
    old, short = _hands(edit.game)[index], text.strip() and _checked_name(edit.game, text, index)
    draft.put(("ranking", "hands", index, "short"), short or None)
    draft.save()
    hand_mentions.follow_in_layouts(edit, "short", old.short or old.name, short or old.name)
    if old.short and old.short != short:
        if as_typed(old.short) not in {as_typed(old.name), *_names(edit.game, index)}:
            hand_mentions.follow_new_name(edit, old.short, short or old.name)
        if short:
            hand_mentions.follow_in_translations(edit, draft, old.short, short)
        else:
            draft.take_unused_translations()
    return EditResult(Message("edited-rule", what=f"the short name of “{old.name}”"))


def delete_hand(edit: PendingEdit, hand: str) -> EditResult:
    """Put a hand in the bin. The last one takes its ranking along."""
    draft, index, hands = RulesDraft(edit), index_of_hand(edit.game, hand), _hands(edit.game)
    if len(hands) == 1:
        return remove_rules(edit, "ranking")
    written, name = draft.tables["ranking"]["hands"].pop(index), hands[index].name
    draft.save()
    edit.put_in_bin(
        Message("bin-hand", hand=name),
        "restore_hand",
        settings=written,
        lower=[each.name for each in hands[:index]],
        translations=draft.take_unused_translations(),
    )
    notices = tuple(hand_mentions.notices_of_deleted(edit, hands[index]))
    return EditResult(Message("edited-hand-deleted", hand=name), diagnostics=notices)


def restore_hand(
    edit: PendingEdit, settings: dict[str, Any], lower: list[str], translations: Translations
) -> EditResult:
    """Put a hand back above the nearest of the `lower` hands that is still there."""
    draft, hand, hands = RulesDraft(edit), Hand.model_validate(settings), _hands(edit.game)
    if not hands:
        raise InputError("edit-hand-needs-ranking")
    if as_typed(hand.name) in _names(edit.game):
        raise InputError("edit-setting-in-the-way", what=f"a hand “{hand.name}”")
    names, floor = [each.name for each in hands], int(not hands[0].needs_cards)
    index = next((names.index(name) + 1 for name in reversed(lower) if name in names), 0)
    _insert(edit.game, draft, max(index, floor) if hand.needs_cards else 0, settings)
    draft.save()
    draft.restore_translations(translations)
    return EditResult(Message("restored-setting", what=f"the hand “{hand.name}”"))


def move_hand(edit: PendingEdit, hand: str, onto: str) -> EditResult:
    """Give a hand the rank of another."""
    return _rank_hand(edit, index_of_hand(edit.game, hand), index_of_hand(edit.game, onto))


def step_hand(edit: PendingEdit, hand: str, by: Literal[-1, 1]) -> EditResult:
    index = index_of_hand(edit.game, hand)
    return _rank_hand(edit, index, index + by)


def _rank_hand(edit: PendingEdit, index: int, to: int) -> EditResult:
    hands, is_higher = _hands(edit.game), to > index
    to = min(max(to, 0), len(hands) - 1)
    if not (hands[index].needs_cards and hands[to].needs_cards):
        raise InputError("edit-hand-must-stay-lowest")
    edit.change_game_file(Move(("ranking", "hands", index), to))
    return EditResult(Message("edited-ranking", hand=hands[index].name, is_higher=is_higher))


def _hands(game: Game) -> list[Hand]:
    return list(hands_by_key(game).values())


def _insert(
    game: Game, draft: RulesDraft, index: int, hand: dict[str, Any], deck: str = ""
) -> None:
    if not game.rules.ranking:
        dealt = find_deck(game.decks, deck) if deck else game.dealt_deck
        named = {"deck": dealt.name} if len(game.decks) > 1 else {}
        draft.tables["ranking"] = named | {"cards": first_deal_size(dealt.cards), "hands": []}
    draft.tables["ranking"]["hands"].insert(index, hand)


def _names(game: Game, apart_from: int | None = None) -> set[str]:
    """Return what the hands are called, long and short, as the rules would compare that."""
    others = (hand for index, hand in enumerate(_hands(game)) if index != apart_from)
    return {as_typed(name) for hand in others for name in (hand.name, hand.short) if name}


def _free_name(game: Game, stem: str) -> str:
    names, taken = chain([stem], (f"{stem} {number}" for number in count(2))), _names(game)
    return next(name for name in names if as_typed(name) not in taken)


def _checked_name(game: Game, typed: str, own_index: int | None = None) -> str:
    if not (name := " ".join(typed.split())):
        raise InputError("edit-hand-name-blank")
    if as_typed(name) in _names(game, own_index):
        raise InputError("edit-hand-name-taken", name=name)
    return name
