"""Guess a whole import: which sheets are decks, what their columns are for, and the design."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from cardgen.game.schema.places import Place
from cardgen.scaffold.from_table.column_guessing import guess_color_column, guess_uses
from cardgen.scaffold.from_table.columns import TableColumn
from cardgen.scaffold.from_table.file_matching import FileIndex, Wanted
from cardgen.scaffold.from_table.plan import DeckPlan, ImportPlan
from cardgen.scaffold.from_table.sheet_reader import TableSheet
from cardgen.scaffold.from_table.source import ImportSource
from cardgen.scaffold.from_table.vocabulary import (
    FORBIDDEN,
    LABELLED_RULES,
    NAMES,
    OTHER_SHEETS,
    RULES,
    vocabulary,
    words_of,
)

_CARDS = vocabulary("card cards deck karten cartes cartas carte kaarten karty карты")
_SPARE = vocabulary("old backup archive copy cut unused template kopie")
_CHANGELOG = vocabulary("date version change changes changelog datum änderung fecha")
_SETTINGS = {
    "fantasy": vocabulary(
        "mana spell spells magic creature dragon sword wizard mage knight goblin orc elf dwarf "
        "troll undead potion scroll quest dungeon monster monsters sorcery enchantment artifact "
        "relic rune curse demon castle king hero beast treasure zauber drache kreatur schwert"
    ),
    "scifi": vocabulary(
        "ship ships starship laser plasma alien robot android drone planet galaxy orbit orbital "
        "hull reactor cyber hacker mech fleet warp quantum ion photon nebula asteroid space "
        "cruiser frigate credits tech raumschiff"
    ),
}
_ROWS_SAMPLED = 200


def guess_plan(source: ImportSource) -> ImportPlan:
    decks = [_guess_deck(sheet, source.file_index) for sheet in source.sheets]
    chosen = _card_sheets(source.sheets, decks)
    decks = [deck._replace(is_used=deck.sheet in chosen) for deck in decks]
    used = [deck for deck in decks if deck.is_used]
    # Index cards lie on their side.
    is_landscape = all("answer" in deck.places and "picture" not in deck.places for deck in used)
    size = "standard-landscape" if is_landscape else "standard"
    return ImportPlan(_guess_design(source, used), size, tuple(decks))


def _guess_deck(sheet: TableSheet, files: FileIndex) -> DeckPlan:
    uses = guess_uses(sheet.columns, partial(_file_share, files))
    return DeckPlan(sheet.name, False, uses, guess_color_column(sheet.columns, uses))


def _file_share(files: FileIndex, column: TableColumn) -> float:
    found = files.find(map(Wanted, column.kinds[:_ROWS_SAMPLED]))
    return sum(map(bool, found.values())) / max(1, len(found))


def _card_sheets(sheets: Sequence[TableSheet], decks: Sequence[DeckPlan]) -> list[str]:
    """Name the sheets that look like cards, or else the one that looks most like them."""
    readable = [(sheet, deck) for sheet, deck in zip(sheets, decks, strict=True) if sheet.columns]
    likely = [
        sheet.name
        for sheet, deck in readable
        if not sheet.is_hidden and _looks_like_cards(sheet, deck, readable)
    ]
    best, _ = max(readable, key=lambda pair: (not pair[0].is_hidden, len(pair[1].places)))
    return likely or [best.name]


def _looks_like_cards(
    sheet: TableSheet, deck: DeckPlan, book: Sequence[tuple[TableSheet, DeckPlan]]
) -> bool:
    title, places = words_of(sheet.name), deck.places.keys() - {"color"}
    if any(word in _SPARE for word in title) or not places & {"name", "text", "picture"}:
        return False
    is_rich = "answer" in places or (bool(deck.copies) and len(places) > 2)
    if is_rich or (title and title[-1] in _CARDS and "notes" not in title):
        return True
    if any(word in OTHER_SHEETS for word in title) or _is_summary(sheet, deck):
        return False
    if len(places) > 2 or deck.copies:
        return True
    others = [(other, plan) for other, plan in book if other is not sheet]
    is_log = sum(any(word in _CHANGELOG for word in c.words) for c in sheet.columns) > 1
    return not (is_log or _is_jotting(sheet, others) or _is_lookup(sheet, others))


def _is_jotting(sheet: TableSheet, others: Sequence[tuple[TableSheet, DeckPlan]]) -> bool:
    """Tell whether a sheet, beside real tables, is one column that is not headed as cards are."""
    first, *rest = sheet.columns
    known = (*NAMES, *RULES, *LABELLED_RULES, *words_of(sheet.name.removesuffix("s")))
    is_headed = len(first.words) < 3 and any(word in known for word in first.words)
    return not (rest or is_headed) and any(len(plan.places) > 2 for _, plan in others)


def _is_summary(sheet: TableSheet, deck: DeckPlan) -> bool:
    """Tell whether a sheet has only labels, and figures that are worked out from other sheets."""
    figures = [column for column in sheet.columns if column.holds_numbers]
    has_text = any(column.has_sentences for column in sheet.columns) or "picture" in deck.places
    return bool(figures) and not has_text and all(c.formula is not None for c in figures)


def _is_lookup(sheet: TableSheet, others: Sequence[tuple[TableSheet, DeckPlan]]) -> bool:
    """Tell whether a sheet's first column lists the choices for a column of another sheet."""
    listed = {kind.casefold() for kind in sheet.columns[0].kinds}
    columns = (column for other, _ in others for column in other.columns)
    return any(
        len(c.kinds) > 1 and c.share(lambda cell: cell.casefold() in listed) > 0.8
        for c in columns
        if not c.holds_numbers and len(c.kinds) < len(c.filled)
    )


def _guess_design(source: ImportSource, decks: Sequence[DeckPlan]) -> str:
    if all("answer" in deck.places for deck in decks):
        return "study"
    if not source.pictures and all(map(_has_only_words, decks)):
        return "party"
    columns = (column for deck in decks for column in source.sheet(deck.sheet).columns)
    texts = (text for column in columns for text in (column.heading, *column.kinds[:_ROWS_SAMPLED]))
    counts = Counter(word for text in texts for word in set(words_of(text[:200])))
    scores = {name: sum(min(3, counts[w]) for w in known) for name, known in _SETTINGS.items()}
    best = max(scores, key=scores.__getitem__)
    return best if scores[best] > 3 else "modern"


def _has_only_words(deck: DeckPlan) -> bool:
    """Tell whether a card is one word or one prompt, rather than a name with its rules."""
    places = deck.places
    busy: tuple[Place, ...] = ("cost", "picture", "flavour")
    is_taboo = all(set(words_of(text)) & {*FORBIDDEN} for text in places.get("text", ()))
    has_rules = "name" in places and not is_taboo
    return not (has_rules or any(place in places for place in busy) or places.get("number", [])[1:])
