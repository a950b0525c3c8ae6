"""Draw a whole game and gather every fault in it, before anything is written."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from cardgen.card_shapes.card_shape import BLEED, CardSize
from cardgen.game.model import Card, Game
from cardgen.layout.labels import plain
from cardgen.layout.materials import Kit
from cardgen.problems import Fault, GameError, Problem, errors, faults
from cardgen.progress import Progress, unwatched
from cardgen.proof.drawn_deck import Deck, draw_deck
from cardgen.proof.rule_answers import FAULTY_RULES, Facts, Tables
from cardgen.text.markup import Span
from cardgen.text.typesetter import problems_in

if TYPE_CHECKING:
    from cardgen.rulesheet.blocks import Rulesheet


@dataclass(frozen=True, eq=False)
class Proof:
    kit: Kit
    decks: tuple[Deck, ...]
    rulesheet: "Rulesheet | None"
    problems: tuple[Problem, ...]

    @property
    def game(self) -> Game:
        return self.kit.game

    def about(self, cards: Iterable[Card]) -> "Proof":
        """Without the faults of other cards."""
        ids = {None, *(card.id for card in cards)}
        return replace(self, problems=tuple(p for p in self.problems if p.card_id in ids))

    def approve(self, force: bool = False, strict: bool = False) -> "Proof":
        """Stop at errors, or with `strict` at warnings too, unless forced."""
        if not force and (faults if strict else errors)(self.problems):
            raise GameError(*self.problems)
        return self

    def needed_rulesheet(self) -> "Rulesheet":
        if self.rulesheet is None:
            remedy = "Write the rules in a file rules.md beside it."
            raise GameError(Problem("error", "the game has no rulesheet", remedy, self.game.file))
        return self.rulesheet


def make_proof(
    kit: Kit,
    sizes: Sequence[CardSize] = (),
    bleed: float = BLEED,
    safe_margin: float = 0,
    progress: Progress = unwatched,
) -> Proof:
    """With no `sizes`, in those of the game. `safe_margin` can only widen the game's own."""
    game = kit.game
    facts, margin = Facts(game, progress), max(game.safe_margin, safe_margin)
    decks = tuple(
        draw_deck(kit, size, Tables(facts), bleed, margin, progress)
        for size in dict.fromkeys(sizes or game.sizes)
    )
    problems = [*game.problems, *facts.problems, *_theme_problems(kit), *_unprintable_names(kit)]
    problems += [problem for deck in decks for problem in deck.problems]
    rulesheet = None
    if game.rulesheet or game.spec.ranking or game.spec.tricks:
        from cardgen.rulesheet.block_reader import read_rulesheet

        rulesheet = read_rulesheet(kit, facts, decks[0], problems)
    # A fault in the rules is told once, and not again by each place that shows them.
    causes = (problem for problem in problems if problem.cause != FAULTY_RULES)
    return Proof(kit, decks, rulesheet, tuple(dict.fromkeys(causes)))


def preflight(
    read: Callable[[], Game], sizes: Sequence[CardSize], progress: Progress = unwatched
) -> tuple[Problem, ...]:
    """Every fault, those that stop the game from being read included."""
    try:
        return make_proof(Kit(read()), sizes, progress=progress).problems
    except GameError as error:
        return error.problems + error.notes


def _theme_problems(kit: Kit) -> Iterator[Problem]:
    """The documents use these even where no card does."""
    for name in ("ink", "accent", "tint"):
        try:
            kit.palette.color(name)
        except Fault as fault:
            yield fault.at(kit.game.file, f"colors.{name}")
    for name in kit.game.theme.fonts:
        try:
            kit.typesetter.fonts.chain(name)
        except Fault as fault:
            yield fault.at(kit.game.file, f"fonts.{name}")


def _unprintable_names(kit: Kit) -> Iterator[Problem]:
    """Names go on labels and checklists, even where no layout prints them."""
    game = kit.game
    for key in ("title", "subtitle", "note"):
        for problem in _missing(kit, game.title if key == "title" else getattr(game.spec, key)):
            yield replace(problem, file=game.file, key=key)
    for card in game.printed:
        yield from map(card.blamed, _missing(kit, card.name))


def _missing(kit: Kit, text: str) -> Iterable[Problem]:
    if text.isascii():
        return ()
    return [
        replace(problem, severity="warning", cause=f"{problem.cause}, so labels show a box")
        for problem in errors(problems_in(kit.typesetter.paragraphs([Span(text)], plain(8))))
    ]
