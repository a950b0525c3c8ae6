"""Change the settings of the rulesheet's page, and copy in a picture for its text."""

import posixpath
from typing import Any

from cardgen.core.messages import Message
from cardgen.editor.edits.pending_edit import EditResult, PendingEdit
from cardgen.editor.edits.pictures.picture_edits import add_uploaded_picture
from cardgen.editor.edits.setting_edits import set_setting
from cardgen.source.writing.toml_edits import Set


def set_page_setting(edit: PendingEdit, key: str, value: Any, what: str) -> EditResult:
    """Set a key of [rulesheet], which the game may have written as just the name of its file."""
    if isinstance(file := edit.view.definition.spec.rulesheet, str):
        edit.change_game_file(Set(("rulesheet",), {"file": file}))
    return set_setting(edit, ["rulesheet", key], value, what)


def add_rules_picture(edit: PendingEdit) -> EditResult:
    """Copy the upload into the game. The result's `element` is its path from the rules in view."""
    name, markdown = add_uploaded_picture(edit)[0], edit.game.markdown
    folder = posixpath.dirname(markdown.file.name) if markdown and markdown.file else ""
    path = posixpath.relpath(f"/{name}", f"/{folder}")
    return EditResult(Message("edited-rules-picture", name=posixpath.basename(name)), path)
