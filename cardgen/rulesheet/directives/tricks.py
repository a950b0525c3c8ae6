"""Directives for a trick game: which card wins, the chances, and a sample round."""

import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import permutations
from operator import attrgetter
from typing import get_args

from cardgen.core.batches import batches
from cardgen.core.diagnostics import InputError
from cardgen.core.units import number
from cardgen.game.languages import Translator
from cardgen.proof.rule_results import RuleResults
from cardgen.proof.rule_wording import chance_label, name_players
from cardgen.rules.tricks import (
    CardChance,
    PlayedRound,
    TrickCard,
    TrickVariant,
    Turn,
    play_game,
    suit_names,
    trick_points,
    trick_winner,
)
from cardgen.rulesheet.blocks import (
    Aside,
    Block,
    CompoundCell,
    Figure,
    TableBlock,
    TableCell,
    plain_row,
    plain_text,
)
from cardgen.rulesheet.directives.card_display import ExampleFigures

# In millimetres. A symbol has room under it for a name such as "10 of diamonds" on two lines.
_CARD_WIDTH, _SYMBOL_SIZE = 13.0, 10.0
_SYMBOLS_ACROSS = 3
# What sets each case apart, given whether each card is trump and how far the first is ahead.
_CASES: dict[str, Callable[[bool, bool, int], bool]] = {
    "lower_trump": lambda first, second, lead: first > second and lead < 0,
    "higher_trump": lambda first, second, lead: first > second and lead > 0,
    "both_trumps": lambda first, second, lead: first and second and lead != 0,
    "no_trumps": lambda first, second, lead: not (first or second) and lead != 0,
    "equal_cards": lambda first, second, lead: not (first or second or lead),
}


class TrickDirectives:
    """The directives about tricks, which the rules engine plays out."""

    def __init__(self, rule_results: RuleResults, examples: ExampleFigures) -> None:
        self._rule_results, self._examples, self._say = (
            rule_results,
            examples,
            rule_results.translator,
        )

    def turns(self) -> str:
        return str(self._rule_results.tricks.turns)

    def _row(self, cards: Sequence[TrickCard]) -> Figure:
        return self._examples.row([each.card for each in cards], _CARD_WIDTH, _SYMBOL_SIZE)

    def _suit(self, suit: str) -> str:
        return suit_names(self._rule_results.tricks, self._rule_results.trick_cards)[suit]

    def which_wins(self, *, version: str = "points", seed: str = "") -> list[Block]:
        """Show an example of each way that a trick is decided.

        A `seed` picks the examples at random. Without one, they are spread through the deck. Only
        the version that is played for points has a column of them.
        """
        columns = 4 if _version(version) == "points" else 3
        chooser = random.Random(int(number(seed))) if seed else None
        deck = list(dict.fromkeys(self._rule_results.trick_cards))
        trump, rows, say = deck[0].suit, [], self._say
        for index, (case, fits) in enumerate(_CASES.items(), 1):
            pairs = [
                (a, b)
                for a, b in permutations(deck, 2)
                if fits(a.suit == trump, b.suit == trump, a.number - b.number)
            ]
            if pairs:
                spread = pairs[len(pairs) * index // (len(_CASES) + 1)]
                pair = chooser.choice(pairs) if chooser else spread
                won = trick_winner(*pair, trump)
                result = say("a_tie") if won is None else pair[won].card.name
                score = 0 if won is None else trick_points(pair[won], pair[1 - won])
                cells = plain_text(say(case)), self._row(pair), plain_text(result, bold=True)
                rows.append((*cells, plain_text(str(score)))[:columns])
        others = map(say, ("cards_played", "winner", "points"))
        header = plain_row((say("trumps_are", suit=self._suit(trump)), *others))
        aligns = ("start", "start", "start", "center")
        return [TableBlock(header[:columns], tuple(rows), aligns[:columns])]

    def chances(self) -> list[Block]:
        def table(role: str, rows: Iterable[CardChance]) -> TableBlock:
            header = plain_row(map(self._say, (role, "wins", "ties", "loses", "points")))
            cells = (
                (plain_text(chance_label(row, self._say), bold=True), *plain_row(row.tally))
                for row in rows
            )
            return TableBlock(header, tuple(cells), ("center",) * len(header))

        return [table(role, rows) for role, rows in self._rule_results.chances.items()]

    def sample_round(self, *, version: str = "tricks", seed: str = "1") -> list[Block]:
        rule_results, say = self._rule_results, self._say
        game = play_game(
            rule_results.tricks, rule_results.trick_cards, _version(version), int(number(seed))
        )
        played = next(game)
        unit = "point_count" if version == "points" else "trick_count"
        table = TableBlock((), tuple(self._turn_rows(played, unit)), ("start", "start"))
        first, second = (say(unit, count=score) for score in played.scores)
        result = say("scores", first=first, second=second)
        if version != "points":
            held = [len(hand) for hand in played.after.hands]
            result += " " + say("then_hold", first=held[0], second=held[1])
        return [Aside((*self._hands(played), table, plain_text(result)))]

    def _hands(self, played: PlayedRound) -> Iterator[Block]:
        say, in_order = self._say, attrgetter("number", "suit")
        labels = plain_row(say("is_dealt", player=name_players([seat], say)) for seat in (0, 1))
        hands = [sorted(cards, key=in_order) for cards in played.before.hands]
        if self._examples.uses_symbols:
            rows = tuple(zip(labels, map(self._short_rows, hands), strict=True))
            yield TableBlock((), rows, ("start", "start"))
        else:
            for label, cards in zip(labels, hands, strict=True):
                yield from (label, self._row(cards))

    def _short_rows(self, cards: Sequence[TrickCard]) -> CompoundCell:
        """Break a hand into rows, since one long row would shrink its captions too far."""
        return CompoundCell(tuple(map(self._row, batches(cards, _SYMBOLS_ACROSS))))

    def _turn_rows(self, played: PlayedRound, unit: str) -> Iterator[tuple[TableCell, ...]]:
        leader, say = played.turns[0].leader, self._say
        suit, card = self._suit(played.row[1].suit), played.row[2 * leader].card.name
        start = say("the_row", suit=suit, player=name_players([leader], say), card=card)
        yield self._row(played.row), plain_text(start)
        for turn in played.turns:
            cards = turn.cards[:: -1 if turn.leader else 1]
            yield self._row(cards), plain_text(_describe_turn(turn, unit, say))


def _version(name: str) -> TrickVariant:
    versions: dict[str, TrickVariant] = {each: each for each in get_args(TrickVariant)}
    if name not in versions:
        raise InputError("directive-version-unknown", name=name, known=versions)
    return versions[name]


def _describe_turn(turn: Turn, unit: str, say: Translator) -> str:
    player, card = name_players([turn.leader], say), turn.cards[turn.leader].card.name
    led = say("leads", player=player, card=card)
    if turn.winner is None:
        return f"{led} {say('cards_tie')}"
    player, card = name_players([turn.winner], say), turn.cards[turn.winner].card.name
    return f"{led} {say('takes', player=player, score=say(unit, count=turn.score), card=card)}"
