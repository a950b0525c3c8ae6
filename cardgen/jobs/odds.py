"""A game's odds: of each hand in a ranking, or of each card in a trick game."""

from cardgen.jobs.requests import GameChoice, Listener
from cardgen.jobs.rule_question import Answer, asking
from cardgen.proof.rows_to_repeat_over import AnswerTables
from cardgen.proof.rule_answers import RuleAnswers
from cardgen.proof.rule_wording import chance_label, ranking_notes


def odds(choice: GameChoice, listener: Listener) -> Answer:
    with asking(choice, listener) as (title, answers):
        only_tricks = answers.rules.tricks and not answers.rules.ranking
        return (_chances if only_tricks else _ranking)(title, answers)


def _ranking(title: str, answers: RuleAnswers) -> Answer:
    odds, notes = answers.odds, list(ranking_notes(answers.ranker, answers.odds))
    named = [(hand, answers.hands[hand.rank].name) for hand in odds.hands]
    columns = "rank", "hand", "deals", "percent", "odds"
    listed = AnswerTables(answers, answers.cards)["hands"]
    rows = [tuple(row[column] for column in columns) for row in listed]
    hands = [
        {
            "rank": hand.rank,
            "name": name,
            "count": hand.deals,
            "example": [card.id for card in answers.example(hand)],
        }
        for hand, name in named
    ]
    lead = f"{title}: the best set in {odds.total:,} deals of {answers.ranker.size} cards"
    record = {"total": odds.total, "hands": hands, "notes": notes}
    return Answer(lead, [("Rank", "Set", "Deals", "Share", "Odds"), *rows], "><>>>", notes, record)


def _chances(title: str, answers: RuleAnswers) -> Answer:
    others = len(answers.trick_cards) - 1
    rows = [
        (f"{role} {chance_label(chance, answers.wording)}", *map(str, chance.tally))
        for role in ("trump", "plain")
        for chance in reversed(answers.chances[role])
    ]
    record = {
        role: [
            {"name": chance_label(chance, answers.wording), **chance.tally._asdict()}
            for chance in chances
        ]
        for role, chances in answers.chances.items()
    }
    table = [("Card", "Wins", "Ties", "Loses", "Points"), *rows]
    return Answer(
        f"{title}: each card against the other {others}",
        table,
        "<>>>>",
        [],
        {"others": others, **record},
    )
