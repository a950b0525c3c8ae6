"""Change the words of a layout in the language that is in view, and in no other."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from cardgen.core.diagnostics import InputError
from cardgen.core.messages import Message
from cardgen.core.origins import Origin
from cardgen.editor.edits.pending_edit import PendingEdit
from cardgen.editor.edits.target import EditTarget
from cardgen.game.element_tree import ElementNode
from cardgen.game.game_files import markdown_text
from cardgen.game.languages import added_placeholders, fixed_texts, has_words, node_texts
from cardgen.game.model import Game
from cardgen.game.used_columns import printed_columns
from cardgen.layout.elements.base import Element


def translate_setting(target: EditTarget, key: str, value: Any) -> Message | None:
    """Save a change of words as their translation, if a translation is in view.

    Return None for any other change, which belongs in the layout. So do a new text's first words,
    or the original would print the placeholder.
    """
    edit, language = target.edit, target.edit.game.language
    if not language.is_translation or _has_placeholder(target.layer.node, key):
        return None
    for original, text in _texts_of_setting(edit.game, target.layer.node, key, value):
        if has_words(original) and text != language.texts.get(original, original):
            return _set_translation(target, original, text)
        if not has_words(original) and has_words(text):
            raise InputError("edit-words-need-original")
    return None


def _has_placeholder(node: ElementNode, key: str) -> bool:
    """Tell whether a setting still has the words that a new element starts with."""
    spec = node.spec
    if not (key in spec.text_settings and isinstance(spec, Element) and spec.preset):
        return False
    return bool(getattr(spec, key) == spec.preset.settings.get(key))


def _set_translation(target: EditTarget, original: str, text: str) -> Message:
    if added := added_placeholders(text, original):
        raise InputError("edit-translation-adds-column", column=added[0])
    if (target.kind or target.selection.scope == "card") and not target.covers(_home(target)):
        raise InputError("edit-translation-is-shared", original=original)
    game = target.edit.game
    target.edit.set(game.origin / "languages" / game.language.code / "texts" / original, text)
    return Message("edited-translation", original=original)


def _home(target: EditTarget) -> Origin:
    node = target.layer.node
    return node.origin_of(*node.spec.text_settings, "parameters")


def untranslated(node: ElementNode, key: str, value: Any, texts: Mapping[str, str]) -> Any:
    """Return a group's parameters with their originals, where the page has sent translations."""
    old = node.written.get(key)
    if not (isinstance(old, dict) and isinstance(value, dict)):
        return value
    translated = {name: texts[text] for name, text in old.items() if str(text) in texts}
    return {name: old[name] if translated.get(name) == new else new for name, new in value.items()}


def keep_translations(target: EditTarget, key: str, value: Any) -> None:
    """Give a changed text the translations of the old one, as a changed cell keeps its own."""
    edit, node = target.edit, target.layer.node
    is_replaced = key in node.set_by and target.covers(node.set_by[key])
    # Words typed over a placeholder must show, so its translation in view is not kept.
    typed_in = edit.game.language.code if _has_placeholder(node, key) else None
    for old, new in _texts_of_setting(edit.game, node, key, value):
        if new == old:
            continue
        for origin, texts in _translation_tables(edit):
            if old not in texts:
                continue
            fits = has_words(new) and not added_placeholders(texts[old], new)
            if fits and new not in texts and origin.keys[1] != typed_in:
                edit.set(origin / new, texts[old])
            if is_replaced and old not in _texts_without(edit.game, node):
                edit.remove(origin / old)


def unused_translations(
    edit: PendingEdit, deleted: ElementNode, gone: Sequence[ElementNode]
) -> Iterator[tuple[Origin, str]]:
    """Yield a deleted element's translations, with their places, if only those `gone` need them."""
    game = edit.game
    if tables := list(_translation_tables(edit)):
        printed = printed_columns(game.nodes, markdown_text(game.markdown))
        own = {text for node in _defined_within(deleted) for text in node_texts(node, printed)}
        unused = own - _texts_without(game, *(n for each in gone for n in _defined_within(each)))
        for origin, texts in tables:
            yield from ((origin / text, texts[text]) for text in texts if text in unused)


def _defined_within(node: ElementNode) -> Iterator[ElementNode]:
    """Yield an element and those inside it, less any that come from a layout which it uses."""
    yield from node.forms
    for child in node.children:
        if child.set_by["type"].keys[:-1] == node.set_by["type"].keys:
            yield from _defined_within(child)


def _translation_tables(edit: PendingEdit) -> Iterator[tuple[Origin, Mapping[str, str]]]:
    for code, language in edit.view.definition.spec.languages.items():
        if language.texts:
            yield edit.game.origin / "languages" / code / "texts", language.texts


def _texts_without(game: Game, *elements: ElementNode) -> set[str]:
    """Return the game's fixed texts, less those written where these elements have theirs."""
    gone = {place for element in elements for place in _text_places(element)}
    others = [node for node in game.nodes if gone.isdisjoint(_text_places(node))]
    markdown = markdown_text(game.markdown)
    printed = printed_columns(game.nodes, markdown)
    in_layouts = (text for node in others for text in node_texts(node, printed))
    return {*in_layouts, *fixed_texts((), game.rules, markdown)}


def _text_places(node: ElementNode) -> Iterator[Origin]:
    keys = *node.spec.text_settings, "parameters"
    return (node.set_by[key] for key in keys if key in node.set_by)


def _texts_of_setting(
    game: Game, node: ElementNode, key: str, value: Any
) -> Iterator[tuple[str, str]]:
    """Yield each printed text in a setting, as it is written and as `value` has it."""
    if key in node.spec.text_settings and isinstance(value, str):
        yield getattr(node.spec, key), value
    elif key == "parameters" and isinstance(value, dict):
        printed = set(node_texts(node, printed_columns(game.nodes, "")))
        for name, old in node.written.get(key, {}).items():
            if str(old) in printed and isinstance(new := value.get(name), str):
                yield old, new
