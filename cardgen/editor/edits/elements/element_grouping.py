"""Group and ungroup elements, and move them from group to group, with each keeping its place.

Groups are the same on all the cards and shapes that share an element, so no scope applies.
"""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from itertools import takewhile
from typing import Any

from cardgen.core.diagnostics import InputError
from cardgen.core.messages import Message
from cardgen.editor.edits.elements.element_edits import RESERVED_NAMES
from cardgen.editor.edits.elements.element_references import ANCHORS
from cardgen.editor.edits.elements.frames import Frame, Frames, Length, Measurements
from cardgen.editor.edits.elements.layout_draft import (
    WHOLE_BOX,
    LayoutDraft,
    LayoutVersion,
    Path,
    path_of,
)
from cardgen.editor.edits.elements.several_elements import outermost, selecting
from cardgen.editor.edits.elements.theme_names import Moves, follow_in_themes, names_in_themes
from cardgen.editor.edits.pending_edit import EditResult, PendingEdit, unused_name
from cardgen.editor.edits.target import EditTarget, Selection
from cardgen.editor.loaded.layers import Layer
from cardgen.game.cards import unique_ids
from cardgen.game.element_tree import ElementNode
from cardgen.layout.cards.setting_reader import AUTO
from cardgen.layout.elements.base import element_of
from cardgen.layout.elements.figures import RectElement
from cardgen.layout.elements.group import GroupElement

# What a group does to its elements as a whole, which they could not have apart.
_INSEPARABLE = ("use", "parameters", "repeat", "hug", "clip", "mask", "shadow", "opacity")
# Each condition, and the value with which it holds nothing back.
_CONDITIONS = {"when": True, "unless": False}


def group_layers(edit: PendingEdit, at: Selection, others: Sequence[Selection] = ()) -> EditResult:
    """Put elements into a new group that just encloses them, in the turn of the uppermost."""
    work = _Regrouping(edit, [at, *others])
    parent, draft = _common_start(path[:-1] for path in work.paths), work.draft
    taken = [*draft.names_in(parent), *names_in_themes(edit), *RESERVED_NAMES]
    group = *parent, unused_name("group", taken)
    moves = work.move(work.paths, group)
    boxes: dict[Hashable, list[str]] = {}
    for version in draft.versions:
        if not (members := [path for path in work.paths if version.node(path)]):
            continue
        frames, around = work.frames(version, parent), version.node(parent)
        if stack := _stack_like(around, [version.node(path) for path in members]):
            draft.ensure(version, group, {"type": "group", **stack})
            work.place(version, frames, moves, None)
        else:
            # Versions share the box where they can, so that one change will move it in them all.
            keys = (version.variant, *members), repr(_boxes_along(version, members))
            known = [boxes[key] for key in keys if key in boxes]
            # A box in percent would hide the elements from a group that measures them.
            is_free = not (work.is_in_part or _is_sized_by_content(version, parent))
            box = known[0] if known else (is_free and frames.box_around(members)) or WHOLE_BOX
            boxes |= dict.fromkeys(keys, box)
            draft.ensure(version, group, {"type": "group", "box": box})
            work.place(version, frames, moves, frames.root.part(box))
        members.sort(key=lambda path: _turn_of(version, path))
        draft.ensure_order(version, group, [moves[path][-1] for path in members])
        work.reorder(version, moves, parent, [group[-1]], members[-1][len(parent)])
    return work.finish("group", [group])


def place_layers(
    edit: PendingEdit,
    at: Selection,
    group: Selection,
    others: Sequence[Selection] = (),
    beside: str = "",
    above: bool = True,
) -> EditResult:
    """Move elements into a group, or to the whole side: on top, or else `beside` a layer there."""
    work = _Regrouping(edit, [at, *others])
    parent = work.path_to(EditTarget(edit, group).layer if group.element else None)
    if any(parent[: len(path)] == path for path in work.paths):
        raise InputError("edit-group-in-itself")
    if beside and beside.rpartition("/")[0] != group.element:
        raise InputError("edit-element-gone")
    moves = work.move(work.paths, parent)
    base = _common_start([parent, *(path[:-1] for path in work.paths)])
    for version in work.draft.versions:
        if not (members := [path for path in work.paths if version.node(path)]):
            continue
        around = version.node(parent)
        if parent and not (around and around.spec.takes_children):
            raise InputError("edit-group-not-everywhere", name=members[0][-1], group=parent[-1])
        if any(path != moves[path] for path in members):
            frames = work.frames(version, base)
            work.place(version, frames, moves, None if _is_stack(around) else frames.inside(parent))
        members.sort(key=lambda path: _turn_of(version, path))
        names = [moves[path][-1] for path in members]
        work.reorder(version, moves, parent, names, beside.rpartition("/")[2], above)
    return work.finish("place", list(moves.values()))


