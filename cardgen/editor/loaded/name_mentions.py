"""Find where texts name a picture, a style or a keyword, and give them with a new name."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from cardgen.editor.loaded.loaded_game import LoadedGameView
from cardgen.editor.loaded.picture_names import picture_key, sole_column
from cardgen.editor.loaded.written_texts import GameTexts, WrittenText
from cardgen.game.element_tree import ElementNode, own_columns
from cardgen.game.model import Card
from cardgen.game.rows import (
    cell_value,
    fill_template,
    shown_text,
    split_template,
    template_columns,
)
from cardgen.source.tables.cells import column_name
from cardgen.text.game_markup import GameMarkup

_ICON = re.compile(r"(?<!\\):([\w-]+)(?=:)")
_ICON_FROM_CELL = re.compile(r":((?:[\w-]*\{[^{}]+\})+[\w-]*):")
_ADDRESS = re.compile(
    r"""(<img\b[^<>]*?\bsrc\s*=\s*["']?|!\[[^\[\]]*\]\(\s*)([\w-]+)(?=["'\s)>])"""
)
_MARKDOWN_CODE = re.compile(r"(```.*?```|`[^`\n]+`)", re.DOTALL)
_NOT_WORDS = re.compile(r"(\{[^{}]*\}|</?[\w-]+(?:\s[^<>]*=[^<>]*)?>|:[\w-]+:)")
# A name is put together from no more than so many templates in one layout.
_MOST_TEMPLATES = 500

# The texts that have a name, each with what it would be.
Rewrites = list[tuple[WrittenText, str]]


class _Template(NamedTuple):
    """What names a picture, and the parameters that it has come `through`.

    It `is_whole` while it is the entire value of one setting, parameter or cell.
    """

    text: str
    is_whole: bool
    through: tuple[str, ...] = ()


class PictureMentions:
    """The places that name one of the pictures in [art]."""

    def __init__(self, view: LoadedGameView, name: str) -> None:
        self._view, self._key, self._texts = view, picture_key(name), GameTexts(view)
        nodes, known = view.game.nodes, dict[ElementNode, set[_Template]]()
        inner = {child for node in nodes for child in node.children}
        self._templates = _templates([node for node in nodes if node not in inner], known)
        wholes = (each.text for own in known.values() for each in own if each.is_whole)
        self._naming = set(filter(None, map(sole_column, wholes))) - self._other_columns()
        self._drop_other_parameters(nodes)

    def _drop_other_parameters(self, nodes: Sequence[ElementNode]) -> None:
        """Keep as naming a picture only what no other setting reads, even through a parameter."""
        for node in nodes:
            self._naming -= own_columns(node.spec, without=("src", "parameters"))
            for picture in node.spec.pictures():
                self._naming -= template_columns(picture.template) - {sole_column(picture.template)}
        given = {pair for node in nodes for pair in node.spec.parameter_values().items()}
        while others := self._naming & {
            column
            for name, value in given
            for column in template_columns(value)
            if name not in self._naming or not sole_column(value)
        }:
            self._naming -= others

    def _other_columns(self) -> set[str]:
        """Return the columns whose cells cannot take a new name, since they mean more than that."""
        view, texts = self._view, self._texts
        found = {"id", "name", *texts.marked_columns, *texts.plain_columns}
        found |= {grid.column_for("name") or "" for grid in view.grids.values()}
        for each in texts.all:
            if each.owner == "card" and not each.cell and (inside := template_columns(each.text)):
                found |= {each.column, *inside}
        columns = {column for card in view.game.printed for column in card.cells}
        return found | {c for c in columns if not view.column_uses.only_names_a_picture(c)}

    def rewrites(self, new: str) -> Rewrites:
        return _rewrites(self._texts, partial(self._rewritten, new))

    def _rewritten(self, new: str, written: WrittenText) -> str:
        text, is_source = written.text, written.origin.keys[-1:] == ("src",)
        if written.column in self._naming or (is_source and not written.column):
            return new if "{" not in text and self._is_it(text) else text
        if written.owner == "rules":
            return _outside(_MARKDOWN_CODE, partial(self._with_icon, new), text)
        return self._with_icon(new, text) if self._texts.has_markup(written) else text

    def _is_it(self, source: str) -> bool:
        return picture_key(source) == self._key

    def _with_icon(self, new: str, text: str) -> str:
        end_of_last = 0

        def icon(found: re.Match[str]) -> str:
            nonlocal end_of_last
            if found.start() < end_of_last or not self._view.resources.pictures.is_named(found[1]):
                return found[0]
            end_of_last = found.end() + 1
            return f":{new}" if self._is_it(found[1]) else found[0]

        text = _ICON.sub(icon, text)
        return _ADDRESS.sub(lambda each: each[1] + new if self._is_it(each[2]) else each[0], text)

    def fixed_uses(self) -> Iterator[Card | None]:
        """Yield each card, or None for a layout, whose way to the name could not follow a new one.

        It puts the name together, as "{id}-scene" does, or has more uses for the word.
        """
        for text, is_whole, through in sorted(self._templates):
            columns = template_columns(text)
            is_plain = is_whole and (not columns or sole_column(text))
            if is_plain and self._naming >= {*through, *columns}:
                continue
            if not columns:
                yield from [None] * self._is_it(text)
                continue
            for card in self._view.game.printed:
                if columns <= card.cells.keys():
                    reads = cell_value, shown_text
                    if any(self._is_it(fill_template(text, card.cells, read)) for read in reads):
                        yield card


def _templates(
    nodes: Sequence[ElementNode], known: dict[ElementNode, set[_Template]]
) -> set[_Template]:
    """Return what names the pictures of some elements, with their groups' parameters filled in."""
    for node in nodes:
        if node not in known:
            spec, inside = node.spec, sorted(_templates(node.children, known))[:_MOST_TEMPLATES]
            icons = (name for text in spec.texts() for name in _ICON_FROM_CELL.findall(text))
            known[node] = {
                *(_Template(each.template, True) for each in spec.pictures()),
                *(_Template(name, False) for name in icons),
                *(_with_parameters(each, spec.parameter_values()) for each in inside),
            }
    return set().union(*(known[node] for node in nodes))


def _with_parameters(template: _Template, parameters: Mapping[str, str]) -> _Template:
    if template_columns(template.text).isdisjoint(parameters):
        return template
    parts = (
        parameters.get(column_name(part), f"{{{part}}}") if is_column else part
        for part, is_column in split_template(template.text)
    )
    whole = sole_column(template.text)
    through = (*template.through, whole) if whole else template.through
    return _Template("".join(parts)[:200], template.is_whole and bool(whole), through)


def style_rewrites(view: LoadedGameView, name: str, new: str | None) -> Rewrites:
    """Return the texts with a style's tags, under a new name or else without them."""
    texts, tag = GameTexts(view), re.compile(rf"<(/?){re.escape(name)}\s*>", re.IGNORECASE)

    def rewritten(written: WrittenText) -> str:
        if written.owner == "rules" or not texts.has_markup(written):
            return written.text
        return tag.sub(lambda found: f"<{found[1]}{new}>" if new else "", written.text)

    return _rewrites(texts, rewritten)


def keyword_rewrites(texts: GameTexts, markup: GameMarkup, word: str, new: str) -> Rewrites:
    """Return the texts in which a keyword applies, with a new word for it."""

    def rewritten(written: WrittenText) -> str:
        if word not in written.text or not texts.has_keywords(written):
            return written.text
        return in_words(partial(markup.with_keyword_renamed, word, new), written.text)

    return _rewrites(texts, rewritten)


def in_words(change: Callable[[str], str], text: str) -> str:
    """Change a text's words, and leave its icons, tags and {columns}."""
    return _outside(_NOT_WORDS, change, text)


def _rewrites(texts: GameTexts, rewritten: Callable[[WrittenText], str]) -> Rewrites:
    return [(each, new) for each in texts.all if (new := rewritten(each)) != each.text]


def _outside(kept: re.Pattern[str], change: Callable[[str], str], text: str) -> str:
    """Change the stretches of a text between the matches of a pattern, which is one group."""
    return "".join(part if at % 2 else change(part) for at, part in enumerate(kept.split(text)))
