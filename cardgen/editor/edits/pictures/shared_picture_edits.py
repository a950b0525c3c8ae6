"""Replace a picture on every card that shows it, and bring it back."""

from typing import Any

from cardgen.core.diagnostics import InputError
from cardgen.core.messages import Message
from cardgen.editor.edits.pending_edit import EditResult, PendingEdit
from cardgen.editor.edits.pictures.framing import (
    FRAMING_SETTINGS,
    for_own_picture,
    framing_of,
    set_framing,
)
from cardgen.editor.edits.pictures.picture_edits import (
    CardPictures,
    add_uploaded_picture,
    illustrations_shown,
    retire_picture,
    selected_picture,
    set_art,
    target_for,
)
from cardgen.editor.edits.tables.cells import has_own_row
from cardgen.editor.edits.target import EditTarget, Selection
from cardgen.editor.loaded.illustration import illustration_of
from cardgen.editor.loaded.picture_names import (
    file_behind,
    file_name,
    picture_key,
    source_shown,
    sources_by_card,
)
from cardgen.game.element_tree import ElementNode
from cardgen.game.model import Card
from cardgen.game.rows import template_columns
from cardgen.pictures.library import is_file

# How a picture was framed: on each card whose illustration it is, by the card's id, and in each
# element that names it, by that element's place in the layouts.
Framings = dict[str, dict[str, Any]]


def replace_named_art(edit: PendingEdit, name: str) -> EditResult:
    """Replace one of the game's listed pictures: a name from [art], or a file."""
    replace_everywhere(edit, name, add_uploaded_picture(edit)[0], {})
    return EditResult(Message("edited-art", name=file_name(name)))


def restore_art(edit: PendingEdit, name: str, source: str, framings: Framings) -> EditResult:
    replace_everywhere(edit, name, source, framings)
    return EditResult(Message("edited-art-restored", name=file_name(source)))


def replace_picture(edit: PendingEdit, at: Selection) -> EditResult:
    """Replace the picture of the element that is selected under Layout, for the chosen scope.

    A file that differs from card to card is replaced for this card, whatever the scope.
    """
    target, source = EditTarget(edit, at), add_uploaded_picture(edit)[0]
    spec = selected_picture(target).spec
    old = source_shown(spec, target.instance.trace) if target.layer.copies else ""
    is_name, varies = bool(old) and not is_file(old), template_columns(spec.src)
    if is_name and (at.scope == "layout" or (varies and at.scope == "variant")):
        replace_everywhere(edit, old, source, {})
        return EditResult(Message("edited-art", name=old))
    if old and (owner := target.instance.owner):
        return _replace_charted(edit, edit.view.cards[owner], old, source)
    target = for_own_picture(target)
    if is_name:
        target.set("src", source)
        retire_picture(target, old, source)
    else:
        CardPictures(edit).replace(target, source)
    reach = target.reach or Message("reach-one-card", card=target.card.name)
    return EditResult(Message("edited-picture", reach=reach))


def _replace_charted(edit: PendingEdit, card: Card, old: str, source: str) -> EditResult:
    """Replace the illustration of the card that a chart of the deck shows."""
    if not (own := illustration_of(edit.view, card, "front")) or own.source != old:
        raise InputError("edit-picture-charted")
    CardPictures(edit).place(card, source)
    reach = Message("reach-charted-card", card=card.name)
    return EditResult(Message("edited-picture", reach=reach))


def replace_everywhere(edit: PendingEdit, name: str, source: str, framings: Framings) -> None:
    """Replace a picture and its framings, and put the old ones in the bin."""
    with illustrations_shown(edit):
        old_framings = _reframe_cards(edit, name, framings)
    # A file that is brought back may have had several successors, so its places are looked for too.
    images = (node for node in edit.game.nodes if node.spec.pictures())
    elements = [n for n in images if _names(n, name) or (is_file(name) and _place(n) in framings)]
    if is_file(name) and not elements:
        raise InputError("edit-element-gone")
    name = str(elements[0].written["src"]) if is_file(name) else name
    old_framings |= _reframe_elements(edit, elements, framings)
    if is_file(name):
        for node in elements:
            edit.set(node.set_by["src"] / "src", source)
    else:
        set_art(edit, name, source)
    if (old := file_behind(edit.game, name)) != source and is_file(old):
        edit.put_in_bin(
            Message("bin-shared-picture", name=file_name(old)),
            "restore_art",
            name=source if is_file(name) else name,
            source=old,
            framings=old_framings,
        )


def _names(node: ElementNode, name: str) -> bool:
    sources = (each.template for each in node.spec.pictures())
    return any(not template_columns(s) and picture_key(s) == picture_key(name) for s in sources)


def _place(image: ElementNode) -> str:
    return "/".join(map(str, image.set_by["src"].keys))


def _reframe_cards(edit: PendingEdit, name: str, framings: Framings) -> Framings:
    """Frame the illustrations that a card's row chooses by this name. Return how they were."""
    key, old = picture_key(name), Framings()
    images = (node for node in edit.game.nodes if node.spec.pictures())
    if all(node.written.keys().isdisjoint(FRAMING_SETTINGS) for node in images):
        return old
    for card, sources in sources_by_card(edit.view).items():
        if key not in map(picture_key, sources) or not has_own_row(edit, card):
            continue
        found = illustration_of(edit.view, card, "front")
        if found and template_columns(found.spec.src) and picture_key(found.source) == key:
            target = for_own_picture(target_for(edit, card, found.layer.id))
            old[card.id] = framing_of(target)
            set_framing(target, framings.get(card.id, {}))
    return old


def _reframe_elements(edit: PendingEdit, nodes: list[ElementNode], framings: Framings) -> Framings:
    """Frame the elements that always show one picture. Return how they were."""
    old = Framings()
    for node in nodes:
        table, place = node.set_by["src"], _place(node)
        own = (key for key in FRAMING_SETTINGS if node.set_by.get(key) == table)
        old[place], new = {key: node.written[key] for key in own}, framings.get(place, {})
        for key in old[place].keys() - new.keys():
            edit.remove(table / key)
        for key, value in new.items():
            edit.set(table / key, value)
    return old
