"""Directives for a trick game."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import permutations
from typing import get_args

from cardgen.phrases import plural, suggest
from cardgen.problems import Fault
from cardgen.proof.drawn_deck import DrawnDeck
from cardgen.proof.rule_answers import RuleAnswers
from cardgen.proof.rule_wording import chance_label, players
from cardgen.rules.trick_rounds import Played, Turn, Version, play_game
from cardgen.rules.tricks import Chance, TrickCard, points, winner
from cardgen.rulesheet.blocks import Aside, Block, Figure, Table, TableCell, words
from cardgen.rulesheet.figures import card_row
from cardgen.units import number

# What sets each case apart, given whether each card is trump and how far the first is ahead.
_CASES: dict[str, Callable[[bool, bool, int], bool]] = {
    "One trump, and it is lower": lambda first, second, lead: first > second and lead < 0,
    "One trump, and it is higher": lambda first, second, lead: first > second and lead > 0,
    "Both are trumps": lambda first, second, lead: first and second and lead != 0,
    "Neither is a trump": lambda first, second, lead: not (first or second) and lead != 0,
    "Equal, and neither a trump": lambda first, second, lead: not (first or second or lead),
}


class TrickDirectives:
    def __init__(self, answers: RuleAnswers, drawn: DrawnDeck) -> None:
        self._answers, self._drawn = answers, drawn

    def hand(self) -> str:
        return str(self._answers.tricks.hand)

    def turns(self) -> str:
        return str(self._answers.tricks.turns)

    def _row(self, cards: Sequence[TrickCard]) -> Figure:
        return card_row(self._drawn, [each.card for each in cards], 13)

    def which_wins(self) -> list[Block]:
        deck = list(dict.fromkeys(self._answers.trick_cards))
        trump, rows = deck[0].suit, []
        for index, (case, fits) in enumerate(_CASES.items(), 1):
            pairs = [
                (a, b)
                for a, b in permutations(deck, 2)
                if fits(a.suit == trump, b.suit == trump, a.number - b.number)
            ]
            if pairs:
                pair = pairs[len(pairs) * index // (len(_CASES) + 1)]
                won = winner(*pair, trump)
                result = "A tie" if won is None else pair[won].card.name
                score = 0 if won is None else points(pair[won], pair[1 - won])
                rows.append((words(case), self._row(pair), words(result, True), words(str(score))))
        header = tuple(map(words, (f"Trumps are {trump}", "Cards", "Winner", "Points")))
        return [Table(header, tuple(rows), ("left", "left", "left", "center"))]

    def chances(self) -> list[Block]:
        def table(title: str, rows: Iterable[Chance]) -> Table:
            header = tuple(map(words, (title, "Wins", "Ties", "Loses", "Points")))
            cells = (
                (words(chance_label(row), True), *(words(str(n)) for n in row.tally))
                for row in rows
            )
            return Table(header, tuple(cells), ("center",) * len(header))

        return [table(role.title(), rows) for role, rows in self._answers.chances.items()]

    def sample_round(self, *, version: str = "tricks", seed: str = "1") -> list[Block]:
        versions: dict[str, Version] = {name: name for name in get_args(Version)}
        if version not in versions:
            raise Fault(f'there is no version "{version}"', suggest(version, versions))
        answers = self._answers
        played = next(
            play_game(answers.tricks, answers.trick_cards, versions[version], int(number(seed)))
        )
        unit = "point" if version == "points" else "trick"
        table = Table((), tuple(self._story(played, unit)), ("left", "left"))
        first, second = (plural(score, unit) for score in played.scores)
        held = "They draw as many cards, and then hold {} and {}.".format(
            *map(len, played.after.hands)
        )
        score = f"Player 1 has {first}, and player 2 has {second}."
        result = words(score if version == "points" else f"{score} {held}")
        return [Aside((*self._hands(played), table, result))]

    def _hands(self, played: Played) -> Iterator[Block]:
        for seat, cards in enumerate(played.before.hands):
            yield words(f"{players([seat])} is dealt:")
            yield self._row(sorted(cards, key=lambda card: (card.number, card.suit)))

    def _story(self, played: Played, unit: str) -> Iterator[tuple[TableCell, ...]]:
        leader = played.turns[0].leader
        start = f"{players([leader])} leads, having the {played.row[2 * leader].card.name}."
        yield self._row(played.row), words(f"The row: trumps are {played.row[1].suit}. {start}")
        for turn in played.turns:
            yield self._row(turn.cards[:: -1 if turn.leader else 1]), words(_told(turn, unit))


def _told(turn: Turn, unit: str) -> str:
    led = f"{players([turn.leader])} leads the {turn.cards[turn.leader].card.name}."
    if turn.winner is None:
        return f"{led} The cards tie."
    card = turn.cards[turn.winner].card.name
    return f"{led} {players([turn.winner])} takes {plural(turn.score, unit)} with the {card}."
