"""Draw all of a game's cards and gather every fault in them, before anything is written."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from cardgen.core.diagnostics import Diagnostic, InputError, errors, located
from cardgen.core.messages import Message
from cardgen.core.origins import origin_of
from cardgen.core.progress import Progress, unwatched
from cardgen.core.shapes.card_shape import BLEED, CardSize
from cardgen.game.model import Deck, Game
from cardgen.game.rows import printed
from cardgen.game.schema.elements import TextSpec
from cardgen.game.schema.game_file import Theme
from cardgen.game.wording import Wording
from cardgen.layout.cards.sides import SideLayout, surface_for
from cardgen.layout.palette import Palette
from cardgen.layout.resources import Resources
from cardgen.layout.text_boxes import plain
from cardgen.pictures.library import PRINT_DPI, PictureLibrary
from cardgen.proof.drawn_deck import DrawnDeck, draw_deck
from cardgen.proof.repeat_tables import AnswerTables
from cardgen.proof.rule_answers import RuleAnswers
from cardgen.text.fonts import Fonts
from cardgen.text.game_markup import GameMarkup
from cardgen.text.markup import Span
from cardgen.text.typesetter import Typesetter, diagnostics_in


class RenderOptions(NamedTuple):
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
    resources: Resources
    answers: RuleAnswers
    drawn: tuple[DrawnDeck, ...]
    diagnostics: tuple[Diagnostic, ...]

    @property
    def decks(self) -> dict[str, DrawnDeck]:
        """Each at its first size, by name."""
        first = {drawn.deck.name: drawn for drawn in reversed(self.drawn)}
        return {deck.name: first[deck.name] for deck in self.game.decks if deck.name in first}


def make_proof(
    game: Game,
    render_options: Mapping[Deck, RenderOptions],
    progress: Progress = unwatched,
    earlier: PictureLibrary | None = None,
) -> Proof:
    """Of the decks in `demands`. Pictures that an `earlier` proof has resampled are used again."""
    dpi = max(PRINT_DPI, *(asked.dpi for asked in render_options.values()))
    resources = resources_for(game, dpi, earlier)
    answers = RuleAnswers(game, game.dealt.cards, progress, resources.wording)

    def draw(deck: Deck, size: CardSize, asked: RenderOptions) -> DrawnDeck:
        new_layout = partial(side_layout, game, deck, size, asked, answers=answers)
        return draw_deck(deck, size, new_layout, resources, progress, game.host.workers)

    drawn = tuple(
        draw(deck, size, asked)
        for deck, asked in render_options.items()
        for size in dict.fromkeys(asked.sizes or deck.sizes)
    )
    diagnostics = (
        *game.diagnostics,
        *answers.diagnostics,
        *_theme_diagnostics(resources, game.theme),
        *_tint_diagnostics(resources, game.art.named),
        *_unprintable_names(game, resources.typesetter),
        *(diagnostic for each in drawn for diagnostic in each.diagnostics),
    )
    return Proof(game, resources, answers, drawn, diagnostics)


def side_layout(
    game: Game,
    deck: Deck,
    size: CardSize,
    asked: RenderOptions,
    resources: Resources,
    answers: RuleAnswers,
    traced: bool = False,
) -> SideLayout:
    """The studio draws with this too, so that what it shows is what prints."""
    margins = max(BLEED, asked.bleed), max(deck.safe_margin, asked.safe_margin)
    surface, tables = surface_for(size, deck.drawn_for, *margins), AnswerTables(answers, deck.cards)
    return SideLayout(game.layouts[size.shape], surface, resources, tables, traced)


def resources_for(game: Game, dpi: float, earlier: PictureLibrary | None) -> Resources:
    in_layouts = (node.spec.font for node in game.nodes if isinstance(node.spec, TextSpec))
    in_styles = (style.font for style in game.styles.values() if style.font)
    names, language = (*in_layouts, *in_styles), game.language.code
    typesetter = Typesetter(Fonts(game.root, game.theme.fonts, names, language, _texts_in(game)))
    if earlier and earlier.serves(game.art, dpi):
        pictures = earlier
    else:
        pictures = PictureLibrary(game.art, dpi, earlier)
    palette, markup = Palette(game.theme.colors), GameMarkup(game.styles, game.keywords)
    return Resources(palette, typesetter, pictures, Wording(game.language), markup, {})


def _texts_in(game: Game) -> Iterator[str]:
    yield game.title
    yield from (node.spec.text for node in game.nodes if isinstance(node.spec, TextSpec))
    yield from (printed(card.cells, column) for card in game.printed for column in card.cells)


def _theme_diagnostics(resources: Resources, theme: Theme) -> Iterator[Diagnostic]:
    """The documents use these even where no card does."""
    for name in ("ink", "accent", "tint"):
        try:
            resources.palette.color(name)
        except InputError as fault:
            yield fault.as_diagnostic(origin_of(theme.colors[name]))
    for name in theme.fonts:
        try:
            resources.typesetter.fonts.chain(name)
        except InputError as fault:
            yield fault.as_diagnostic()


def _tint_diagnostics(resources: Resources, art_names: Iterable[str]) -> Iterator[Diagnostic]:
    """The rulesheet may use one that no card does."""
    for name in art_names:
        try:
            resources.own_color(name)
        except InputError as fault:
            yield fault.as_diagnostic()


def _unprintable_names(game: Game, typesetter: Typesetter) -> Iterator[Diagnostic]:
    """Names go on labels and checklists, even where no layout prints them."""
    for key, text in {"title": game.title, "subtitle": game.subtitle, "note": game.note}.items():
        yield from (
            located(diagnostic, game.origin / key)
            for diagnostic in _missing_glyphs(typesetter, text)
        )
    for card in game.printed:
        yield from map(card.blamed, _missing_glyphs(typesetter, card.name))


def _missing_glyphs(typesetter: Typesetter, text: str) -> Iterable[Diagnostic]:
    if text.isascii():
        return ()
    return [
        replace(
            diagnostic,
            severity="warning",
            message=Message(
                "worded",
                cause=f"{diagnostic.cause}, so labels show a box",
                remedy=diagnostic.remedy,
            ),
        )
        for diagnostic in errors(diagnostics_in(typesetter.paragraphs([Span(text)], plain(8))))
    ]
