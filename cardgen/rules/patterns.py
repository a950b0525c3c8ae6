"""Find one form of a hand among cards, some of which may be wild."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from math import inf
from typing import NamedTuple, TypeVar

from cardgen.core import limits
from cardgen.game.model import Card
from cardgen.game.rows import cell_key, row_matches
from cardgen.game.schema.rules import HandForm, HandGroup, SumRange
from cardgen.rules.scales import Number, Order, Scale, exact, number_in

T = TypeVar("T")
# The kind of every wild card.
WILD = -1


class SearchTooLongError(Exception):
    """There are too many ways to try a hand."""


class PlayedCard(NamedTuple):
    """A card, and the `role` that it plays: its own or, if it is wild, that of any other."""

    card: Card
    role: Card

    @property
    def is_stand_in(self) -> bool:
        return self.card is not self.role


PlayedCards = tuple[PlayedCard, ...]


class WildCards(NamedTuple):
    """The cards that are wild, and the `roles` that each may play."""

    cards: frozenset[Card]
    roles: tuple[Card, ...]


class _Member(NamedTuple):
    """All that a group can tell about a card that may join it.

    It must have the `same` as the group's other cards, and share nothing in `differ`. `shared` and
    `apart` do that for the cards of other groups. `runs` has the top of each run that it can be in.
    """

    same: tuple[str, ...]
    differ: frozenset[Hashable]
    shared: tuple[str, ...]
    apart: frozenset[Hashable]
    runs: frozenset[Number]
    amounts: tuple[Number, ...]

    def goes_with(self, other: "_Member") -> bool:
        return (
            self.same == other.same
            and self.differ.isdisjoint(other.differ)
            and not self.runs.isdisjoint(other.runs)
        )

    def goes_beside(self, other: "_Member") -> bool:
        return self.shared == other.shared and self.apart.isdisjoint(other.apart)


class _Option(NamedTuple):
    """A card of some `kind` that may join a group, or a wild card in the role of one."""

    kind: int
    is_wild: bool
    member: _Member


class _Group(NamedTuple):
    """A group's size, the range of each of its sums, and its options by their kind."""

    size: int
    sums: list[tuple[Number | float, Number | float]]
    natural: Mapping[int, _Option]
    wild: list[_Option]


_Options = tuple[_Option, ...]


class FormPattern:
    """Finds one form of a hand. No card serves in two groups.

    Cards that it cannot tell apart are of one `kind`, so that each case is worked out once. With a
    `scale`, it also tells cards apart by their places on that.
    """

    def __init__(
        self,
        form: HandForm,
        deck: Sequence[Card],
        order: Order,
        wild: WildCards,
        scale: Scale | None = None,
    ) -> None:
        self.form = form
        runs = [Scale(group.run, order) if group.run else None for group in form.groups]
        kinds: dict[tuple[tuple[_Member | None, ...], Hashable], int] = {}
        self._printed_kind = {}
        for card in deck:
            members = (_member(card, form, *each) for each in zip(form.groups, runs, strict=True))
            traits = tuple(members), scale.places(card) if scale else None
            self._printed_kind[card] = kinds.setdefault(traits, len(kinds))
        self.kind = self._printed_kind | dict.fromkeys(wild.cards, WILD)
        self._roles: dict[int, list[Card]] = {}
        for role in wild.roles:
            self._roles.setdefault(self._printed_kind[role], []).append(role)
        self._groups = [
            self._group(group, [members[index] for members, _ in kinds])
            for index, group in enumerate(form.groups)
        ]
        self._is_in: dict[tuple[int, ...], bool] = {}

    def _group(self, group: HandGroup, members: Sequence[_Member | None]) -> _Group:
        natural = {kind: _Option(kind, False, each) for kind, each in enumerate(members) if each}
        wild = [natural[kind]._replace(is_wild=True) for kind in self._roles if kind in natural]
        return _Group(group.cards, sum_ranges(group), natural, wild)

    def is_in(self, cards: Sequence[Card]) -> bool:
        kinds = tuple(sorted([self.kind[card] for card in cards]))
        if (found := self._is_in.get(kinds)) is None:
            found = self._is_in[kinds] = next(_Search(self._groups).ways(kinds), None) is not None
        return found

    def ways(self, cards: Sequence[Card]) -> Iterator[tuple[PlayedCards, ...]]:
        """Yield each way to fill the groups, with wild cards as late as can be."""
        for groups in _Search(self._groups).ways([self.kind[card] for card in cards]):
            free, seen = list(cards), set(cards)
            yield tuple(tuple(self._take(each, free, seen) for each in group) for group in groups)

    def _take(self, option: _Option, free: list[Card], seen: set[Card]) -> PlayedCard:
        """Take a `free` card for an option. A wild one plays itself if it can, or a new role."""
        wanted = WILD if option.is_wild else option.kind
        free.remove(card := next(each for each in free if self.kind[each] == wanted))
        if not option.is_wild or card in (roles := self._roles[option.kind]):
            return PlayedCard(card, card)
        seen.add(role := next((each for each in roles if each not in seen), roles[0]))
        return PlayedCard(card, role)


