"""Put the rules engine's answers into words, in the language of an edition."""

from collections.abc import Iterable, Iterator, Sequence
from functools import reduce

from cardgen.core.messages import Message
from cardgen.game.languages import Translator
from cardgen.game.model import Card, find_card
from cardgen.game.rows import cell_key, comparison_key, printed_text
from cardgen.game.schema.rules import Hand, TieBreak
from cardgen.proof.rule_results import RuleResults
from cardgen.rules.odds import HandOdds, Odds
from cardgen.rules.patterns import PlayedCard
from cardgen.rules.ranking import HandRanker
from cardgen.rules.scales import Scale
from cardgen.rules.showdown import BettingRound, Decider, ShowdownResult
from cardgen.rules.tricks import CardChance


def listed(items: Sequence[str], last_joined_by: str, say: Translator) -> str:
    """Join items with commas, and the last with the words of a key, such as "both"."""
    if len(items) < 2:
        return "".join(items)
    return say(last_joined_by, first=", ".join(items[:-1]), second=items[-1])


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


def ending_hands(hands: Iterable[Hand], say: Translator) -> str:
    return listed([hand_in_sentence(hand, say) for hand in hands if hand.ends_game], "either", say)


def wild_rule_text(wild: Sequence[Card], say: Translator) -> str:
    return say("wild_cards", count=len(wild), cards=listed([c.name for c in wild], "both", say))


def stand_in_sentences(cards: Iterable[PlayedCard], say: Translator) -> list[str]:
    """Say what each wild card stands for."""
    stand_ins = (each for each in cards if each.is_stand_in)
    return [say("stands_for", card=card.name, role=role.name) for card, role in stand_ins]


def tie_rule_text(ranker: HandRanker, tie: TieBreak, say: Translator) -> str:
    if tie.rule == "high-cards":
        return " ".join(_high_card_sentences(ranker, tie, say))
    if tie.rule == "own-set-wins":
        return say("tie_own_set")
    name = find_card(ranker.deck, tie.card or "").name
    return say("tie_holder_wins" if tie.rule == "holder-wins" else "tie_holder_loses", card=name)


def _high_card_sentences(ranker: HandRanker, tie: TieBreak, say: Translator) -> Iterator[str]:
    column = tie.column or ""
    yield say("tie_high_cards", column=say.text(column))
    if tie.best and tie.best < ranker.size:
        yield say("tie_best_cards", count=tie.best)
    printed = {
        cell_key(card.cells, column): printed_text(card.cells, column) for card in ranker.deck
    }
    in_order = map(comparison_key, reversed(Scale(column, ranker.order).listed))
    if values := [printed[value] for value in in_order if value in printed]:
        yield say("tie_order", values=", ".join(dict.fromkeys(values)))
        if values[-1] in values[:-1]:
            yield say("tie_low_in_run", value=values[-1])


def _decider_text(ranker: HandRanker, decider: Decider, say: Translator) -> str:
    if not decider.margin:
        return tie_rule_text(ranker, decider.tie, say)
    column = decider.tie.column or ""
    high, low = (printed_text(card.cells, column) or card.name for card in decider.margin)
    return say("tie_higher_card", column=say.text(column), high=high, low=low)


def explain_verdict(results: RuleResults, round: BettingRound, verdict: ShowdownResult) -> str:
    """Explain who wins a round, and why."""
    say = results.translator
    sentences = list(_winner_sentences(results, round, verdict))
    if verdict.ends_game:
        sentences.append(say("pot_split" if len(verdict.winners) > 1 else "pot_won"))
    return " ".join(sentences)


def _winner_sentences(
    results: RuleResults, round: BettingRound, verdict: ShowdownResult
) -> Iterator[str]:
    ranker, say = results.ranker, results.translator
    rank = verdict.ranks[verdict.best[0]] if verdict.best else None
    if rank is None:
        yield say("all_fold")
        return
    hand, best = hand_in_sentence(ranker.hands[rank], say), name_players(verdict.best, say)
    if len(verdict.best) == 1:
        yield say("wins_with", player=best, hand=hand, rank=rank)
        yield from stand_in_sentences(
            results.made_hand(round.cards_of(verdict.best[0])).played, say
        )
        return
    yield say("tie_with", players=best, hand=hand, rank=rank)
    for seat in verdict.best:
        if roles := stand_in_sentences(results.made_hand(round.cards_of(seat)).played, say):
            yield say("for_player", player=name_players([seat], say), text=" ".join(roles))
    yield from (_decider_text(ranker, decider, say) for decider in verdict.deciders)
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
