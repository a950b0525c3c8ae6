"""Rename an element, in every table that changes it and wherever it is named."""

from cardgen.core.diagnostics import InputError
from cardgen.core.file_names import composed
from cardgen.core.messages import Message
from cardgen.core.shapes import VARIANTS
from cardgen.editor.edits.elements.element_edits import RESERVED_NAMES
from cardgen.editor.edits.elements.element_references import ANCHORS, sibling_lists
from cardgen.editor.edits.elements.layout_draft import LayoutDraft, path_of
from cardgen.editor.edits.elements.theme_names import follow_in_themes
from cardgen.editor.edits.pending_edit import EditResult, PendingEdit
from cardgen.editor.edits.target import EditTarget, Selection
from cardgen.source.writing.toml_edits import Rename

_LONGEST_NAME = 60
# These join names in a layer's id, or in a theme.
_SEPARATORS = "./~"


def rename_layer(edit: PendingEdit, at: Selection, name: str) -> EditResult:
    target, name = EditTarget(edit, at), composed(" ".join(name.split()))
    layer, old, path = target.layer, target.layer.node.name, path_of(target.layer)
    result = EditResult(Message("edited-layer-name", old=old, name=name), f"{layer.parent}/{name}")
    if name == old:
        return result
    _check_name(name, is_in_group=len(path) > 1)
    draft = LayoutDraft(target, [layer])
    tables = draft.origins_of(path)
    places = {(table.file, table.keys) for table in tables}
    groups = [
        group
        for group in sibling_lists(edit.game)
        if any((n.set_by["type"].file, n.set_by["type"].keys) in places for n in group)
    ]
    siblings = [node for group in groups for node in group]
    if any(node.name == name for node in siblings):
        raise InputError("edit-layer-name-taken", name=name)
    follow_in_themes(edit, draft, {path: (*path[:-1], name)})
    anchors = (
        n.set_by[key] / key for n in siblings for key in ANCHORS if n.written.get(key) == old
    )
    for anchor in dict.fromkeys(anchors):
        edit.set(anchor, name)
    for table in tables:
        edit.change_toml(table.file, Rename(table.keys, name))
    return result


def _check_name(name: str, is_in_group: bool) -> None:
    if not 0 < len(name) <= _LONGEST_NAME or not name.isprintable() or {*name} & {*_SEPARATORS}:
        raise InputError("edit-layer-name-invalid", limit=_LONGEST_NAME)
    if name in (RESERVED_NAMES if is_in_group else (*VARIANTS, "extends")):
        raise InputError("edit-layer-name-reserved", name=name)
