"""Make a text element read markup once a cell that it prints is given some.

No other card may change by that. If one would, only the card that was edited reads its markup.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import cached_property
from typing import get_args

from cardgen.core.colors import BLACK
from cardgen.core.diagnostics import Diagnostic, InputError
from cardgen.editor.edits.pending_edit import PendingEdit, TypedText
from cardgen.editor.edits.tables.cells import has_own_row
from cardgen.editor.edits.target import EditTarget, Selection
from cardgen.editor.loaded.loaded_game import LoadedGameView, SideName
from cardgen.editor.loaded.picture_names import icons_in
from cardgen.editor.loaded.table_grids import grid_id
from cardgen.editor.loaded.written_texts import GameTexts, WrittenText
from cardgen.game.art import art_name
from cardgen.game.element_tree import ElementNode, nodes_in
from cardgen.game.model import Card
from cardgen.game.used_columns import printed_columns
from cardgen.host.confined_files import ASSETS_PREFIX
from cardgen.text.game_markup import GameMarkup, NameResolver, may_have_markup
from cardgen.text.markup import IsArt, Span, SpanStyle

_PLAIN = Span("")


def read_markup(view: LoadedGameView, text: str, is_art: IsArt | None = None) -> list[Span]:
    """Read a text's markup only to see what it has, and not to draw it."""
    return view.resources.markup.read(text, _PLAIN, _names(view, is_art))


def _names(view: LoadedGameView, is_art: IsArt | None = None) -> NameResolver:
    return NameResolver(
        is_art or view.resources.pictures.is_named,
        lambda span, _: span._replace(overrides=SpanStyle()),
        lambda _: BLACK,
    )


def _marks(view: LoadedGameView, text: str, is_art: IsArt | None = None) -> Counter[Span]:
    """Count a text's icons and styled runs. It has none if reading it would be an error."""
    is_art = is_art or view.resources.pictures.is_named
    try:
        spans = read_markup(view, text, is_art)
    except InputError:
        return Counter()
    if not all(is_art(span.text) for span in spans if span.icon):
        return Counter()
    styled = (span for span in spans if not span.is_styled_like(_PLAIN))
    return Counter(span if span.icon else span.with_text("") for span in styled)


def show_typed_markup(edit: PendingEdit) -> tuple[Diagnostic, ...]:
    """Show the markup that an edit's texts have gained. Return warnings of any that cannot be."""
    view, gained = edit.view, defaultdict[tuple[str, str], list[TypedText]](list)
    for each in edit.typed_texts:
        if may_have_markup(each.new) and _marks(view, each.new) - _marks(view, each.old):
            gained[each.table, each.column].append(each)
    if not gained:
        return ()
    switch, notes = _MarkupSwitch(edit), []
    olds = ((each.column, each.old) for texts in gained.values() for each in texts)
    replaced = Counter((switch.texts.original_of(column)[0], old) for column, old in olds)

    def is_replaced(text: WrittenText) -> bool:
        """Tell whether this edit replaces a text in every cell that has it."""
        key = text.column, text.text
        return key in replaced and replaced[key] >= switch.copies[key]

    for (table, heading), texts in gained.items():
        cards, column = switch.cards_of(table), switch.texts.original_of(heading)[0]
        # What is copied or moved from another row is meant to print as it does there.
        moved = {each.old for each in edit.typed_texts if each.column == heading}
        present = {card.cells.get(heading) for card in cards}
        texts = [each for each in texts if each.new not in (moved if each.row else present)]
        rows = {each.row for each in texts}
        edited = [card for card in cards if card.row in rows]
        nodes = switch.plain_nodes(column, cards if 0 in rows else edited) if texts else []
        if not (blocked := switch.for_all(nodes, is_replaced)):
            continue
        own = [card for card in edited if has_own_row(edit, card)]
        for card in own:
            switch.for_one(card, blocked)
        if 0 in rows or own != edited:
            notes.append(Diagnostic.warning("markup-left-off", column=column))
    return tuple(notes)


def show_new_icons(edit: PendingEdit, names: Collection[str]) -> tuple[Diagnostic, ...]:
    """Show new pictures in the cells that name them already, as those of an import may."""
    view, switch = edit.view, _MarkupSwitch(edit)

    def is_art(name: str) -> bool:
        return art_name(name) in names or view.resources.pictures.is_named(name)

    def has_icons(written: WrittenText) -> bool:
        return any(mark.icon for mark in _marks(view, written.text, is_art))

    naming = (
        t for t in switch.texts.all if not {*map(art_name, icons_in(t.text))}.isdisjoint(names)
    )
    return switch.for_columns({each.column for each in naming}, has_icons)


