"""Give a face of the box or a part of the rulesheet a layout, or leave it to cardgen again."""

from typing import Any, Literal

from cardgen.core.diagnostics import UsageError
from cardgen.core.messages import Message
from cardgen.core.shapes.rectangle import RECTANGLE
from cardgen.editor.edits.layouts import face_starters
from cardgen.editor.edits.layouts.layout_edits import Start, add_layout, find_layout
from cardgen.editor.edits.layouts.layout_references import follow_in_themes
from cardgen.editor.edits.pending_edit import EditResult, PendingEdit, unused_name
from cardgen.editor.loaded.faces import (
    BOX_FACES,
    FACES,
    automatic_title,
    box_of,
    face_layout,
)
from cardgen.rulesheet.layout.page_furniture import masthead_height


def design_face(edit: PendingEdit, face: str) -> EditResult:
    """Give a face a layout of its own, which looks as it does now.

    That is a copy if it shares one, and otherwise what cardgen draws unaided.
    """
    _check_face(face)
    back = ""
    if old := face_layout(edit.game, face):
        if sum(face_layout(edit.game, each) == old for each in FACES) == 1:
            return EditResult(Message("edited-face-designed", face=_named(face)))
        table, settings = dict(find_layout(edit, old).table), dict[str, str]()
    elif face == "front" and (back := face_starters.back_for_front(box_of(edit.view.proof))):
        table, settings = dict(find_layout(edit, back).table), {}
    else:
        table, settings = _starter(edit, face)
    stem = f"{'box' if face in BOX_FACES else 'rules'}-{face}"
    name = unused_name(stem, edit.game.layouts[RECTANGLE])
    edit.set(edit.game.origin / "layouts" / name, table)
    if back:
        follow_in_themes(edit, back, [back, name])
    _set(edit, face, {face: name, **settings})
    return EditResult(Message("edited-face-designed", face=_named(face)))


def _starter(edit: PendingEdit, face: str) -> tuple[dict[str, Any], dict[str, str]]:
    """Return a face's first layout, and the settings that go with it."""
    if face in face_starters.PLAIN:
        return face_starters.PLAIN[face], {}
    if face in BOX_FACES:
        return face_starters.box_face(face, box_of(edit.view.proof).inside), {}
    sheet, automatic = automatic_title(edit.view.proof, face)
    if face == "cover":
        return face_starters.cover(sheet, edit.game), {}
    height = f"{min(round(automatic.height, 1), 150):g}mm"
    return face_starters.masthead(sheet, edit.game), {"masthead_height": height}


def add_face_layout(
    edit: PendingEdit, face: str, name: str, start: Start, source: str = ""
) -> EditResult:
    """Add a layout, and give it to a face at once, since it may suit no card."""
    _check_face(face)
    result = add_layout(edit, name, start, source)
    _set(edit, face, {face: result.element})
    return result


def set_face_layout(edit: PendingEdit, face: str, layout: str | Literal[False]) -> EditResult:
    """Draw a face with a layout that the game has. A blank means automatic, and False no cover."""
    _check_face(face)
    if layout:
        find_layout(edit, layout)
    automatic = True if face == "cover" and layout is not False else None
    _set(edit, face, {face: layout or automatic})
    kind = "layout" if layout else "none" if layout is False else "automatic"
    return EditResult(Message("edited-face", face=_named(face), kind=kind, layout=layout))


def set_masthead_height(edit: PendingEdit, height: str) -> EditResult:
    """Set the masthead's height. A bare number means millimetres."""
    height = height.strip()
    height += "mm" if height[-1:].isdigit() else ""
    if height:
        masthead_height(height)
    _set(edit, "masthead", {"masthead_height": height or None})
    return EditResult(Message("edited-masthead-height"))


def _check_face(face: str) -> None:
    if face not in FACES:
        raise UsageError("request-unreadable")


def _named(face: str) -> Message:
    return Message("face-name", face=face)


def _set(edit: PendingEdit, face: str, settings: dict[str, Any]) -> None:
    """Change the table that a face belongs to. None removes a setting."""
    table = edit.game.origin / ("box" if face in BOX_FACES else "rulesheet")
    if isinstance(file := edit.written(table), str):  # It has only named its Markdown so far.
        edit.set(table, {"file": file})
    for key, value in settings.items():
        if value is None:
            edit.remove(table / key)
        else:
            edit.set(table / key, value)
