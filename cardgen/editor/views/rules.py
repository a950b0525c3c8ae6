"""Describe a game's hands for the page: at once as they are written, and later with their odds."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any

from cardgen.core.diagnostics import InputError, errors
from cardgen.core.messages import Audience, Message
from cardgen.core.progress import Progress
from cardgen.editor.loaded import hand_starts
from cardgen.editor.loaded.hand_keys import hands_by_key, keys_by_rank
from cardgen.editor.loaded.loaded_game import LoadedGameView
from cardgen.editor.views.diagnostics import describe_diagnostics
from cardgen.game.model import Card, find_card
from cardgen.game.schema.rules import Hand
from cardgen.proof.rule_results import RuleResults
from cardgen.proof.rule_wording import one_in_text, percent_text
from cardgen.rules.odds import Odds
from cardgen.rules.patterns import PlayedCard, SearchTooLongError

Json = dict[str, Any]
# In a larger deck, nothing is searched for the reason why a hand is never the best.
_MOST_CARDS_SEARCHED = 200


def describe_hands(view: LoadedGameView, deck_name: str, audience: Audience) -> Json:
    """List the hands, lowest first, and what the deck offers for more. This counts no odds.

    `deck_name` chooses the deck only while the game has no rules that do.
    """
    game, rules = view.game, view.game.rules
    chosen = (deck for deck in game.decks if deck.name == deck_name)
    deck = game.dealt_deck if rules.ranking or rules.tricks else next(chosen, game.dealt_deck)
    cards, results = deck.cards, RuleResults(game, deck.cards, memo=view.memo)
    size = rules.ranking.cards if rules.ranking else hand_starts.first_deal_size(cards)
    written = hands_by_key(game)
    places = (rules.origin / "ranking" / "hands" / index for index in range(len(written)))
    owners = {place.key: key for place, key in zip(places, written, strict=True)}

    def diagnostics_of(key: str | None) -> list[Json]:
        own = (d for d in results.diagnostics if owners.get(d.key) == key)
        return [each | {"place": ""} for each in describe_diagnostics(own, audience)]

    return {
        "deck": deck.name,
        "hands": [
            {
                "key": key,
                "settings": hand.model_dump(mode="json", exclude_defaults=True),
                "example": [_id_of(cards, name) for name in hand.example],
                "diagnostics": diagnostics_of(key),
            }
            for key, hand in zip(keys_by_rank(game), results.hands, strict=True)
        ],
        "holders": [
            _id_of(cards, tie.card or "") for tie in (rules.showdown.ties if rules.showdown else ())
        ],
        "diagnostics": diagnostics_of(None),
        "columns": {
            column: {
                "values": hand_starts.values_in(cards, column),
                "hasNumbers": hand_starts.has_numbers(cards, column),
            }
            for column in hand_starts.playing_columns(cards)
        },
        "suggested": {
            "hands": list(hand_starts.suggested_hands(cards, size)),
            "value": hand_starts.value_column(cards),
            "showdown": hand_starts.suggested_showdown(cards, size),
            "tricks": hand_starts.suggested_tricks(cards),
        },
    }


def _id_of(cards: Sequence[Card], name: str) -> str:
    with suppress(InputError):
        return find_card(cards, name).id
    return name


def describe_odds(view: LoadedGameView, progress: Progress, audience: Audience) -> Json:
    """Give each hand's odds and example by its key. Rules with an error have none."""
    game = view.game
    results = RuleResults(game, game.dealt_deck.cards, progress, memo=view.memo)
    if not game.rules.ranking or errors(results.diagnostics):
        return {"hands": {}, "note": ""}
    odds, hands = results.odds, {}
    for rank, key in enumerate(keys_by_rank(game)):
        hands[key] = _figures(results, odds, rank, audience) if odds else {}
        with suppress(InputError):  # The search for it may be too long.
            groups = results.example(rank).groups
            hands[key]["example"] = [describe_played(view, group) for group in groups]
    note = Message("odds-left-out", deals=results.deal_count)
    return {"hands": hands, "note": "" if odds else note.sentences(audience)}


def describe_played(view: LoadedGameView, cards: Iterable[PlayedCard]) -> list[Json]:
    """Describe some cards, with what each wild one stands for."""
    return [
        {
            "key": view.keys.get(card.id, ""),
            "name": card.name,
            "deck": card.deck,
            "standsFor": "" if role is card else role.name,
        }
        for card, role in cards
    ]


def _figures(results: RuleResults, odds: Odds, rank: int, audience: Audience) -> Json:
    hand, say = odds.hands[rank], results.translator
    advice = _advice(results, odds, rank)
    return {
        "share": hand.deals / odds.total,
        "percent": percent_text(hand, odds, say),
        "odds": one_in_text(hand, odds, say),
        "advice": advice.sentences(audience) if advice else "",
    }


def _advice(results: RuleResults, odds: Odds, rank: int) -> Message | None:
    """Say why a hand is never the best, or that it outranks a rarer one."""
    hand, deals = results.hands[rank], odds.hands[rank].deals
    if not deals:
        return _why_never_best(results, hand, rank) if rank else None
    rarer = [lower for lower in odds.hands[1:rank] if 0 < lower.deals < deals]
    if rarest := min(rarer, key=lambda lower: lower.deals, default=None):
        return Message("hand-outranks-rarer", rarer=results.hands[rarest.rank].name)
    return None


def _why_never_best(results: RuleResults, hand: Hand, rank: int) -> Message:
    ranker = results.ranker
    if hand.cards_needed > ranker.size:
        return Message("hand-larger-than-deal", needed=hand.cards_needed, size=ranker.size)
    pool = [card for card in ranker.deck for _ in range(min(card.count, ranker.size))]
    if len(pool) <= _MOST_CARDS_SEARCHED:
        with suppress(SearchTooLongError):
            ways = (way for pattern in ranker.patterns[rank] for way in pattern.ways(pool))
            if (way := next(ways, None)) is None:
                return Message("hand-not-in-deck")
            if (best := ranker.rank([card for group in way for card, _ in group])) > rank:
                return Message("hand-hidden-by-higher", higher=results.hands[best].name)
    return Message("hand-never-best")