def _member(card: Card, form: HandForm, group: HandGroup, run: Scale | None) -> _Member | None:
    """Return a card as a member of a group. It is none if it is blank in a column that counts."""

    def values(*columns: str) -> tuple[str, ...]:
        return tuple(cell_key(card.cells, column) for column in columns)

    same, differ = values(*form.same, *group.same), values(*group.differ)
    apart, places = values(*form.differ), run.places(card) if run else (0,)
    amounts = tuple(n for column in group.sum if (n := number_in(card, column)) is not None)
    is_blank = "" in (*same, *differ, *apart) or not places or len(amounts) < len(group.sum)
    if is_blank or not row_matches(card.cells, group.where):
        return None
    return _Member(
        same,
        frozenset(enumerate((*differ, places) if run else differ)),
        same[: len(form.same)],
        frozenset(enumerate(apart)),
        frozenset(place + above for place in places for above in range(group.cards)),
        amounts,
    )


def sum_ranges(group: HandGroup) -> list[tuple[Number | float, Number | float]]:
    """Return the least and the most that each of a group's sums may be."""
    ends = (
        (each.at_least, each.at_most) if isinstance(each, SumRange) else (each, each)
        for each in group.sum.values()
    )
    return [
        (-inf if low is None else exact(low), inf if high is None else exact(high))
        for low, high in ends
    ]


class _Search:
    """One search for the ways to fill some groups, which gives up at a limit."""

    def __init__(self, groups: Sequence[_Group]) -> None:
        self._groups, self._steps = groups, 0
        self._failed: set[Hashable] = set()

    def ways(
        self, kinds: Sequence[int], filled: tuple[_Options, ...] = ()
    ) -> Iterator[tuple[_Options, ...]]:
        """Yield each way to fill the groups that are left from cards of some kinds."""
        if len(filled) == len(self._groups):
            yield filled
            return
        group, wilds = self._groups[len(filled)], kinds.count(WILD)
        earlier = [option for each in filled for option in each]
        options = [group.natural[kind] for kind in kinds if kind in group.natural]
        options += group.wild if wilds else ()
        for other in earlier:
            options = [each for each in options if each.member.goes_beside(other.member)]
        for chosen in self._choices(group, options, wilds, ()):
            used = tuple(sorted((each.kind, each.is_wild) for each in (*earlier, *chosen)))
            yield from self._unless_failed(
                used, self.ways(_without(kinds, chosen), (*filled, chosen))
            )

    def _unless_failed(self, state: Hashable, found: Iterator[T]) -> Iterator[T]:
        """Go on from a state of the search, unless that has led nowhere before."""
        if state not in self._failed:
            self._failed.add(state)
            for each in found:
                self._failed.discard(state)
                yield each

    def _choices(
        self, group: _Group, options: list[_Option], wilds: int, chosen: _Options
    ) -> Iterator[_Options]:
        """Yield each way to complete a group. The `options` all go with the cards `chosen`."""
        if (steps := self._steps + 1) > limits.HAND_SEARCH_STEPS:
            raise SearchTooLongError
        self._steps, needed, tried = steps, group.size - len(chosen), set()
        if not needed:
            if _runs_of(chosen):
                yield chosen
            return
        for at, option in enumerate(options):
            kind, is_wild, member = option
            # The wild options come last, and each may be taken again.
            if needed > wilds + (0 if is_wild else len(options) - at):
                return
            if (kind, is_wild) not in tried:
                tried.add((kind, is_wild))
                later = options[at + (not is_wild) :] if needed > 1 else []
                fitting = [each for each in later if member.goes_with(each.member)]
                if len(fitting) + wilds >= needed - 1:
                    yield from self._go_on(group, fitting, wilds - is_wild, (*chosen, option))

    def _go_on(
        self, group: _Group, options: list[_Option], wilds: int, chosen: _Options
    ) -> Iterator[_Options]:
        """Complete a group, if its sums are within reach. Many choices lead to the same totals."""
        choices = self._choices(group, options, wilds, chosen)
        if not group.sums:
            return choices
        totals = tuple(map(sum, zip(*(each.member.amounts for each in chosen), strict=True)))
        needed, left = group.size - len(chosen), tuple(option[:2] for option in options)
        if not _may_add_up(group, totals, needed, options):
            return iter(())
        return self._unless_failed(
            (id(group), left, needed, wilds, totals, _runs_of(chosen)), choices
        )


def _runs_of(chosen: _Options) -> frozenset[Number]:
    return frozenset.intersection(*(each.member.runs for each in chosen))


def _may_add_up(
    group: _Group, totals: Sequence[Number], needed: int, options: Sequence[_Option]
) -> bool:
    """Tell whether a group's sums are right or, while cards are `needed`, still within reach."""
    for index, (total, (least, most)) in enumerate(zip(totals, group.sums, strict=True)):
        amounts = [each.member.amounts[index] for each in options] or [0]
        if total + needed * min(amounts) > most or total + needed * max(amounts) < least:
            return False
    return True


def _without(kinds: Sequence[int], chosen: _Options) -> list[int]:
    left = list(kinds)
    for option in chosen:
        left.remove(WILD if option.is_wild else option.kind)
    return left
