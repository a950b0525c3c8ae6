"""Shuffle a deck, deal from it, and ask the rules engine what the cards make and who wins."""

import random
from collections.abc import Sequence

from cardgen.core.diagnostics import InputError
from cardgen.core.messages import Audience, Message
from cardgen.editor.loaded.hand_keys import keys_by_rank
from cardgen.editor.loaded.loaded_game import LoadedGameView
from cardgen.editor.request_context import Json, RequestContext
from cardgen.editor.views.rules import describe_played
from cardgen.game.model import Card, Deck, Game
from cardgen.game.schema.rules import ShowdownRules
from cardgen.proof.rule_checks import within_search_limit
from cardgen.proof.rule_results import RuleResults
from cardgen.proof.rule_wording import explain_verdict
from cardgen.rules.patterns import PlayedCard
from cardgen.rules.showdown import BettingRound, settle

_MOST_CARDS, _MOST_PLAYERS, _USUAL_CARDS = 20, 10, 5
# The ways to make a hand of more cards than this can take long to search.
_MOST_JUDGED = 13


def describe_deal(request: RequestContext, audience: Audience) -> Json:
    """Deal `cards` each to some `players`, as far as the `deck` goes. A blank means the usual.

    A `seed` always gives the same shuffle, so one more card each leaves the others as they were.
    """
    view, game = request.view, request.view.game
    shown = list(view.decks.sizes)
    usual_deck = game.dealt_deck if game.dealt_deck in shown else shown[0]
    deck = next((each for each in shown if each.name == request.text("deck")), usual_deck)
    pile = [card for card in deck.cards for _ in range(card.count)]
    random.Random(request.text("seed")).shuffle(pile)
    showdown = game.rules.showdown if deck is game.dealt_deck else None
    shared = min(showdown.centre, len(pile) - 1) if showdown else 0
    centre, pile = tuple(pile[:shared]), pile[shared:]
    most_players = min(max(showdown.players[1], 1) if showdown else _MOST_PLAYERS, len(pile))
    players = min(request.number("players") or (2 if showdown else 1), most_players, _MOST_PLAYERS)
    most_cards = min(len(pile) // players, _MOST_CARDS)
    each = min(request.number("cards") or _usual_cards(game, deck, shared), most_cards)
    held = [tuple(pile[seat : each * players : players]) for seat in range(players)]
    deal = {
        "deck": deck.name,
        "cards": each,
        "mostCards": most_cards,
        "mostPlayers": min(most_players, _MOST_PLAYERS),
        "left": len(pile) - each * players,
        "centre": _describe(view, centre),
        "held": [_describe(view, cards) for cards in held],
    }
    if not game.rules.ranking or deck is not game.dealt_deck:
        return deal
    try:
        return deal | _judge(view, centre, held)
    except InputError as error:
        return deal | {
            "verdict": Message("deal-not-judged", cause=error.message).sentences(audience)
        }


def _usual_cards(game: Game, deck: Deck, shared: int) -> int:
    ranking, tricks = game.rules.ranking, game.rules.tricks
    if deck is game.dealt_deck and ranking:
        return max(ranking.cards - shared, 1)
    return tricks.hand if tricks and deck is game.dealt_deck else _USUAL_CARDS


def _describe(view: LoadedGameView, cards: Sequence[Card]) -> list[Json]:
    return describe_played(view, (PlayedCard(card, card) for card in cards))


@within_search_limit()
def _judge(view: LoadedGameView, centre: tuple[Card, ...], held: list[tuple[Card, ...]]) -> Json:
    """Say which hand each player has, with which cards, and among several who wins and why."""
    game, size = view.game, len(centre + held[0])
    if size > _MOST_JUDGED:
        raise InputError("deal-too-large", limit=_MOST_JUDGED)
    results, keys = RuleResults(game, game.dealt_deck.cards, memo=view.memo), keys_by_rank(game)
    made = [results.made_hand(cards + centre) for cards in held]
    judged: Json = {
        "isWhole": size == results.ranker.size,
        "made": [
            {
                "key": keys[hand.rank],
                "name": results.hands[hand.rank].name,
                "rank": hand.rank,
                "cards": describe_played(view, hand.in_groups if hand.rank else ()),
            }
            for hand in made
        ],
    }
    if len(held) > 1:
        round = BettingRound(centre, tuple(held), (0,) * len(held))
        result = settle(results.ranker, game.rules.showdown or ShowdownRules(), round)
        judged |= {"winners": result.winners, "verdict": explain_verdict(results, round, result)}
    return judged