def ungroup_layer(edit: PendingEdit, at: Selection) -> EditResult:
    """Put a group's elements in its place. Its own fill or line stays behind as a rectangle."""
    work = _Regrouping(edit, [at])
    draft, (group,) = work.draft, work.paths
    nodes = [(version, node) for version in draft.versions if (node := version.node(group))]
    for version, node in nodes:
        _check_separable(node, version.node(group[:-1]))
        if work.is_in_part and _is_stack(node) and not _is_stack(version.node(group[:-1])):
            raise InputError("edit-stack-in-part", name=node.name)
    has_panel = any({"fill", "stroke"} & node.written.keys() for _, node in nodes)
    children = [(*group, name) for name in draft.names_in(group)]
    moves = work.move(children, group[:-1], {group: group if has_panel else ()})
    draft.remove(group, heir=group if has_panel else next(iter(moves.values()), ()))
    for version, node in nodes:
        frames, is_stacked = work.frames(version, group[:-1]), _is_stack(version.node(group[:-1]))
        work.place(version, frames, moves, None if is_stacked else frames.root)
        for child in node.children:
            draft.ensure(version, moves[*group, child.name], _conditions_of(child, node))
        names = [moves[*group, child.name][-1] for child in node.children]
        if has_panel:
            keys = RectElement.model_fields.keys() - set(ANCHORS)
            panel = {key: value for key, value in node.written.items() if key in keys}
            draft.ensure(version, group, panel | {"type": "rect"})
        work.reorder(version, {group: ()}, group[:-1], [group[-1]] * has_panel + names, group[-1])
    return work.finish("ungroup", [*[group] * has_panel, *moves.values()])


class _Regrouping:
    """Some selected elements of one layout, and a draft of all the layouts that have them."""

    def __init__(self, edit: PendingEdit, selections: Sequence[Selection]) -> None:
        # All kinds of card have the same groups.
        targets = [EditTarget(edit, at._replace(scope="layout")) for at in outermost(selections)]
        self._edit, self._target, self._leaves_stack = edit, targets[0], False
        first, self._layers = self._target.layer, [each.layer for each in targets]
        # The id of the group that uses the layout, if it is not the side's own.
        self._prefix = first.id.rsplit("/", len(path_of(first)))[0]
        if any(layer.route[:-1] != first.route[:-1] for layer in self._layers):
            raise InputError("edit-layers-in-part")
        self.paths = list(map(path_of, self._layers))
        self.draft = LayoutDraft(self._target, self._layers)
        # Whether groups use the layout, so that it is drawn in boxes of any size.
        used = {node.spec.used_layout() for node in edit.game.nodes}
        self.is_in_part = any(version.layout in used for version in self.draft.versions)
        self._measurements = Measurements(self._target, self.draft.versions)

    def path_to(self, group: Layer | None) -> Path:
        """Return the path of a group in the elements' layout. None stands for the whole side."""
        if (group.id if group else "") == self._prefix:
            return ()
        if not group or group.route[:-1] != self._layers[0].route[:-1]:
            raise InputError("edit-layers-in-part")
        return path_of(group)

    def frames(self, version: LayoutVersion, base: Path) -> Frames:
        return Frames(version, base, self._measurements.of(version.variant))

    def move(self, paths: Sequence[Path], parent: Path, ungrouped: Moves | None = None) -> Moves:
        """Move elements' tables into a group, under names that are free there."""
        arriving = [path for path in paths if path[:-1] != parent]
        taken = [*self.draft.names_in(parent), *RESERVED_NAMES]
        names = unique_ids([path[-1] for path in arriving], set(taken))
        moves = {path: (*parent, name) for path, name in zip(arriving, names, strict=True)}
        gone = ungrouped or {}
        follow_in_themes(self._edit, self.draft, {**moves, **gone}, next(iter(gone), ()))
        for old, new in moves.items():
            self.draft.move(old, new)
        return {path: moves.get(path, path) for path in paths}

    def place(self, version: LayoutVersion, frames: Frames, moves: Moves, to: Frame | None) -> None:
        """Give the moved elements their places in a frame, or for None their sizes in a stack."""
        for old, new in moves.items():
            if old == new or not (node := version.node(old)):
                continue
            _check_parameters(version, old, new)
            was_stacked = _is_stack(version.node(old[:-1]))
            if to:
                self._leaves_stack |= was_stacked
                self.draft.ensure(version, new, frames.settings_within(old, to))
                self.draft.unset(version, new, "grow")
            elif not was_stacked and not element_of(node).covers_card():
                self.draft.ensure(version, new, {"box": _box_in_stack(node, frames.around(old))})

    def reorder(
        self,
        version: LayoutVersion,
        moves: Moves,
        parent: Path,
        names: Sequence[str],
        beside: str,
        above: bool = True,
    ) -> None:
        """Put names beside another in a group, and close the gaps that the moves have left."""
        for group in dict.fromkeys([parent, *(path[:-1] for path in moves)]):
            order = [node.name for node in version.children(group)]
            at = order.index(beside) + above if beside in order else len(order)
            lower, upper = (
                [n for n in p if (*group, n) not in moves] for p in (order[:at], order[at:])
            )
            self.draft.ensure_order(
                version, group, [*lower, *(names if group == parent else ()), *upper]
            )

    def finish(self, action: str, selected: Sequence[Path]) -> EditResult:
        self.draft.save()
        self._target.record_reach(self._layers[0].node.set_by["type"])
        names = [layer.node.name for layer in self._layers]
        message = Message("edited-layers", action=action, names=names, reach=self._target.reach)
        if self._leaves_stack:
            message = Message("edited-out-of-stack", done=message)
        return selecting(message, ["/".join((self._prefix, *path)) for path in selected] or [""])


