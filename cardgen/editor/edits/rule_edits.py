"""Change the text of the rules."""

from cardgen.core.diagnostics import InputError
from cardgen.core.messages import Message
from cardgen.editor.edits.pending_edit import EditResult, PendingEdit
from cardgen.game.game_files import DEFAULT_RULESHEET, translated_name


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
