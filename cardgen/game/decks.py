"""Find a game's decks, read the cards and sizes of each, and choose the one that is dealt."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from cardgen.core import limits
from cardgen.core.diagnostics import Diagnostic, GameError, InputError, errors, locate_errors
from cardgen.core.file_names import slug
from cardgen.core.geometry import Paper
from cardgen.core.memo import Memo
from cardgen.core.origins import Origin, origin_of
from cardgen.core.shapes.card_shape import SAFE_MARGIN, CardSize
from cardgen.core.units import length
from cardgen.game.blank_cells import KindDefaults, by_column_name, check_defaults, with_defaults
from cardgen.game.cards import (
    NUMBER_COLUMNS,
    DeckDefaults,
    check_layout_columns,
    expand_each,
    make_cards,
    number_cards,
    unique_ids,
)
from cardgen.game.element_tree import Layouts
from cardgen.game.model import Card, Deck, GameplayRules, find_deck
from cardgen.game.schema.game_file import DeckSettings, GameFile, InlineRows
from cardgen.game.sizes import card_size, paper_size
from cardgen.game.used_columns import rule_columns
from cardgen.host.confined_files import ConfinedFile, find
from cardgen.host.interface import HostPath
from cardgen.source.tables.card_rows import CardRows, TableFile, inline_card_rows, read_card_rows
from cardgen.source.tables.cells import TableRequest, column_name
from cardgen.source.tables.reserved_columns import ChosenColumns

# The settings that no deck takes from the top level.
OF_ONE_DECK = ("sheet", "defaults", "defaults_by", "places", "reference", "paper")


class DeckDefinition(NamedTuple):
    """A deck's settings, with those that it inherits. `origin` is the table that holds them."""

    name: str
    named: bool
    origin: Origin
    settings: DeckSettings
    names_its_back: bool = True

    @property
    def title(self) -> str:
        """Its name as it is written, with a capital."""
        written = str(self.origin.keys[-1]) if self.named else self.name
        return written[:1].upper() + written[1:].replace("_", " ")

    def table_request(self, columns: Collection[str]) -> TableRequest:
        key = str(self.origin.keys[-1]) if self.named else ""
        return TableRequest(columns, key, self.settings.sheet, self.settings.encoding)

    @property
    def columns(self) -> ChosenColumns:
        return {key: heading for key, heading in self.settings.columns if heading is not None}

    @property
    def defaults(self) -> dict[str, str]:
        return by_column_name(self.settings.defaults)

    def default_tables(self) -> Iterator[tuple[Origin, Mapping[str, str]]]:
        """Yield the defaults for all its cards, and then those for each kind, as written."""
        yield self.origin / "defaults", self.settings.defaults
        for heading, kinds in self.settings.defaults_by.items():
            for value, cells in kinds.items():
                yield self.origin.joined("defaults_by", heading, value), cells


def define_decks(spec: GameFile, origin: Origin) -> tuple[list[DeckDefinition], list[Diagnostic]]:
    """Return the deck of the top level, if that has cards, and then those under `decks`."""
    decks = [
        DeckDefinition(
            slug(name),
            True,
            origin / "decks" / name,
            _with_inherited(own, spec),
            names_its_back="back" in own.model_fields_set,
        )
        for name, own in spec.decks.items()
    ]
    if clashes := list(_check_names(decks)):
        raise GameError(*clashes)
    if spec.cards is None:
        return decks, list(_misplaced_settings(spec, origin))
    name = next(unique_ids(["main"], (deck.name for deck in decks)))
    return [DeckDefinition(name, False, origin, spec), *decks], []


def _with_inherited(own: DeckSettings, top: GameFile) -> DeckSettings:
    """Add the top level's settings to a deck's, except those that describe the top's own cards."""
    keys = {"sizes", "safe_margin", "encoding", "layout", "back"}
    keys |= {"columns"} if top.cards is None else set()
    keys |= set() if "sizes" in own.model_fields_set else {"drawn_for"}
    return own.model_copy(update={key: getattr(top, key) for key in keys - own.model_fields_set})


def _check_names(decks: list[DeckDefinition]) -> Iterator[Diagnostic]:
    """Check that each deck's name can go into the names of its files."""
    for index, deck in enumerate(decks):
        if not deck.name:
            yield Diagnostic.error("deck-name-empty", deck.origin)
        elif any(other.name == deck.name for other in decks[:index]):
            yield Diagnostic.error("deck-name-taken", deck.origin, name=deck.name)


def _misplaced_settings(spec: GameFile, origin: Origin) -> Iterator[Diagnostic]:
    for key in sorted(spec.model_fields_set.intersection(OF_ONE_DECK)):
        yield Diagnostic.error("deck-setting-misplaced", origin / key, key=key)