def show_new_keyword(edit: PendingEdit, word: str) -> tuple[Diagnostic, ...]:
    """Apply a new keyword to the columns that have it, if it would otherwise show nowhere."""
    switch, markup = _MarkupSwitch(edit), GameMarkup({}, {word: word})
    texts = [t for t in switch.texts.all if markup.with_keyword_renamed(word, "", t.text) != t.text]
    if any(map(switch.texts.has_keywords, texts)):
        return ()
    names = {"name", *(grid.column_for("name") for grid in edit.view.grids.values())}
    columns = {each.column for each in texts if each.owner == "card" and each.column not in names}
    return switch.for_columns(columns, lambda _: False)


class _MarkupSwitch:
    """Turns on the `markup` of text elements."""

    def __init__(self, edit: PendingEdit) -> None:
        self._edit, self._view, self._nodes = edit, edit.view, edit.game.nodes
        self._groups = [node for node in self._nodes if node.spec.parameter_values()]
        self._targets: dict[Card, list[EditTarget]] = {}

    @cached_property
    def texts(self) -> GameTexts:
        return GameTexts(self._view)

    @cached_property
    def copies(self) -> Counter[tuple[str, str]]:
        """How often each column has each text."""
        return Counter((each.column, each.text) for each in self.texts.all)

    def cards_of(self, table: str) -> list[Card]:
        """Return the cards of a table, or all of them for none."""
        return [card for card in self._edit.game.printed if table in ("", grid_id(card))]

    def _columns(self, nodes: Iterable[ElementNode]) -> set[str]:
        return printed_columns([*nodes, *self._groups], "")

    def plain_nodes(self, column: str, cards: Iterable[Card]) -> list[ElementNode]:
        """Return the texts on some cards that print a column as it is typed."""
        layouts = {name for card in cards for name in (card.layout, card.back)}
        nodes = nodes_in(self._edit.game.layouts.values(), layouts)
        plain = (node for node in nodes if node.spec.texts() and not node.spec.reads_markup())
        return [node for node in plain if column in self._columns([node])]

    def for_columns(
        self, columns: Iterable[str], is_meant: Callable[[WrittenText], bool]
    ) -> tuple[Diagnostic, ...]:
        return tuple(
            Diagnostic.note("markup-left-off", column=column)
            for column in sorted(filter(None, columns))
            if self.for_all(self.plain_nodes(column, self.cards_of("")), is_meant)
        )

    def for_all(
        self, nodes: Sequence[ElementNode], is_meant: Callable[[WrittenText], bool]
    ) -> list[ElementNode]:
        """Switch elements on in their layouts, and return those that would change other texts."""
        by_table = defaultdict(list)
        for node in nodes:
            by_table[node.set_by.get("markup", node.set_by["text"]), node.set_by["type"]].append(
                node
            )
        blocked = []
        for (table, definition), some in by_table.items():
            heirs = [node for node in self._nodes if node.set_by["type"] == definition]
            others = (each.text for each in self._printed_by(heirs) if not is_meant(each))
            if table.file.startswith(ASSETS_PREFIX) or any(map(self._would_change, others)):
                blocked += some
            else:
                self._edit.set(table / "markup", True)
        return blocked

    def for_one(self, card: Card, nodes: Collection[ElementNode]) -> None:
        """Switch elements on in a layout of the card's own."""
        if card not in self._targets:
            key = self._view.keys[card.id]
            selections = (Selection(key, side, scope="card") for side in get_args(SideName))
            self._targets[card] = [EditTarget(self._edit, each) for each in selections]
        for target in self._targets[card]:
            for layer in target.layers.values():
                if layer.node in nodes:
                    self._edit.set(target.table_at(layer.route) / "markup", True)

    def _printed_by(self, nodes: Sequence[ElementNode]) -> Iterator[WrittenText]:
        """Yield the texts that some elements print plainly: cells, and their own words."""
        plain = [node for node in nodes if not node.spec.reads_markup()]
        columns, own = self._columns(plain), {text for n in plain for text in n.spec.texts()}
        for each in self.texts.all:
            original = each.origin.keys[-1] if each.owner == "translation" else each.text
            if each.column in columns:
                yield each
            elif original in own:
                # Their marks are read already, so only a keyword can change them.
                words = "".join(filter(lambda char: not may_have_markup(char), each.text))
                yield each._replace(text=words)

    @cached_property
    def _keywords(self) -> GameMarkup:
        spec = self._view.definition.spec
        tables = (spec.keywords, *(language.keywords for language in spec.languages.values()))
        return GameMarkup({}, {word: "" for table in tables for word in table})

    def _would_change(self, text: str) -> bool:
        try:
            spans = read_markup(self._view, text)
        except InputError:
            return True
        names = _names(self._view)
        spans = [part for span in spans for part in self._keywords.with_keywords(span, names)]
        is_plain = all(span.is_styled_like(_PLAIN) for span in spans)
        return not is_plain or "".join(span.text for span in spans) != text
