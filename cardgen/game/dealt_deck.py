"""Which of a game's decks its rules are about."""

from collections.abc import Mapping, Sequence

from cardgen.core.diagnostics import Diagnostic, InputError, worded_at
from cardgen.core.origins import Origin
from cardgen.game.model import Deck, Rules, deck_named
from cardgen.game.used_columns import rule_columns


def dealt_deck(decks: Sequence[Deck], rules: Rules) -> tuple[Deck, list[Diagnostic]]:
    """The one that they name, or else the first that has their columns."""
    both = {"ranking": rules.ranking, "tricks": rules.tricks}
    tables = {key: table for key, table in both.items() if table}
    if typed := {key: table.deck for key, table in tables.items() if table.deck is not None}:
        return _named(decks, typed, rules.origin)
    if not tables:
        return decks[0], []
    key, wanted = next(iter(tables)), rule_columns(rules)
    first, *others = [deck for deck in decks if deck.cards[0].cells.keys() >= wanted] or decks[:1]
    cause = f'the rules deal the deck "{first.name}" alone'
    remedy = f'To choose, write deck = "{first.name}" under [{key}].'
    return first, [worded_at(rules.origin / key, "note", cause, remedy)] if others else []


def _named(
    decks: Sequence[Deck], typed: Mapping[str, str], origin: Origin
) -> tuple[Deck, list[Diagnostic]]:
    """`typed` has the name under each table of rules that gives one."""
    named = []
    for key, name in typed.items():
        try:
            named.append(deck_named(decks, name))
        except InputError as fault:
            return decks[0], [fault.as_diagnostic(origin / key / "deck")]
    first, last = named[0], named[-1]
    if first is last:
        return first, []
    cause = f'[ranking] deals "{first.name}" and [tricks] deals "{last.name}"'
    remedy = "The rules are about one deck. Name the same in both."
    return first, [worded_at(origin / "tricks" / "deck", "error", cause, remedy)]
