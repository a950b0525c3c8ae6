"""Draw all of a game's cards and gather every fault in them, before anything is written."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from cardgen.card_shapes.card_shape import BLEED, CardSize
from cardgen.game.model import Deck, Game
from cardgen.game.rows import printed
from cardgen.game.schema.elements import TextSpec
from cardgen.game.schema.game_file import Theme
from cardgen.game.wording import Wording
from cardgen.layout.cards.sides import SideLayout, surface_for
from cardgen.layout.labels import plain
from cardgen.layout.materials import Materials
from cardgen.layout.palette import Palette
from cardgen.origins import origin_of
from cardgen.pictures.library import PRINT_DPI, PictureLibrary
from cardgen.problems import Fault, Problem, errors, located
from cardgen.progress import Progress, unwatched
from cardgen.proof.drawn_deck import DrawnDeck, draw_deck
from cardgen.proof.rows_to_repeat_over import AnswerTables
from cardgen.proof.rule_answers import RuleAnswers
from cardgen.text.fonts import Fonts
from cardgen.text.game_markup import GameMarkup
from cardgen.text.markup import Span
from cardgen.text.typesetter import Typesetter, problems_in


class Demands(NamedTuple):
    """What an output asks of a deck. With no `sizes`, it is drawn at its own.

    `bleed`, `safe_margin` and `dpi` are minimums: the usual ones apply where they are larger.
    """

    sizes: Sequence[CardSize] = ()
    bleed: float = 0
    safe_margin: float = 0
    dpi: float = 0


@dataclass(frozen=True, eq=False)
class Proof:
    """`drawn` has each deck at each size. `problems` has an entry for each card that meets one."""

    game: Game
    materials: Materials
    answers: RuleAnswers
    drawn: tuple[DrawnDeck, ...]
    problems: tuple[Problem, ...]

    @property
    def decks(self) -> dict[str, DrawnDeck]:
        """Each at its first size, by name."""
        first = {drawn.deck.name: drawn for drawn in reversed(self.drawn)}
        return {deck.name: first[deck.name] for deck in self.game.decks if deck.name in first}


def make_proof(
    game: Game,
    demands: Mapping[Deck, Demands],
    progress: Progress = unwatched,
    earlier: PictureLibrary | None = None,
) -> Proof:
    """Of the decks in `demands`. Pictures that an `earlier` proof has resampled are used again."""
    dpi = max(PRINT_DPI, *(asked.dpi for asked in demands.values()))
    materials = materials_for(game, dpi, earlier)
    answers = RuleAnswers(game.rules, game.dealt.cards, progress, materials.wording)

    def draw(deck: Deck, size: CardSize, asked: Demands) -> DrawnDeck:
        sides = side_layout(game, deck, size, asked, materials, answers)
        return draw_deck(deck, size, sides, materials, progress)

    drawn = tuple(
        draw(deck, size, asked)
        for deck, asked in demands.items()
        for size in dict.fromkeys(asked.sizes or deck.sizes)
    )
    problems = (
        *game.problems,
        *answers.problems,
        *_theme_problems(materials, game.theme),
        *_tint_problems(materials, game.art.named),
        *_unprintable_names(game, materials.typesetter),
        *(problem for each in drawn for problem in each.problems),
    )
    return Proof(game, materials, answers, drawn, problems)


def side_layout(
    game: Game,
    deck: Deck,
    size: CardSize,
    asked: Demands,
    materials: Materials,
    answers: RuleAnswers,
    traced: bool = False,
) -> SideLayout:
    """The studio draws with this too, so that what it shows is what prints."""
    margins = max(BLEED, asked.bleed), max(deck.safe_margin, asked.safe_margin)
    surface, tables = surface_for(size, deck.drawn_for, *margins), AnswerTables(answers, deck.cards)
    return SideLayout(game.layouts[size.shape], surface, materials, tables, traced)


def materials_for(game: Game, dpi: float, earlier: PictureLibrary | None) -> Materials:
    in_layouts = (node.spec.font for node in game.nodes if isinstance(node.spec, TextSpec))
    in_styles = (style.font for style in game.styles.values() if style.font)
    names, language = (*in_layouts, *in_styles), game.language.code
    typesetter = Typesetter(Fonts(game.root, game.theme.fonts, names, language, _texts_in(game)))
    if earlier and earlier.serves(game.art, dpi):
        pictures = earlier
    else:
        pictures = PictureLibrary(game.art, dpi, earlier)
    palette, markup = Palette(game.theme.colors), GameMarkup(game.styles, game.keywords)
    return Materials(palette, typesetter, pictures, Wording(game.language), markup, {})


def _texts_in(game: Game) -> Iterator[str]:
    yield game.title
    yield from (node.spec.text for node in game.nodes if isinstance(node.spec, TextSpec))
    yield from (printed(card.cells, column) for card in game.printed for column in card.cells)


def _theme_problems(materials: Materials, theme: Theme) -> Iterator[Problem]:
    """The documents use these even where no card does."""
    for name in ("ink", "accent", "tint"):
        try:
            materials.palette.color(name)
        except Fault as fault:
            yield fault.as_problem(origin_of(theme.colors[name]))
    for name in theme.fonts:
        try:
            materials.typesetter.fonts.chain(name)
        except Fault as fault:
            yield fault.as_problem()


def _tint_problems(materials: Materials, art_names: Iterable[str]) -> Iterator[Problem]:
    """The rulesheet may use one that no card does."""
    for name in art_names:
        try:
            materials.own_color(name)
        except Fault as fault:
            yield fault.as_problem()


def _unprintable_names(game: Game, typesetter: Typesetter) -> Iterator[Problem]:
    """Names go on labels and checklists, even where no layout prints them."""
    for key, text in {"title": game.title, "subtitle": game.subtitle, "note": game.note}.items():
        yield from (
            located(problem, game.origin / key) for problem in _missing_glyphs(typesetter, text)
        )
    for card in game.printed:
        yield from map(card.blamed, _missing_glyphs(typesetter, card.name))


def _missing_glyphs(typesetter: Typesetter, text: str) -> Iterable[Problem]:
    if text.isascii():
        return ()
    return [
        replace(problem, severity="warning", cause=f"{problem.cause}, so labels show a box")
        for problem in errors(problems_in(typesetter.paragraphs([Span(text)], plain(8))))
    ]
