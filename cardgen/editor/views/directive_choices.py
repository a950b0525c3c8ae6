"""Offer the directives that suit a game, in plain words, with the questions that each one asks."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Literal, NamedTuple

from cardgen.core.diagnostics import UsageError
from cardgen.editor.loaded.loaded_game import LoadedGameView
from cardgen.editor.views.rulesheet_summary import free_layouts
from cardgen.game.languages import default_heading
from cardgen.game.model import Card, Game
from cardgen.game.rows import cell_value
from cardgen.proof.rule_checks import within_search_limit
from cardgen.proof.rule_results import RuleResults
from cardgen.rules.examples import sample_round

_Options = Sequence[tuple[str, str]]
_MOST_VALUES = 40


class Question(NamedTuple):
    """One setting of a directive. With a blank `key`, the answers are its plain words.

    A "menu" and a "length" have one answer. "ticks" and "cards" have several, at `most` so many.
    A "fixed" one is not asked. `answers` are those to start from, and a blank one is left out.
    """

    kind: Literal["menu", "length", "ticks", "cards", "fixed"]
    key: str
    label: str = ""
    options: _Options = ()
    answers: Sequence[str] = ()
    most: int = 0


_Ask = Callable[[LoadedGameView], list[Question]]


class DirectiveChoice(NamedTuple):
    """A directive as the studio offers it: a "block", "words" within a line, or a "condition"."""

    kind: Literal["block", "words", "condition"]
    name: str
    label: str
    suits: Callable[[Game], object] = lambda game: True
    questions: Sequence[_Ask] = ()


def _menu(key: str, label: str, options: Iterable[tuple[str, str]]) -> Question:
    listed = list(options)
    return Question("menu", key, label, listed, [value for value, _ in listed[:1]])


def _always(*questions: Question) -> _Ask:
    return lambda view: list(questions)


def _card_options(cards: Iterable[Card]) -> _Options:
    return [(card.id, card.name) for card in cards]


def _column_options(view: LoadedGameView) -> _Options:
    columns = (name for deck in view.game.decks for name in deck.cards[0].cells)
    own = [name for name in dict.fromkeys(columns) if name not in ("id", "layout", "back")]
    headings = {name: view.heading_of(name) for name in own}
    # A column of copies is also there as `count`, and is listed once.
    columns_by_heading = {heading: name for name, heading in headings.items()}
    return [
        (name, default_heading(name) if heading == name else heading)
        for heading, name in columns_by_heading.items()
    ]


def _deck(view: LoadedGameView) -> list[Question]:
    decks = [(deck.name, default_heading(deck.name)) for deck in view.game.decks]
    return [_menu("deck", "Deck", [("", "All decks"), *decks])] if len(decks) > 1 else []


def _some_cards(view: LoadedGameView) -> list[Question]:
    return [Question("cards", "", "Cards", [*_card_options(view.game.printed), ("back", "A back")])]


def _one_card(view: LoadedGameView) -> list[Question]:
    return [_menu("", "Card", _card_options(view.game.cards))]


def _columns(view: LoadedGameView) -> list[Question]:
    options = _column_options(view)
    usual = [name for name, _ in options if name in ("name", "count")]
    return [Question("ticks", "", "Columns", options, usual)]


def _column(view: LoadedGameView) -> list[Question]:
    return [_menu("", "Column", _column_options(view))]


def _grouping(view: LoadedGameView) -> list[Question]:
    return [_menu("by", "Grouped by", [("", "Nothing"), *_column_options(view)])]


def _kind_of_card(view: LoadedGameView) -> list[Question]:
    """Ask for a column and a value in one, among the columns that have few values."""
    options = [("", "Any card")]
    for column, heading in _column_options(view):
        cards = (card for card in view.game.cards if column in card.cells)
        values = dict.fromkeys(cell_value(card.cells, column) for card in cards)
        if len(values) <= _MOST_VALUES and column not in ("by", "deck"):
            short = (value for value in values if 0 < len(value) <= 30 and value.isprintable())
            options += ((f"{column}={value}", f"{heading} is {value}") for value in short)
    return [_menu("", "Which cards", options)]


def _layout(view: LoadedGameView) -> list[Question]:
    cards = [("", "No card"), *_card_options(view.game.printed)]
    return [
        _menu("", "Layout", ((name, name) for name in free_layouts(view.game))),
        Question("length", "width", "Width", answers=["85"]),
        Question("length", "height", "Height", answers=["50"]),
        _menu("card", "Filled in from", cards),
    ]


def _hand_options(game: Game) -> _Options:
    hands = game.rules.ranking.hands if game.rules.ranking else ()
    return [(hand.name, hand.name) for hand in reversed(hands)]


def _hand(view: LoadedGameView) -> list[Question]:
    return [_menu("", "Hand", _hand_options(view.game))]


def _deal(view: LoadedGameView) -> list[Question]:
    game = view.game
    cards, size = game.dealt_deck.cards, game.rules.ranking.cards if game.rules.ranking else 0
    return [
        Question("cards", "", "Cards", _card_options(cards), most=size),
        _menu("not", "Easily mistaken for", [("", "No other hand"), *_hand_options(game)]),
    ]


@within_search_limit()
def _round(view: LoadedGameView) -> list[Question]:
    """Deal a round to the fewest players, so that there is a whole example to start from."""
    results = RuleResults(view.game, view.game.dealt_deck.cards, memo=view.memo)
    players = results.showdown.players[0]
    dealt = sample_round(
        results.ranker, results.showdown, [False] * players, (0,) * players, False, seed="example"
    )
    centre, *hands = (",".join(c.id for c in cards or ()) for cards in (dealt.centre, *dealt.hands))
    return [
        Question("fixed", "centre", answers=[centre]),
        Question("fixed", "hands", answers=["/".join(hands)]),
    ]


def _has_hands(game: Game) -> object:
    return game.rules.ranking


def _has_showdown(game: Game) -> object:
    return game.rules.ranking and game.rules.showdown


def _has_ending(game: Game) -> object:
    return game.rules.ranking and any(hand.ends_game for hand in game.rules.ranking.hands)


def _has_tricks(game: Game) -> object:
    return game.rules.tricks


_WIDTH = _always(Question("length", "width", "Width of a card", answers=["16"]))
_SPLIT = _always(_menu("split", "Set in", [("", "One part"), ("2", "Two parts, side by side")]))
_VERSIONS = {"tricks": "Tricks", "points": "Points", "hidden-trump": "Tricks, with a hidden trump"}
_VERSION = _always(_menu("version", "Played for", _VERSIONS.items()))

CHOICES = (
    DirectiveChoice("block", "cards", "Some cards", questions=[_some_cards, _WIDTH]),
    DirectiveChoice("block", "gallery", "A picture of every card", questions=[_deck, _WIDTH]),
    DirectiveChoice("block", "table", "A table of the cards", questions=[_columns, _deck, _SPLIT]),
    DirectiveChoice("block", "layout", "A layout, as a figure", free_layouts, [_layout]),
    DirectiveChoice("block", "ranking", "The hands, with examples and odds", _has_hands),
    DirectiveChoice("block", "verdict", "Some cards, and their hand", _has_hands, [_deal]),
    DirectiveChoice("block", "ties", "How ties are broken", _has_showdown),
    DirectiveChoice("block", "showdown", "A showdown, worked out", _has_showdown, [_round]),
    DirectiveChoice(
        "block",
        "game-length",
        "How long a game lasts",
        lambda g: _has_showdown(g) and _has_ending(g),
    ),
    DirectiveChoice("block", "which-wins", "Which card wins a turn", _has_tricks, [_VERSION]),
    DirectiveChoice("block", "chances", "Each card’s chances", _has_tricks),
    DirectiveChoice("block", "sample-round", "A round, played out", _has_tricks, [_VERSION]),
    DirectiveChoice("words", "title", "The game’s title"),
    DirectiveChoice("words", "total", "The number of cards", questions=[_deck]),
    DirectiveChoice("words", "count", "The copies of one card", questions=[_one_card]),
    DirectiveChoice("words", "counts", "The copies of every card", questions=[_deck]),
    DirectiveChoice(
        "words", "names", "The names of cards", questions=[_kind_of_card, _grouping, _deck]
    ),
    DirectiveChoice("words", "values", "The values in a column", questions=[_column]),
    DirectiveChoice("words", "rank", "A hand’s rank", _has_hands, [_hand]),
    DirectiveChoice("words", "ending", "The hands that end the game", _has_ending),
    DirectiveChoice("words", "deal-size", "The number of cards in a deal", _has_hands),
    DirectiveChoice("words", "deals", "The number of possible deals", _has_hands),
    DirectiveChoice("words", "players", "The number of players", _has_showdown),
    DirectiveChoice(
        "words",
        "hand",
        "The cards that each player holds",
        lambda g: _has_showdown(g) or _has_tricks(g),
    ),
    DirectiveChoice("words", "turns", "The number of turns", _has_tricks),
    DirectiveChoice("condition", "cards", "There are certain cards", questions=[_kind_of_card]),
    DirectiveChoice("condition", "hand", "A certain hand can be made", _has_hands, [_hand]),
    DirectiveChoice("condition", "wild", "Some card is wild", _has_hands),
    DirectiveChoice("condition", "ending", "Some hand ends the game", _has_hands),
    DirectiveChoice("condition", "odds", "The odds can be counted", _has_hands),
)


# The headings of the blocks that do not say what they are about.
_HEADINGS = {
    "ranking": "The hands",
    "ties": "Breaking a tie",
    "showdown": "A showdown",
    "game-length": "How long a game lasts",
    "which-wins": "Which card wins",
    "chances": "Each card’s chances",
    "sample-round": "A sample round",
}


def list_directives(view: LoadedGameView) -> list[dict[str, Any]]:
    suited = (choice for choice in CHOICES if choice.suits(view.game))
    return [
        {
            "kind": each.kind,
            "name": each.name,
            "label": each.label,
            "heading": _HEADINGS.get(each.name, ""),
        }
        for each in suited
    ]


def directive_questions(view: LoadedGameView, kind: str, name: str) -> list[dict[str, Any]]:
    for choice in CHOICES:
        if (choice.kind, choice.name) == (kind, name):
            return [question._asdict() for ask in choice.questions for question in ask(view)]
    raise UsageError("request-unreadable")
