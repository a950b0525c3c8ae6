"""Keep each theme hiding and showing the same elements, when their names or their groups change."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from cardgen.core.diagnostics import InputError
from cardgen.editor.edits.elements.element_references import theme_lists
from cardgen.editor.edits.elements.layout_draft import LayoutDraft, Path
from cardgen.editor.edits.pending_edit import PendingEdit
from cardgen.game.element_tree import ElementNode
from cardgen.game.themes import qualified_names

# Where each element goes, with all that is in it. An empty path means that it is gone.
Moves = Mapping[Path, Path]


class _Names(NamedTuple):
    """The names by which a theme can mean one element, before and after."""

    old: set[str]
    new: set[str]


def names_in_themes(edit: PendingEdit) -> set[str]:
    """Return the names that a new element must avoid, or a theme might take it for another."""
    return {name.split(".")[-1] for _, listed in theme_lists(edit.view) for name in listed}


def follow_in_themes(
    edit: PendingEdit, draft: LayoutDraft, moves: Moves, ungrouped: Path = ()
) -> None:
    """Rewrite the themes for some moves. What named an `ungrouped` group now names its elements.

    Call it before the draft is changed.
    """
    if not any(listed for _, listed in theme_lists(edit.view)):
        return
    elements = list(_all_names(edit, draft, moves, ungrouped))
    for origin, listed in theme_lists(edit.view):
        meant = [each for each in elements if not each.old.isdisjoint(listed)]
        others = {name for each in elements if each.old.isdisjoint(listed) for name in each.new}
        if clashes := [name for name in listed if name in others]:
            raise InputError("edit-name-in-theme", name=clashes[0], theme=origin.keys[1])
        names = [new for name in listed for new in _successors(name, meant, others)]
        if (names := list(dict.fromkeys(names))) != list(listed):
            edit.set(origin, names)


def _successors(name: str, meant: Sequence[_Names], others: set[str]) -> list[str]:
    """Return names for the elements that a name stood for, as like it in length as can be."""
    found = [] if any(name in each.old for each in meant) else [name]
    for old, new in meant:
        if name in old and name in new:
            found.append(name)
        elif name in old and new.isdisjoint(found):
            usable = sorted(new - others or new, key=lambda each: (each.count("."), each))
            long_enough = (each for each in usable if each.count(".") >= name.count("."))
            found += [next(long_enough, usable[-1])] if usable else []
    return found


def _all_names(
    edit: PendingEdit, draft: LayoutDraft, moves: Moves, ungrouped: Path
) -> Iterator[_Names]:
    tables = {(o.file, o.keys) for path in moves for o in draft.origins_of(path)}

    def walk(
        nodes: Sequence[ElementNode], layout: str, old: Path, new: Path, inherited: set[str]
    ) -> Iterator[_Names]:
        for node in nodes:
            path, home = (*old, node.name), node.set_by["type"]
            if home.keys[2:][-len(path) :] != path:
                continue  # It is from a layout that its group uses, and is named as part of that.
            writers = {layout, *(str(table.keys[1]) for table in node.set_by.values())}
            is_moved = path in moves and (home.file, home.keys) in tables
            now, names = (
                moves[path] if is_moved else (*new, node.name),
                qualified_names(writers, path),
            )
            yield _Names(names | inherited, qualified_names(writers, now) if now else set())
            is_ungrouped = is_moved and path == ungrouped
            yield from walk(node.children, layout, path, now, names if is_ungrouped else set())

    for layouts in {id(each): each for each in edit.game.layouts.values()}.values():
        for name, layout in layouts.items():
            yield from walk(layout.nodes, name, (), (), set())
