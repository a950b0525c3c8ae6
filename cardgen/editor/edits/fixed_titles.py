"""Make the places where a game's title was typed out follow the title from now on."""

import re

from cardgen.editor.edits.pending_edit import PendingEdit
from cardgen.game.element_tree import ElementNode
from cardgen.host.confined_files import ASSETS_PREFIX

_TAG = re.compile(r"</?[\w-]+>")
_ESCAPE = re.compile(r"\\(?=[\\*:])|([{}])(?=\1)")
# The title that it gets may be far longer.
_LEAST_SIZE = "4pt"


def link_fixed_titles(edit: PendingEdit) -> None:
    """Put a placeholder for each text that is just the title, and for the heading of the rules.

    Running text stays as it is, since it may be a credit.
    """
    own_title = edit.view.definition.spec.title or edit.game.root.name
    by_table = {node.set_by["text"]: node for node in edit.game.nodes if _says(node, own_title)}
    for table, node in by_table.items():
        edit.set(table / "text", "{game_title}")
        if _words(node) != own_title:
            edit.set(table / "uppercase", True)
        if "min_size" not in node.set_by:
            edit.set(table / "min_size", _LEAST_SIZE)
    _drop_translations(edit, {str(node.written["text"]) for node in by_table.values()})
    _link_heading(edit)


def _says(node: ElementNode, title: str) -> bool:
    if "text" not in node.set_by or node.set_by["text"].file.startswith(ASSETS_PREFIX):
        return False
    return _words(node) in (title, title.upper())


def _words(node: ElementNode) -> str:
    return _ESCAPE.sub("", _TAG.sub("", "".join(node.spec.texts())))


def _drop_translations(edit: PendingEdit, texts: set[str]) -> None:
    """Remove the translations of those texts. One becomes its language's title, if need be."""
    for code, language in edit.view.definition.spec.languages.items():
        table = edit.game.origin / "languages" / code
        for text in sorted(texts & language.texts.keys()):
            edit.remove(table / "texts" / text)
            if not language.title:
                edit.set(table / "title", str(language.texts[text]))


def _link_heading(edit: PendingEdit) -> None:
    if not (markdown := edit.game.markdown) or not markdown.file:
        return
    heading = re.match(rf"\s*# +({re.escape(edit.game.title)}) *$", markdown.text, re.MULTILINE)
    if heading and not (name := markdown.file.name).startswith(ASSETS_PREFIX):
        text = markdown.text[: heading.start(1)] + "{{title}}" + markdown.text[heading.end(1) :]
        edit.write_rules(name, text)
