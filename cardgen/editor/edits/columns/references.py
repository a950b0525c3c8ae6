"""Find each place where a game's layouts, rules and rulesheets name a column, and whose it is."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

from cardgen.core.diagnostics import InputError
from cardgen.core.file_names import slug
from cardgen.core.messages import Message
from cardgen.core.origins import Origin
from cardgen.editor.loaded.table_grids import grid_id
from cardgen.game.element_tree import ElementNode
from cardgen.game.model import Game, find_card
from cardgen.game.rows import template_columns
from cardgen.game.schema.element_values import is_deck_table
from cardgen.host.confined_files import ASSETS_PREFIX
from cardgen.source.tables.cells import column_name

# What gives a reference its value: a table by its id, a group's parameter, or one of these.
Source = str | Origin
CARDGEN, NO_CARD = "cardgen", "no card"

# The placeholders of the tables that a layout can repeat over, apart from those of cards.
_REPEAT_COLUMNS = {
    "hands": ("rank", "hand", "short", "hand_total", "deals", "percent", "odds"),
    "groups": ("group", "size"),
    "ranking": ("wild", "ending"),
    "ties": ("step", "tie", "holder", "tie_rule"),
}
_DIRECTIVE = re.compile(
    r"(?<!\\)\{\{\s*([\w-]+)([^{}]*)\}\}|:{3,}[ \t]*if[ \t]+(cards)\b(.*)", re.I
)
_WORD = re.compile(r"""(?:["“„][^"“”]*["“”]|'[^']*'|[^\s"'])+""")
_QUOTES = "\"'“”„"


@dataclass(frozen=True)
class Reference:
    """One place that names a `column`, as part of the `user` that a message would name.

    By its `form`, the place is a text with placeholders, a key, a whole value, a directive's word
    (then its keys are where that starts and ends), or the `parameters` of a group that draws one
    of cardgen's own layouts. The names in `hidden` would mean something else there.
    """

    column: str
    form: Literal["template", "key", "value", "word", "bundled"]
    place: Origin
    user: Message
    sources: frozenset[Source]
    text: str = ""
    hidden: frozenset[str] = frozenset()

    @property
    def is_in_layout(self) -> bool:
        return self.place.keys[:1] == ("layouts",)


def find_references(game: Game, rulesheets: Mapping[str, str]) -> list[Reference]:
    """List the references. `rulesheets` has the text of each language's, by its file."""
    found = [*_in_layouts(game, rulesheets), *_in_rules(game)]
    for file, text in rulesheets.items():
        found += _in_rulesheet(game, file, text)
    return found


def leaves(value: Any, place: Origin) -> Iterator[tuple[Origin, str]]:
    """Yield each text within a TOML value."""
    if isinstance(value, str):
        yield place, value
    elif isinstance(value, dict | list | tuple):
        for step, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from leaves(inner, place / step)


# Layouts.


class _Scope(NamedTuple):
    """What an element reads: the row of a table, under the names that are `given` to it.

    `deck` is the table that "cards" means. `group` is the last of the game's own that has `use`.
    """

    table: str
    deck: str
    given: frozenset[tuple[str, Source]] = frozenset()
    group: ElementNode | None = None

    def giving(self, names: Mapping[str, Source]) -> "_Scope":
        return self._replace(given=frozenset({**dict(self.given), **names}.items()))


def _in_layouts(game: Game, rulesheets: Mapping[str, str]) -> list[Reference]:
    used = _LayoutWalk(game)
    for name, scope in dict.fromkeys(_drawn_layouts(game, rulesheets)):
        used.layout(name, scope)
    spare = _LayoutWalk(game)
    for name in next(iter(game.layouts.values())):
        spare.layout(name, _Scope(NO_CARD, NO_CARD))
    return list((spare.found | used.found).values())


def _drawn_layouts(game: Game, rulesheets: Mapping[str, str]) -> Iterator[tuple[str, _Scope]]:
    for card in game.printed:
        scope = _Scope(grid_id(card), f"{card.deck}/cards")
        yield from ((card.layout, scope), (card.back, scope))
    dealt, page = _dealt_table(game), game.rulesheet
    yield page.symbol or "", _Scope(dealt, dealt)
    for name in (*vars(game.box).values(), page.masthead, page.background, page.cover):
        yield name if isinstance(name, str) else "", _Scope(CARDGEN, dealt)
    for kind, words in (each for text in rulesheets.values() for each in _directives(text)):
        if kind == "layout":
            table, settings = CARDGEN, {word.key: word.value for word in words}
            with suppress(InputError):
                table = grid_id(find_card(game.printed, settings.get("card", "")))
            yield settings.get("", ""), _Scope(table, dealt)


def _dealt_table(game: Game) -> str:
    return f"{game.dealt_deck.name}/cards"


class _LayoutWalk:
    """Gathers the references in layouts. One that is met twice has the sources of both times."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._visited: set[tuple[ElementNode, _Scope]] = set()
        self.found: dict[tuple[str, str, Origin], Reference] = {}

    def layout(self, name: str, scope: _Scope) -> None:
        for layouts in self._game.layouts.values():
            for node in layouts[name].nodes if name in layouts else ():
                self._element(node, scope)

    def _element(self, node: ElementNode, outer: _Scope) -> None:
        if (node, outer) in self._visited:
            return
        self._visited.add((node, outer))
        for case, form in node.cases:
            self._element(form, outer)
            for table in case.set_by.values():
                place = table._replace(keys=table.keys[:-1])
                self._add(node, case.kind.key[0], "key", place, outer)
        repeat = node.spec.repeat
        scope = self._repeated(repeat.over, outer) if repeat and repeat.over else outer
        parameters: dict[str, Source] = {}
        for key, value in node.written.items():
            place = node.set_by[key] / key
            for at, text in leaves(value, place):
                for column in template_columns(text):
                    self._add(
                        node, column, "template", at, outer if key == "repeat" else scope, text
                    )
            if not isinstance(value, dict):
                continue
            if key == "parameters":
                parameters = {column_name(name): place / name for name in value}
                for name in value:
                    self._add(
                        node, column_name(name), "key", place / name, scope.giving(parameters)
                    )
            elif key in ("when", "unless"):
                for name in value:
                    self._add(node, column_name(name), "key", place / name, scope)
            elif key == "repeat" and repeat:
                for name in repeat.where:
                    self._add(node, column_name(name), "key", place / "where" / name, scope)
        if node.spec.used_layout() and not node.origin.file.startswith(ASSETS_PREFIX):
            scope = scope._replace(group=node)
        for child in node.children:
            self._element(child, scope.giving(parameters))

    def _repeated(self, over: str, outer: _Scope) -> _Scope:
        """Return what each copy of an element reads, when that repeats over a table."""
        kind = slug(over).partition("-")[0]
        if is_deck_table(over):
            table = outer.deck if slug(over) == "cards" else f"{slug(over)}/cards"
            return outer._replace(table=table, given=frozenset())
        if kind in ("example", "wilds"):
            cells = self._game.dealt_deck.cards[0].cells
            given = frozenset(pair for pair in outer.given if pair[0] not in cells)
            return outer._replace(table=_dealt_table(self._game), given=given)
        return outer.giving(dict.fromkeys(_REPEAT_COLUMNS.get(kind, ()), CARDGEN))

    def _add(
        self,
        node: ElementNode,
        column: str,
        form: Literal["template", "key", "bundled"],
        place: Origin,
        scope: _Scope,
        text: str = "",
    ) -> None:
        given = dict(scope.given)
        sources = {given.get(column, scope.table)}
        if place.file.startswith(ASSETS_PREFIX):
            if column in given or not scope.group:
                sources.add(CARDGEN)
            else:
                node, form, text = scope.group, "bundled", ""
                place = node.set_by.get("parameters", node.set_by["use"]) / "parameters"
        user = Message("place-layer", layout=place.keys[1], layer=node.name)
        new = Reference(column, form, place, user, frozenset(sources), text, frozenset(given))
        old = self.found.get((column, form, place), new)
        self.found[column, form, place] = replace(
            new, sources=old.sources | new.sources, hidden=old.hidden | new.hidden
        )


# Rules.


def _in_rules(game: Game) -> Iterator[Reference]:
    rules, sources = game.rules, frozenset[Source]([_dealt_table(game)])
    named: list[tuple[Message, Literal["key", "value"], Origin, str]] = []
    if ranking := rules.ranking:
        at = rules.origin / "ranking"
        for key, table in (("wild", ranking.wild), ("order", ranking.order)):
            user = Message("column-user", part=key)
            named += ((user, "key", at / key / name, name) for name in table)
        for index, hand in enumerate(ranking.hands):
            user, written = Message("column-user-hand", hand=hand.name), hand.model_dump()
            named += ((user, *each) for each in _in_hand(written, at / "hands" / index))
    for index, tie in enumerate(rules.showdown.ties if rules.showdown else ()):
        at = rules.origin / "showdown" / "ties" / index / "column"
        named.append((Message("column-user", part="ties"), "value", at, tie.column or ""))
    for key in ("suit", "number", "label") if rules.tricks else ():
        at, name = rules.origin / "tricks" / key, getattr(rules.tricks, key) or ""
        named.append((Message("column-user", part="tricks"), "value", at, name))
    for user, form, at, name in named:
        if name:
            yield Reference(column_name(name), form, at, user, sources, name)


def _in_hand(
    part: Mapping[str, Any], place: Origin
) -> Iterator[tuple[Literal["key", "value"], Origin, str]]:
    """Yield the columns in a hand, in one of its forms, or in a group."""
    for key, value in part.items():
        if key in ("same", "differ", "run"):
            yield from (("value", at, name) for at, name in leaves(value, place / key))
        elif key in ("where", "sum"):
            yield from (("key", place / key / name, name) for name in value)
        elif key in ("groups", "forms"):
            for index, inner in enumerate(value):
                yield from _in_hand(inner, place / key / index)


# Rulesheets.


class _Word(NamedTuple):
    """A word of a directive, without its quotes. A plain word has no `key`."""

    key: str
    value: str
    key_span: tuple[int, int]
    value_span: tuple[int, int]


def _directives(text: str) -> Iterator[tuple[str, list[_Word]]]:
    """Yield each directive's name and words. That of `::: if cards` is "if"."""
    for found in _DIRECTIVE.finditer(text):
        words = []
        for word in _WORD.finditer(text, *found.span(2 if found[1] else 4)):
            key, sign, value = word[0].partition("=") if "=" in word[0] else ("", "", word[0])
            start, end = word.span()
            spans = (start, start + len(key)), (start + len(key + sign), end)
            words.append(_Word(key.strip(_QUOTES), value.strip(_QUOTES), *spans))
        yield (found[1] or "if").casefold(), words


def _lists_symbols(game: Game, words: Sequence[_Word]) -> bool:
    """Tell whether a {{table}} takes the picture before some name from a column headed "symbol"."""
    columns = [column_name(word.value) for word in words if not word.key] or ["name"]
    named = set(map(slug, game.art.named))
    unnamed = (card for card in game.cards if slug(card.name) not in named)
    return "name" in columns and any(slug(c.cells.get("symbol", "")) in named for c in unnamed)


def _in_rulesheet(game: Game, file: str, text: str) -> Iterator[Reference]:
    user = Message("column-user", part="rulesheet")
    for kind, words in _directives(text):
        deck = next((slug(word.value) for word in words if word.key == "deck"), "")
        sources = frozenset[Source](f"{d.name}/cards" for d in game.decks if deck in ("", d.name))
        if kind == "table" and _lists_symbols(game, words):
            yield Reference("symbol", "word", Origin(file), user, sources | {CARDGEN})
        for key, value, key_span, value_span in words:
            hidden = frozenset[str]()
            if (kind, key) in (("table", ""), ("values", ""), ("values", "by"), ("names", "by")):
                name, span = value, value_span
            elif kind in ("names", "if") and key not in ("", "deck"):
                name, span, hidden = key, key_span, frozenset(("by", "deck"))
            else:
                continue
            place = Origin(file, keys=span)
            yield Reference(column_name(name), "word", place, user, sources, name, hidden)
