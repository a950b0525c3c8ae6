"""Put the rules engine's answers into words, in the language of an edition."""

from collections.abc import Iterator, Sequence
from functools import reduce

from cardgen.core.messages import Message
from cardgen.game.languages import Translator
from cardgen.game.model import find_card
from cardgen.game.schema.rules import Hand, TieBreak
from cardgen.rules.odds import HandOdds, Odds
from cardgen.rules.ranking import HandRanker
from cardgen.rules.showdown import ShowdownResult
from cardgen.rules.tricks import CardChance


def percent_text(hand: HandOdds, odds: Odds, say: Translator) -> str:
    """Return a hand's share of all deals, with enough decimals to show it."""
    share = 100 * hand.deals / odds.total
    places = next((places for places in range(1, 12) if share >= 10 ** (1 - places)), 0)
    return say("percent", share=say.number(share, places))


def one_in_text(hand: HandOdds, odds: Odds, say: Translator) -> str:
    if not hand.deals:
        return say("never")
    ratio = odds.total / hand.deals
    return say("one_in", ratio=say.number(ratio, int(ratio < 9.95)))


def ranking_notes(ranker: HandRanker, odds: Odds) -> Iterator[Message]:
    """Point out each hand that can never be the best, or that outranks a rarer one."""
    names = [hand.name for hand in ranker.hands]
    for hand, name in zip(odds.hands, names, strict=True):
        rarer = [lower for lower in odds.hands[: hand.rank] if 0 < lower.deals < hand.deals]
        if not hand.deals:
            yield Message("ranking-hand-never-best", hand=name)
        elif rarer:
            rarest = min(rarer, key=lambda lower: lower.deals)
            yield Message(
                "ranking-outranks-rarer",
                hand=name,
                deals=hand.deals,
                rarer=names[rarest.rank],
                rarer_deals=rarest.deals,
            )


def chance_label(chance: CardChance, say: Translator) -> str:
    if not chance.trumps:
        return chance.label
    suits = reduce(lambda first, second: say("either", first=first, second=second), chance.trumps)
    return say("if_trumps", card=chance.label, suits=suits)


def tie_rule_text(ranker: HandRanker, tie: TieBreak, say: Translator) -> str:
    if tie.rule == "own-set-wins":
        return say("tie_own_set")
    name = find_card(ranker.deck, tie.card or "").name
    return say("tie_holder_wins" if tie.rule == "holder-wins" else "tie_holder_loses", card=name)


def explain_verdict(ranker: HandRanker, verdict: ShowdownResult, say: Translator) -> str:
    """Explain who wins a round, and why."""
    sentences = list(_winner_sentences(ranker, verdict, say))
    if verdict.ends_game:
        sentences.append(say("pot_split" if len(verdict.winners) > 1 else "pot_won"))
    return " ".join(sentences)


def _winner_sentences(
    ranker: HandRanker, verdict: ShowdownResult, say: Translator
) -> Iterator[str]:
    rank = verdict.ranks[verdict.best[0]] if verdict.best else None
    if rank is None:
        yield say("all_fold")
        return
    hand, best = hand_in_sentence(ranker.hands[rank], say), name_players(verdict.best, say)
    if len(verdict.best) == 1:
        yield say("wins_with", player=best, hand=hand, rank=rank)
        return
    yield say("tie_with", players=best, hand=hand, rank=rank)
    yield from (tie_rule_text(ranker, tie, say) for tie in verdict.deciders)
    winners = name_players(verdict.winners, say)
    shared = len(verdict.winners) > 1
    yield say("share_win", players=winners) if shared else say("wins_tie", player=winners)


def name_players(seats: Sequence[int], say: Translator) -> str:
    """Name the players in some seats, counting from 1."""
    *others, last = (str(seat + 1) for seat in seats)
    if not others:
        return say("player", number=last)
    return say("several_players", others=", ".join(others), last=last)


def hand_in_sentence(hand: Hand, say: Translator) -> str:
    """Return a hand's name with a small first letter, unless the language has its own words."""
    name = hand.name
    return name[:1].lower() + name[1:] if name[1:].islower() and not say.language.words else name
