"""Replace a picture on every card that shows it, and bring it back."""

from collections.abc import Mapping, Sequence
from typing import Any

from cardgen.core.diagnostics import InputError
from cardgen.core.messages import Message
from cardgen.editor.edits.pending_edit import EditResult, PendingEdit
from cardgen.editor.edits.pictures.framing import (
    FRAMING_SETTINGS,
    Framing,
    for_own_picture,
    framing_of,
    reach_of,
    set_framing,
)
from cardgen.editor.edits.pictures.picture_edits import (
    CardPictures,
    add_uploaded_picture,
    credit_argument,
    illustrations_shown,
    retire_picture,
    selected_picture,
    set_art,
    target_for,
)
from cardgen.editor.edits.tables.cells import has_own_row
from cardgen.editor.edits.target import EditTarget, Selection
from cardgen.editor.loaded.faces import Face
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

# The settings that frame each element that names a picture, by the element's place in the layouts.
ElementFramings = Mapping[str, Mapping[str, Any]]
# The framing on each card whose illustration a picture is, by the card's id.
CardFramings = Mapping[str, Framing]


def replace_named_art(edit: PendingEdit, name: str) -> EditResult:
    """Replace one of the game's listed pictures: a name from [art], or a file."""
    replace_everywhere(edit, name, add_uploaded_picture(edit)[0])
    return EditResult(Message("edited-art", name=file_name(name)))


def restore_art(
    edit: PendingEdit,
    name: str,
    source: str,
    cards: CardFramings,
    elements: ElementFramings,
    credit: str = "",
) -> EditResult:
    """Bring back from the bin the file that a name from [art] stood for."""
    _replace_art(edit, name, source, cards, elements, credit)
    return EditResult(Message("edited-art-restored", name=file_name(source)))


def restore_file(edit: PendingEdit, source: str, elements: ElementFramings) -> EditResult:
    """Bring back from the bin a file that these elements gave directly, whatever they show now."""
    images = (node for node in edit.game.nodes if node.spec.pictures())
    _replace_file(edit, [node for node in images if _place(node) in elements], source, elements)
    return EditResult(Message("edited-art-restored", name=file_name(source)))


def replace_picture(edit: PendingEdit, at: Selection) -> EditResult:
    """Replace the picture of the element that is selected under Layout, for the chosen scope.

    A file that differs from card to card is replaced for this card, whatever the scope.
    """
    target, source = EditTarget(edit, at), add_uploaded_picture(edit)[0]
    spec = selected_picture(target).spec
    if isinstance(target.card, Face):
        return _replace_on_face(target, spec.src, source)
    old = source_shown(spec, target.instance.trace) if target.layer.copies else ""
    is_name, varies = bool(old) and not is_file(old), template_columns(spec.src)
    if is_name and (at.scope == "layout" or (varies and at.scope == "variant")):
        replace_everywhere(edit, old, source)
        return EditResult(Message("edited-art", name=old))
    if old and (owner := target.instance.owner):
        return _replace_charted(edit, edit.view.cards[owner], old, source)
    target = for_own_picture(target)
    if is_name:
        target.set("src", source)
        retire_picture(target, old, source)
    else:
        CardPictures(edit).replace(target, source)
    return EditResult(Message("edited-picture", reach=reach_of(target)))


def _replace_on_face(target: EditTarget, old: str, source: str) -> EditResult:
    table = target.table_for("src")
    target.edit.set(table / "src", source)
    if old != source:
        elements: ElementFramings = {"/".join(map(str, table.keys)): {}}
        label = Message("bin-shared-picture", name=file_name(old))
        target.edit.put_in_bin(label, "restore_file", source=old, elements=elements)
    return EditResult(Message("edited-picture", reach=target.reach))


def _replace_charted(edit: PendingEdit, card: Card, old: str, source: str) -> EditResult:
    """Replace the illustration of the card that a chart of the deck shows."""
    if not (own := illustration_of(edit.view, card, "front")) or own.source != old:
        raise InputError("edit-picture-charted")
    CardPictures(edit).place(card, source)
    reach = Message("reach-charted-card", card=card.name)
    return EditResult(Message("edited-picture", reach=reach))


def replace_everywhere(edit: PendingEdit, name: str, source: str, credit: str = "") -> None:
    """Replace a listed picture and frame it afresh. The old one goes in the bin."""
    if is_file(name):
        _replace_file(edit, _elements_naming(edit, name), source, {})
    else:
        _replace_art(edit, name, source, {}, {}, credit)


def _replace_art(
    edit: PendingEdit,
    name: str,
    source: str,
    cards: CardFramings,
    elements: ElementFramings,
    credit: str,
) -> None:
    with illustrations_shown(edit):
        cards = _reframe_cards(edit, name, cards)
    elements = _reframe_elements(edit, _elements_naming(edit, name), elements)
    set_art(edit, name, source, credit)
    if (old := file_behind(edit.game, name)) != source and is_file(old):
        label = Message("bin-shared-picture", name=file_name(old))
        edit.put_in_bin(
            label,
            "restore_art",
            name=name,
            source=old,
            cards=cards,
            elements=elements,
            **credit_argument(edit.game, old),
        )


def _replace_file(
    edit: PendingEdit, nodes: Sequence[ElementNode], source: str, framings: ElementFramings
) -> None:
    if not nodes:
        raise InputError("edit-element-gone")
    for old in dict.fromkeys(node.written["src"] for node in nodes):
        elements = _reframe_elements(edit, [n for n in nodes if n.written["src"] == old], framings)
        if old != source:
            label = Message("bin-shared-picture", name=file_name(old))
            edit.put_in_bin(label, "restore_file", source=old, elements=elements)
    for node in nodes:
        edit.set(node.set_by["src"] / "src", source)


def _elements_naming(edit: PendingEdit, name: str) -> list[ElementNode]:
    return [
        node
        for node in edit.game.nodes
        for source, _ in node.spec.pictures()
        if not template_columns(source) and picture_key(source) == picture_key(name)
    ]


def _place(image: ElementNode) -> str:
    return "/".join(map(str, image.set_by["src"].keys))


def _reframe_cards(edit: PendingEdit, name: str, framings: CardFramings) -> CardFramings:
    """Frame the illustrations that a card's row chooses by this name. Return how they were."""
    key, old = picture_key(name), dict[str, Framing]()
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


def _reframe_elements(
    edit: PendingEdit, nodes: Sequence[ElementNode], framings: ElementFramings
) -> ElementFramings:
    """Frame the elements that always show one picture. Return how they were."""
    old: dict[str, dict[str, Any]] = {}
    for node in nodes:
        table, place = node.set_by["src"], _place(node)
        own = (key for key in FRAMING_SETTINGS if node.set_by.get(key) == table)
        old[place], new = {key: node.written[key] for key in own}, framings.get(place, {})
        for key in old[place].keys() - new.keys():
            edit.remove(table / key)
        for key, value in new.items():
            edit.set(table / key, value)
    return old
