"""Delete an element of a layout, and bring one back from the bin."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import Any

from pydantic import BaseModel

from cardgen.core.diagnostics import InputError
from cardgen.core.messages import Message
from cardgen.core.origins import Origin
from cardgen.core.shapes import VARIANTS
from cardgen.editor.edits.elements.element_references import (
    ANCHORS,
    overrides_of,
    sibling_lists,
    table_at,
    theme_mentions,
)
from cardgen.editor.edits.elements.fixed_texts import unused_translations
from cardgen.editor.edits.pending_edit import EditResult, PendingEdit, unused_name
from cardgen.editor.edits.target import EditTarget
from cardgen.game.element_tree import ElementNode, Layouts, inherits, nodes_in
from cardgen.game.model import Game
from cardgen.source.writing.toml_edits import Insert


class DeletedElement(BaseModel):
    """All that went with an element. A path starts with the name of a layout.

    Its `table` has an anchor for its place. `overrides` has the tables that changed it, and
    `anchors` the `before` and `after` settings that named it.
    """

    path: list[str]
    table: dict[str, Any]
    overrides: list[tuple[list[str], dict[str, Any]]]
    anchors: list[list[str]]
    # A theme, "hide" or "show", and the name in that list.
    theme_mentions: list[tuple[str, str, str]]
    # A language, an original, and its translation.
    translations: list[tuple[str, str, str]]


def delete_all(targets: Sequence[EditTarget]) -> list[str]:
    """Delete elements and all that names them. Hide those needed elsewhere, and name these."""
    edit, hidden = targets[0].edit, [each for each in targets if _is_needed_elsewhere(each)]
    for target in hidden:
        if target.kind:
            target.set("when", False)
        else:
            edit.set(target.table_at(target.layer.route) / "when", False)
    deleted = [each for each in targets if each not in hidden]
    gone = [each.layer.shared for each in deleted]
    for target, node in zip(deleted, gone, strict=True):
        target.record_reach(table := node.set_by["type"])
        label = Message("bin-element", name=node.name, layout=table.keys[1])
        element = _remove(edit, node, target.overrides.layouts, gone)
        edit.put_in_bin(label, "restore_element", element=element)
    return [each.layer.node.name for each in hidden]


def _is_needed_elsewhere(target: EditTarget) -> bool:
    layer, overrides = target.layer, target.overrides
    table = layer.node.set_by["type"]
    layout = overrides.stand_in_for(overrides.shared_layout(layer.route[-1].layout))
    is_inherited = table.keys[1] != layout and overrides.narrow_scope_of(table) != "card"
    return is_inherited or not target.covers(table)


def _remove(
    edit: PendingEdit, node: ElementNode, layouts: Layouts, gone: Sequence[ElementNode]
) -> DeletedElement:
    """Remove one of the elements that are `gone`."""
    table = node.set_by["type"]
    path, groups = _path_of(table), _groups_with(edit.game, node)
    place = _place_of(node, groups[0], gone)
    staying = (each for each in chain(*groups) if not _is_among(each, gone))
    anchors = list(_reanchor(edit, staying, node.name, place))
    mentions = list(_remove_from_themes(edit, node, gone))
    translations = list(unused_translations(edit, node, gone))
    overrides = list(overrides_of(table, layouts))
    for origin, _ in (*translations, *overrides):
        edit.remove(origin)
    edit.remove(table)
    own = _layout_table(layouts, path) or {}
    return DeletedElement(
        path=path,
        table={**{key: own[key] for key in own if key not in ANCHORS}, **place},
        overrides=[(_path_of(origin), dict(changes)) for origin, changes in overrides],
        anchors=anchors,
        theme_mentions=mentions,
        translations=[(str(at.keys[1]), str(at.keys[-1]), text) for at, text in translations],
    )


def _remove_from_themes(
    edit: PendingEdit, node: ElementNode, gone: Sequence[ElementNode]
) -> Iterator[tuple[str, str, str]]:
    """Take an element out of each `hide` and `show`, unless one that stays has its name."""
    staying = {each.name for each in edit.game.nodes if not _is_among(each, gone)}
    found = [theme_mentions(edit, each) for each in gone if each.name not in staying]
    dropped = {name for _, _, mentions in chain(*found) for name in mentions}
    for origin, listed, mentions in theme_mentions(edit, node) if node.name not in staying else ():
        edit.set(origin, [each for each in listed if each not in dropped])
        yield from ((str(origin.keys[1]), str(origin.keys[2]), each) for each in mentions)


def _is_among(node: ElementNode, others: Iterable[ElementNode]) -> bool:
    """Tell whether a node shares a definition, as in two shapes or in an extended layout."""
    return any(node.set_by.get("type") == other.set_by["type"] for other in others)


def _groups_with(game: Game, element: ElementNode) -> list[Sequence[ElementNode]]:
    """Return each list of siblings that an element is among, in every shape and layout."""
    return [group for group in sibling_lists(game) if any(_is_among(n, [element]) for n in group)]


def _place_of(
    node: ElementNode, group: Sequence[ElementNode], gone: Sequence[ElementNode]
) -> dict[str, str]:
    """Return the anchor that stands for an element's place: its own, or a fixed neighbour."""
    if own := _anchors_of(node):
        others = [each for each in group if each.name != node.name]
        lost = (each for each in others if each.name in own.values() and _is_among(each, gone))
        return _place_of(anchor, others, gone) if (anchor := next(lost, None)) else own
    home = node.set_by["type"].keys[:-1]
    siblings = (each for each in group if each.set_by["type"].keys[:-1] == home)
    staying = (each for each in siblings if each.name == node.name or not _is_among(each, gone))
    fixed = [each.name for each in staying if not _anchors_of(each)]
    index = fixed.index(node.name) if node.name in fixed else len(fixed)
    later, earlier = fixed[index + 1 :], fixed[:index]
    return {"before": later[0]} if later else {"after": earlier[-1]} if earlier else {}