def read_decks(
    root: HostPath,
    definitions: Sequence[DeckDefinition],
    used: Collection[str],
    layouts: Sequence[Layouts],
    memo: Memo,
) -> tuple[Deck, ...]:
    """Read each deck's cards. `used` are the columns that the game reads."""
    decks, fatal = list[Deck](), list[Diagnostic]()
    for definition in definitions:
        earlier = [card for deck in decks for card in deck.printed]
        try:
            decks.append(_read_deck(root, definition, used, layouts, earlier, memo))
        except GameError as error:
            fatal += error.diagnostics
    if fatal:
        raise GameError(*(diagnostic for deck in decks for diagnostic in deck.diagnostics), *fatal)
    return tuple(_with_borrowed_backs(decks, definitions))


def _with_borrowed_backs(
    decks: Sequence[Deck], definitions: Sequence[DeckDefinition]
) -> Iterator[Deck]:
    """Mark each mat that has the back of the game's cards only because it names none."""
    of_cards = {
        card.back for deck in decks if not deck.sizes[0].is_oversized for card in deck.cards
    }
    for deck, definition in zip(decks, definitions, strict=True):
        back = definition.settings.back
        is_borrowed = (
            deck.sizes[0].is_oversized and not definition.names_its_back and back in of_cards
        )
        yield replace(deck, borrowed_back=back) if is_borrowed else deck


def _read_deck(
    root: HostPath,
    deck: DeckDefinition,
    used: Collection[str],
    layouts: Sequence[Layouts],
    earlier: Sequence[Card],
    memo: Memo,
) -> Deck:
    spec, by_kind = deck.settings, KindDefaults(deck.settings.defaults_by)
    cards, reference, table, diagnostics = _read_cards(
        root, deck, used, set().union(*layouts), earlier, memo
    )
    if defaults := by_kind.blanks | deck.defaults:
        cards = tuple(with_defaults(card, defaults, by_kind) for card in cards)
    if not NUMBER_COLUMNS.isdisjoint(used):
        columns_of = cache(lambda name: _columns_of(name, layouts))
        cards, reference = number_cards(cards, columns_of), number_cards(reference, columns_of)
    (sizes, bad_sizes), (drawn_for, bad_bases) = (
        _read_sizes(spec.sizes),
        _read_sizes(spec.drawn_for),
    )
    safe_margin, bad_margin = _read_safe_margin(spec.safe_margin)
    paper, bad_paper = _read_paper(spec.paper)
    return Deck(
        name=deck.name,
        named=deck.named,
        cards=cards,
        reference=reference,
        sizes=sizes or (card_size("standard"),),
        drawn_for=drawn_for,
        safe_margin=safe_margin,
        paper=paper,
        diagnostics=(
            *diagnostics,
            *bad_sizes,
            *bad_bases,
            *bad_margin,
            *bad_paper,
            *check_defaults((deck.defaults, *by_kind.cells.values()), deck.columns),
            *by_kind.check_columns(cards[0].cells, deck.origin / "defaults_by"),
            *_forgotten_settings(deck, cards, earlier, layouts),
        ),
        table=table,
    )


def _read_cards(
    root: HostPath,
    deck: DeckDefinition,
    used: Collection[str],
    layouts: Collection[str],
    earlier: Sequence[Card],
    memo: Memo,
) -> tuple[tuple[Card, ...], tuple[Card, ...], TableFile | None, list[Diagnostic]]:
    """Return a deck's cards, reference cards and table. Raise GameError if it has no cards."""
    spec, diagnostics = deck.settings, list[Diagnostic]()
    defaults = DeckDefaults(deck.name, {"layout": spec.layout, "back": spec.back})

    def inline(tables: InlineRows, origin: Origin) -> CardRows:
        rows = expand_each(tables, origin, column_name(deck.columns.get("name") or "name"))
        return inline_card_rows(rows, origin, deck.table_request(used), deck.columns)

    try:
        if isinstance(spec.cards, str):
            rows = _remembered_table(deck, find(root, spec.cards), used, memo)
        else:
            rows = inline(spec.cards or (), deck.origin / "cards")
        columns, in_columns = check_layout_columns(rows, deck.columns, layouts)
        cards, in_rows = make_cards(rows, columns, defaults, earlier)
        # Where blank cells have defaults, a row with only a name is a card like any other.
        in_table = (
            each
            for each in rows.diagnostics
            if not (spec.defaults and each.code == "row-perhaps-comment")
        )
        diagnostics += (*in_table, *in_columns, *in_rows)
        if not cards and errors(in_rows):
            raise GameError(*diagnostics)
        if not cards:
            raise InputError("deck-empty").about(rows.header)
        listed = inline(spec.reference, deck.origin / "reference")
        reference, in_rows = make_cards(
            listed, deck.columns, defaults, (*earlier, *cards), reference=True
        )
        diagnostics += (*listed.diagnostics, *in_rows)
    except InputError as error:
        raise GameError(*diagnostics, error.as_diagnostic(deck.origin / "cards")) from None
    return cards, reference, rows.file, diagnostics


