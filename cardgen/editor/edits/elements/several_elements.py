"""Move, duplicate or delete the selected elements, however many, as one edit."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import Field

from cardgen.core.messages import Message
from cardgen.editor.edits.elements.box_geometry import BoxChange
from cardgen.editor.edits.elements.element_deletion import delete_all
from cardgen.editor.edits.elements.element_edits import add_duplicate, move
from cardgen.editor.edits.pending_edit import EditResult, PendingEdit
from cardgen.editor.edits.target import EditTarget, Selection


def outermost(selections: Sequence[Selection]) -> list[Selection]:
    """Leave out repeats, and each element whose group is selected too, which takes it along."""
    by_id = {each.element: each for each in selections}
    return [at for id, at in by_id.items() if not any(id.startswith(f"{o}/") for o in by_id)]


def selecting(message: Message, ids: Sequence[str]) -> EditResult:
    return EditResult(message, ids[-1], others=tuple(ids[:-1]))


def move_layers(
    edit: PendingEdit,
    moves: Annotated[list[tuple[Selection, BoxChange]], Field(min_length=1)],
    action: Literal["move", "align", "distribute"] = "move",
) -> EditResult:
    """Move each element by its own distance. The `action` is only for the message."""
    changes = dict(moves)
    done = [move(edit, at, changes[at]).message for at in outermost(list(changes))]
    edit.drop_repeated_sets()
    return EditResult(_summary(action, done))


def duplicate(edit: PendingEdit, at: Selection, others: Sequence[Selection] = ()) -> EditResult:
    done = [add_duplicate(edit, each) for each in outermost([at, *others])]
    edit.drop_repeated_sets()
    message = _summary("add", [each.message for each in done])
    return selecting(message, [each.element or "" for each in done])


def delete(edit: PendingEdit, at: Selection, others: Sequence[Selection] = ()) -> EditResult:
    """Delete elements. Those that other cards or layouts need are hidden instead."""
    targets = [EditTarget(edit, each) for each in outermost([at, *others])]
    hidden = delete_all(targets)
    edit.drop_repeated_sets()
    names, reach = [each.layer.node.name for each in targets], targets[0].reach
    if len(names) == 1 and hidden:
        return EditResult(Message("edited-element-hidden", name=names[0], reach=reach), "")
    if len(names) == 1:
        return EditResult(Message("edited-element-deleted", name=names[0], reach=reach), "")
    if len(hidden) == len(names):
        return EditResult(Message("edited-layers", action="hide", names=names, reach=reach), "")
    names = [name for name in names if name not in hidden]
    done = Message("edited-layers", action="delete", names=names, reach=reach)
    return EditResult(Message("edited-and-hidden", done=done, names=hidden) if hidden else done, "")


def _summary(action: str, done: Sequence[Message]) -> Message:
    """Tell of several edits as one. It names their reach only if they have the same."""
    reaches = {each.get("reach") for each in done} - {None}
    names, reach = [each.get("name") for each in done], reaches.pop() if len(reaches) == 1 else None
    return Message("edited-layers", action=action, names=names, reach=reach)