def _anchors_of(node: ElementNode) -> dict[str, str]:
    return {key: name for key in ANCHORS if (name := node.written.get(key))}


def _reanchor(
    edit: PendingEdit, nodes: Iterable[ElementNode], old: str, place: Mapping[str, str]
) -> Iterator[list[str]]:
    """Keep in its place each element that was anchored to `old`, and yield the anchor's path."""
    anchors = (
        (node.set_by[key], key) for node in nodes for key in ANCHORS if node.written.get(key) == old
    )
    for table, key in dict.fromkeys(anchors):
        edit.remove(table / key)
        for new_key, name in place.items():
            edit.set(table / new_key, name)
        yield _path_of(table / key)


def restore_element(edit: PendingEdit, element: DeletedElement) -> EditResult:
    """Put a deleted element back, with as much of what named it as still has a place."""
    layouts = next(iter(edit.game.layouts.values()))
    *parent, old_name = element.path
    if (siblings := _layout_table(layouts, parent)) is None:
        raise InputError("bin-element-homeless", name=old_name, parent=parent[-1])
    name = unused_name(old_name, siblings)
    names = {node.name for node in nodes_in(edit.game.layouts.values(), parent[:1])}
    table = {k: v for k, v in element.table.items() if k not in ANCHORS or str(v) in names}
    edit.set(_origin_of(layouts, [*parent, name]), table)
    for path, changes in element.overrides:
        if inherits(path[0], parent[0], path[1] if path[1] in VARIANTS else None, layouts):
            edit.set(_origin_of(layouts, [*path[:-1], name]), changes)
    for path in element.anchors:
        if _layout_table(layouts, path[:-1]) is not None:
            for key in ANCHORS:
                edit.remove(_origin_of(layouts, [*path[:-1], key]))
            edit.set(_origin_of(layouts, path), name)
    _restore_in_themes(edit, element, name)
    languages = edit.view.definition.spec.languages
    for code, original, text in element.translations:
        if code in languages and original not in languages[code].texts:
            edit.set(edit.game.origin / "languages" / code / "texts" / original, text)
    return EditResult(Message("edited-element-restored", name=name))


def _restore_in_themes(edit: PendingEdit, element: DeletedElement, name: str) -> None:
    for theme, key, mention in element.theme_mentions:
        for file in (file for file in edit.view.definition.files if theme in file.settings.themes):
            listed = getattr(file.settings.themes[theme], key)
            item = mention.removesuffix(element.path[-1]) + name
            edit.change_toml(file.origin.file, Insert(("themes", theme, key, len(listed)), item))


def _path_of(origin: Origin) -> list[str]:
    return list(map(str, origin.keys[1:]))


def _origin_of(layouts: Layouts, path: Sequence[str]) -> Origin:
    return layouts[path[0]].origin.joined(*path[1:])


def _layout_table(layouts: Layouts, path: Sequence[str]) -> Mapping[str, Any] | None:
    return table_at(layouts[path[0]].table, tuple(path[1:])) if path[0] in layouts else None
