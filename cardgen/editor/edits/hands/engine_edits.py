"""Change the settings of a ranking, a showdown or a trick game, and remove one of those."""

from typing import Any

from cardgen.core.diagnostics import InputError
from cardgen.core.messages import Message
from cardgen.editor.edits.hands import hand_mentions
from cardgen.editor.edits.hands.rules_draft import RulesDraft, TableName, Translations
from cardgen.editor.edits.pending_edit import EditResult, PendingEdit
from cardgen.editor.edits.setting_edits import remove_to_bin


def set_rule(
    edit: PendingEdit, table: TableName, path: list[str | int], value: Any, what: str
) -> EditResult:
    """Set a value in a table, or remove it for None. With no `path`, this starts the table."""
    draft = RulesDraft(edit)
    if bool(path) != (table in draft.tables):
        raise InputError("edit-rule-gone")
    draft.put((table, *path), value)
    draft.save()
    for code, texts in draft.unused_translations().items():
        for text in texts:
            place = edit.game.origin.joined("languages", code, "texts", text)
            remove_to_bin(edit, place, Message("bin-rule-translation", text=text, language=code))
    if path:
        return EditResult(Message("edited-rule", what=what))
    return EditResult(Message("edited-rules-started", what=_table_label(table)))


def set_dealt_deck(edit: PendingEdit, deck: str) -> EditResult:
    """Choose the deck of both the ranking and the tricks, which cannot have one each."""
    draft = RulesDraft(edit)
    for table in draft.tables.keys() - {"showdown"}:
        draft.tables[table]["deck"] = deck
    draft.save()
    return EditResult(Message("edited-rule", what="the deck that is dealt"))


def remove_rules(edit: PendingEdit, table: TableName) -> EditResult:
    """Put a table in the bin. A showdown goes with its ranking."""
    draft, label = RulesDraft(edit), _table_label(table)
    if table not in draft.tables:
        raise InputError("edit-rule-gone")
    names = (table, "showdown") if table == "ranking" else (table,)
    removed = {name: draft.tables.pop(name) for name in names if name in draft.tables}
    hand_mentions.refuse_if_on_cards(edit.game, removed)
    # The table that stays may have left it to this one to name the deck.
    if deck := removed[table].get("deck"):
        for other in draft.tables.values():
            if other is not draft.tables.get("showdown"):
                other.setdefault("deck", deck)
    draft.save()
    edit.put_in_bin(
        Message("bin-rules", table=table),
        "restore_rules",
        tables=removed,
        translations=draft.take_unused_translations(),
    )
    notices = tuple(hand_mentions.notices_of_removed(edit, removed))
    return EditResult(Message("edited-rules-removed", what=label), diagnostics=notices)


def restore_rules(
    edit: PendingEdit, tables: dict[TableName, Any], translations: Translations
) -> EditResult:
    draft, label = RulesDraft(edit), _table_label(min(tables))
    if draft.tables.keys() & tables.keys():
        raise InputError("edit-setting-in-the-way", what=label)
    for name, table in tables.items():
        draft.tables[name] = table
    draft.save()
    draft.restore_translations(translations)
    return EditResult(Message("restored-setting", what=label))


def _table_label(table: TableName) -> Message:
    return Message("rules-table", table=table)