def _common_start(paths: Iterable[Path]) -> Path:
    steps = takewhile(lambda names: len(set(names)) == 1, zip(*paths, strict=False))
    return tuple(names[0] for names in steps)


def _turn_of(version: LayoutVersion, path: Path) -> list[int]:
    """Return a key by which elements of any groups sort in the order of drawing."""
    levels = ([node.name for node in version.children(path[:depth])] for depth in range(len(path)))
    return [names.index(name) for names, name in zip(levels, path, strict=True)]


def _boxes_along(version: LayoutVersion, paths: Sequence[Path]) -> list[tuple[str, Any]]:
    nodes = (version.node(path[: depth + 1]) for path in paths for depth in range(len(path)))
    return [(node.name, node.written.get("box")) for node in nodes if node]


def _is_stack(node: ElementNode | None) -> bool:
    return bool(node and node.written.get("stack"))


def _is_sized_by_content(version: LayoutVersion, path: Path) -> bool:
    groups = (version.node(path[: depth + 1]) for depth in range(len(path)))
    return any(_is_stack(group) or (group and group.written.get("hug")) for group in groups)


def _stack_like(
    around: ElementNode | None, members: Sequence[ElementNode | None]
) -> dict[str, Any]:
    """Return the settings with which a new group carries on the stack that it is in, if any."""
    if not (around and _is_stack(around)):
        return {}
    sideways = "align" if around.written["stack"] == "down" else "valign"
    settings = {k: around.written[k] for k in ("stack", "gap", sideways) if k in around.written}
    return settings | ({"grow": True} if any(n and n.spec.grow for n in members) else {})


def _box_in_stack(node: ElementNode, frame: Frame) -> list[str]:
    """Return a box for an element that joins a stack. Words take the room that they need."""
    size = [str(Length(0, span.millimetres(span.size))) for span in frame.spans]
    return ["0", "0", *([AUTO, AUTO] if node.spec.text_settings or _is_stack(node) else size)]


def _check_parameters(version: LayoutVersion, old: Path, new: Path) -> None:
    """Refuse to take an element out of a group that gives it a value."""
    node = version.node(old)
    for depth in range(len(_common_start([old[:-1], new[:-1]])) + 1, len(old)):
        if node and (group := version.node(old[:depth])):
            given = {*group.spec.parameter_values(), *(["index"] if group.spec.repeat else [])}
            if given.intersection(node.columns):
                raise InputError("edit-layer-needs-group", name=node.name, group=group.name)


def _check_separable(group: ElementNode, around: ElementNode | None) -> None:
    if not isinstance(group.spec, GroupElement):
        raise InputError("edit-not-a-group", name=group.name)
    for key in _INSEPARABLE:
        if getattr(group.spec, key) != GroupElement.model_fields[key].default:
            raise InputError("edit-group-inseparable", name=group.name, key=key)
    is_plain = not {"fill", "stroke", "padding"} & group.written.keys()
    if (
        around
        and (way := around.written.get("stack"))
        and not (is_plain and group.spec.stack == way)
    ):
        raise InputError("edit-group-in-stack", name=group.name, stack=around.name)


def _conditions_of(child: ElementNode, group: ElementNode) -> Mapping[str, Any]:
    """Return the conditions that keep an element off the cards that its group was off."""
    found = {}
    for key, always in _CONDITIONS.items():
        outer, own = group.written.get(key, always), child.written.get(key, always)
        are_tables = key == "when" and isinstance(outer, dict) and isinstance(own, dict)
        if outer is always or own is (not always) or own == outer:
            found[key] = own
        elif own is always or outer is (not always):
            found[key] = outer
        elif are_tables and outer.keys().isdisjoint(own):
            found[key] = outer | own
        else:
            raise InputError("edit-group-inseparable", name=group.name, key="when")
    return found