def _remembered_table(
    deck: DeckDefinition, file: ConfinedFile, used: Collection[str], memo: Memo
) -> CardRows:
    """Read a deck's rows, unless its file and the settings for reading that are as they were."""
    settings = deck.settings.sheet, deck.settings.encoding, *deck.columns.values()
    with locate_errors(Origin(file.name)):
        stored = file, file.read(limits.TABLE_BYTES)
    inputs = stored, deck.table_request(used), deck.columns, list(map(origin_of, settings))
    return memo.result(("table", deck.name), inputs, lambda: read_deck_table(deck, file, used))


def read_deck_table(deck: DeckDefinition, file: ConfinedFile, used: Collection[str]) -> CardRows:
    """Read a deck's rows from its file. A named deck's label says which sheet they are on."""
    rows = read_card_rows(file, deck.table_request(used), deck.columns)
    if deck.named and rows.sheet:
        return rows._replace(label=f'{rows.label} sheet "{rows.sheet}"')
    return rows


def _forgotten_settings(
    deck: DeckDefinition, cards: Sequence[Card], earlier: Sequence[Card], layouts: Sequence[Layouts]
) -> Iterator[Diagnostic]:
    """Report a `sheet` or a `layout` that a named deck seems to need."""
    spec, first = deck.settings, cards[0]
    twin = next((card for card in earlier if card.table == first.table), None)
    if twin and spec.sheet is None and first.table != first.origin.file:
        yield Diagnostic.error("deck-sheet-shared", deck.origin, table=first.table, other=twin.deck)
    has_namesake = deck.named and any(deck.name in each for each in layouts)
    if (
        has_namesake
        and origin_of(spec.layout) is None
        and all(card.layout == spec.layout != deck.name for card in cards)
    ):
        yield Diagnostic.note(
            "deck-layout-default", deck.origin, layout=spec.layout, deck=deck.name
        )


def _columns_of(name: str, layouts: Sequence[Layouts]) -> set[str]:
    nodes = (node for each in layouts if name in each for node in each[name].nodes)
    return {column for node in nodes for column in node.columns}


def _read_sizes(names: Iterable[str]) -> tuple[tuple[CardSize, ...], list[Diagnostic]]:
    sizes, diagnostics = [], []
    for name in names:
        try:
            sizes.append(card_size(name))
        except InputError as error:
            diagnostics.append(error.about(name).as_diagnostic())
    return tuple(dict.fromkeys(sizes)), diagnostics


def _read_safe_margin(text: str) -> tuple[float, list[Diagnostic]]:
    try:
        if (margin := length(text)) < 0:
            raise InputError("safe-margin-negative", value=text)
        return margin, []
    except InputError as error:
        return SAFE_MARGIN, [error.about(text).as_diagnostic()]


def _read_paper(name: str | None) -> tuple[Paper | None, list[Diagnostic]]:
    try:
        return None if name is None else paper_size(name), []
    except InputError as error:
        return None, [error.about(name).as_diagnostic()]


def find_dealt_deck(decks: Sequence[Deck], rules: GameplayRules) -> tuple[Deck, list[Diagnostic]]:
    """Return the deck that the rules name, or else the first that has their columns."""
    both = {"ranking": rules.ranking, "tricks": rules.tricks}
    tables = {key: table for key, table in both.items() if table}
    if names := {key: table.deck for key, table in tables.items() if table.deck is not None}:
        return _deck_named_by_rules(decks, names, rules.origin)
    if not tables:
        return decks[0], []
    key, wanted = next(iter(tables)), rule_columns(rules)
    first, *others = [deck for deck in decks if deck.cards[0].cells.keys() >= wanted] or decks[:1]
    note = Diagnostic.note("rules-deck-assumed", rules.origin / key, deck=first.name, table=key)
    return first, [note] if others else []


def _deck_named_by_rules(
    decks: Sequence[Deck], names: Mapping[str, str], origin: Origin
) -> tuple[Deck, list[Diagnostic]]:
    """Return the deck in `names`, which has the name that each table of rules gives."""
    named = []
    for key, name in names.items():
        try:
            named.append(find_deck(decks, name))
        except InputError as error:
            return decks[0], [error.as_diagnostic(origin / key / "deck")]
    first, last = named[0], named[-1]
    if first is last:
        return first, []
    place = origin / "tricks" / "deck"
    return first, [Diagnostic.error("rules-two-decks", place, ranking=first.name, tricks=last.name)]
