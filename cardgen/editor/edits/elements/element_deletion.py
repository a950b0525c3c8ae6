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
    table_at,
    theme_mentions,
)
from cardgen.editor.edits.elements.fixed_texts import unused_translations
from cardgen.editor.edits.pending_edit import EditResult, PendingEdit, unused_name
from cardgen.editor.edits.target import EditTarget, Selection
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


def delete(edit: PendingEdit, at: Selection) -> EditResult:
    """Delete an element and all that names it, or hide it if other cards or layouts need it."""
    target = EditTarget(edit, at)
    layer, overrides = target.layer, target.overrides
    node, table = layer.shared, layer.node.set_by["type"]
    layout = overrides.stand_in_for(overrides.shared_layout(layer.route[-1].layout))
    is_inherited = table.keys[1] != layout and overrides.narrow_scope_of(table) != "card"
    if is_inherited or not target.covers(table):
        if target.kind:
            target.set("when", False)
        else:
            edit.set(target.table_at(layer.route) / "when", False)
        return EditResult(Message("edited-element-hidden", name=node.name, reach=target.reach), "")
    target.record_reach(table)
    label = Message("bin-element", name=node.name, layout=table.keys[1])
    edit.put_in_bin(label, "restore_element", element=_remove(edit, node, overrides.layouts))
    return EditResult(Message("edited-element-deleted", name=node.name, reach=target.reach), "")


def _remove(edit: PendingEdit, node: ElementNode, layouts: Layouts) -> DeletedElement:
    table = node.set_by["type"]
    path, groups = _path_of(table), _groups_with(edit.game, node)
    place = _place_of(node, groups)
    anchors = list(_reanchor(edit, chain(*groups), node.name, place))
    mentions = list(_remove_from_themes(edit, node))
    translations = list(unused_translations(edit, node))
    overrides = list(overrides_of(table, layouts))
    for origin, _ in (*translations, *overrides):
        edit.remove(origin)
    edit.remove(table)
    return DeletedElement(
        path=path,
        table={**(_layout_table(layouts, path) or {}), **place},
        overrides=[(_path_of(origin), dict(changes)) for origin, changes in overrides],
        anchors=anchors,
        theme_mentions=mentions,
        translations=[(str(at.keys[1]), str(at.keys[-1]), text) for at, text in translations],
    )


def _remove_from_themes(edit: PendingEdit, node: ElementNode) -> Iterator[tuple[str, str, str]]:
    """Take an element out of each `hide` and `show`, unless another one has its name."""
    if all(_is_same_element(other, node) for other in edit.game.nodes if other.name == node.name):
        for origin, listed, mentions in theme_mentions(edit, node):
            edit.set(origin, [each for each in listed if each not in mentions])
            yield from ((str(origin.keys[1]), str(origin.keys[2]), each) for each in mentions)


def _is_same_element(one: ElementNode, other: ElementNode) -> bool:
    """Tell whether two nodes have one definition, as in two shapes or in an extended layout."""
    return one.set_by.get("type") == other.set_by["type"]


def _groups_with(game: Game, element: ElementNode) -> list[Sequence[ElementNode]]:
    """Return each list of siblings that an element is among, in every shape and layout."""
    groups = [layout.nodes for layouts in game.layouts.values() for layout in layouts.values()]
    groups += (node.children for node in game.nodes)
    return [group for group in groups if any(_is_same_element(node, element) for node in group)]


def _place_of(node: ElementNode, groups: Sequence[Sequence[ElementNode]]) -> dict[str, str]:
    """Return the anchor that stands for an element's place: its own, or a fixed neighbour."""
    if own := _anchors_of(node):
        return own
    home = node.set_by["type"].keys[:-1]
    siblings = (each for each in groups[0] if each.set_by["type"].keys[:-1] == home)
    fixed = [each.name for each in siblings if not _anchors_of(each)]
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
