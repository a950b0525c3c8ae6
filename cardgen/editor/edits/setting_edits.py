"""Change one setting of the game file that nothing else depends on, and bring back a lost one."""

from typing import Any

from cardgen.core.diagnostics import InputError
from cardgen.core.messages import Message
from cardgen.core.origins import Origin
from cardgen.editor.edits.pending_edit import EditResult, PendingEdit
from cardgen.source.writing.toml_edits import Remove, Set


def set_setting(edit: PendingEdit, path: list[str | int], value: Any, what: str) -> EditResult:
    """Set the value at a path, or remove it for None. `what` names it, as in "the paper"."""
    edit.change_game_file(Remove(tuple(path)) if value is None else Set(tuple(path), value))
    return EditResult(Message("edited-game-setting", what=what))


def remove_to_bin(edit: PendingEdit, origin: Origin, label: Message) -> None:
    """Remove a named value from a TOML file, and list it in the bin."""
    value, what = edit.written(origin), f"“{origin.keys[-1]}”"
    edit.remove(origin)
    edit.put_in_bin(
        label, "restore_setting", file=origin.file, path=origin.keys, value=value, what=what
    )


def restore_setting(
    edit: PendingEdit, file: str, path: list[str], value: Any, what: str
) -> EditResult:
    if edit.written(origin := Origin(file, keys=tuple(path))) is not None:
        raise InputError("edit-setting-in-the-way", what=what)
    edit.set(origin, value)
    return EditResult(Message("restored-setting", what=what))
