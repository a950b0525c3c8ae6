"""Draw all of a game's cards and gather every diagnostic, before anything is written."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from types import MappingProxyType
from typing import NamedTuple

from cardgen.core.diagnostics import Diagnostic, InputError, errors, located
from cardgen.core.messages import Message
from cardgen.core.origins import origin_of
from cardgen.core.progress import Progress, unwatched
from cardgen.core.scene import Scene
from cardgen.core.shapes.card_shape import BLEED, CardSize
from cardgen.core.shapes.rectangle import RECTANGLE
from cardgen.game.element_tree import nodes_in
from cardgen.game.languages import Translator
from cardgen.game.model import Deck, Game, count_copies, distinct_faces
from cardgen.game.rows import Row, printed_text
from cardgen.game.schema.game_file import Theme
from cardgen.layout.cards.setting_reader import CardGeometry
from cardgen.layout.cards.sides import SideLayoutEngine, surface_for
from cardgen.layout.resources import Palette, Resources
from cardgen.layout.text_boxes import label_style
from cardgen.pictures.library import PRINT_DPI, PictureLibrary
from cardgen.proof.drawing_cache import DrawingCache
from cardgen.proof.drawn_deck import DrawnDeck, draw_deck
from cardgen.proof.lacking_letters import check_letters
from cardgen.proof.repeat_tables import LazyRepeatTables
from cardgen.proof.rule_results import RuleResults
from cardgen.text.fonts import FontLibrary
from cardgen.text.game_markup import GameMarkup
from cardgen.text.markup import Span
from cardgen.text.typesetter import Typesetter, diagnostics_in


class RenderOptions(NamedTuple):
    """What an output needs of a deck. With no `sizes`, the deck is drawn at its own.

    `bleed`, `safe_margin` and `dpi` are minimums: the usual ones apply where they are larger.
    """

    sizes: Sequence[CardSize] = ()
    bleed: float = 0
    safe_margin: float = 0
    dpi: float = 0


@dataclass(frozen=True, eq=False)
class Proof:
    """A game with each deck `drawn` at each size. A diagnostic recurs for each card that has it."""

    game: Game
    resources: Resources
    rule_results: RuleResults
    drawn: tuple[DrawnDeck, ...]
    diagnostics: tuple[Diagnostic, ...]
    cache: DrawingCache | None

    @property
    def decks(self) -> dict[str, DrawnDeck]:
        """Each deck at its first size, by name."""
        first = {drawn.deck.name: drawn for drawn in reversed(self.drawn)}
        return {deck.name: first[deck.name] for deck in self.game.decks if deck.name in first}

    @property
    def title_deck(self) -> DrawnDeck:
        """The deck shown by the title of the rules: the first, passing over boards and tokens."""
        return min(self.decks.values(), key=lambda drawn: drawn.deck.noun in ("piece", "token"))


class LayoutArea(NamedTuple):
    """A place for a layout away from any card, and what the layout can read there.

    `row` is a card's, or `game_placeholders`. It may repeat over the `tables`, and show the
    `drawings` as pictures, by name.
    """

    width: float
    height: float
    row: Row
    bleed: float = 0
    ends_meet: bool = False
    tables: Mapping[str, Sequence[Row]] = MappingProxyType({})
    drawings: Mapping[str, Callable[[], Scene]] = MappingProxyType({})

    @property
    def surface(self) -> CardGeometry:
        size = CardSize("area", self.width, self.height, RECTANGLE)
        return CardGeometry(size, self.bleed, safe_margin=0, scale=1, ends_meet=self.ends_meet)


class DrawnLayout(NamedTuple):
    """A layout drawn away from any card. It has no background, and any bleed lies outside it."""

    scene: Scene
    diagnostics: tuple[Diagnostic, ...]


def make_proof(
    game: Game,
    render_options: Mapping[Deck, RenderOptions],
    progress: Progress = unwatched,
    cache: DrawingCache | None = None,
) -> Proof:
    """Draw the decks in `render_options`. What is in this game's `cache` is not made again."""
    dpi = max(PRINT_DPI, *(options.dpi for options in render_options.values()))
    cache = cache if cache and cache.game is game else None
    resources = cache.resources_at(dpi).giving_way(progress) if cache else make_resources(game, dpi)
    memo = cache.memo if cache else None
    rule_results = RuleResults(game, game.dealt_deck.cards, progress, resources.translator, memo)

    def draw(deck: Deck, size: CardSize, options: RenderOptions) -> DrawnDeck:
        new_layout = partial(make_side_layout, game, deck, size, options, rule_results=rule_results)
        surface = deck.name, _surface(deck, size, options), dpi
        cards = distinct_faces(deck.printed)
        known = cache.sides(surface, new_layout(resources), cards) if cache else None
        return draw_deck(deck, size, new_layout, resources, progress, game.host.workers, known)

    drawn = tuple(
        draw(deck, size, options)
        for deck, options in render_options.items()
        for size in dict.fromkeys(options.sizes or deck.sizes)
    )
    diagnostics = (
        *game.diagnostics,
        *rule_results.diagnostics,
        *rule_results.odds_notes(),
        *_check_theme(resources, game.theme),
        *_check_tints(resources, game.art.named),
        *_check_names(game, resources.typesetter),
        *check_letters(game, resources.typesetter.fonts),
        *(diagnostic for each in drawn for diagnostic in each.diagnostics),
    )
    return Proof(game, resources, rule_results, drawn, diagnostics, cache)


def make_side_layout(
    game: Game,
    deck: Deck,
    size: CardSize,
    options: RenderOptions,
    resources: Resources,
    rule_results: RuleResults,
    traced: bool = False,
) -> SideLayoutEngine:
    """Make what lays out a deck's sides. The studio uses it too, so it shows what prints."""
    surface, tables = _surface(deck, size, options), LazyRepeatTables(game, deck, rule_results)
    return SideLayoutEngine(game.layouts[size.layout_shape], surface, resources, tables, traced)


def _surface(deck: Deck, size: CardSize, options: RenderOptions) -> CardGeometry:
    margins = max(BLEED, options.bleed), max(deck.safe_margin, options.safe_margin)
    return surface_for(size, deck.drawn_for, *margins)


def make_resources(
    game: Game, dpi: float, pictures: PictureLibrary | None = None, fonts: FontLibrary | None = None
) -> Resources:
    """Gather the colours, fonts, pictures and words that a game is drawn with.

    What an earlier version's `pictures` and `fonts` have opened is not opened again.
    """
    in_layouts = (font for node in game.nodes for font in node.spec.fonts())
    in_styles = (style.font for style in game.styles.values() if style.font)
    names, language = (*in_layouts, *in_styles), game.language.code
    typesetter = Typesetter(
        FontLibrary(game.root, game.theme.fonts, names, language, partial(_texts_in, game), fonts)
    )
    pictures = PictureLibrary(game.art, dpi, pictures)
    palette, markup = Palette(game.theme.colors), GameMarkup(game.styles, game.keywords)
    titles = Row({"game_title": game.title, "game_subtitle": game.subtitle})
    return Resources(palette, typesetter, pictures, Translator(game.language), markup, titles)


def _texts_in(game: Game) -> Iterator[str]:
    yield game.title
    yield from (text for node in game.nodes for text in node.spec.texts())
    yield from (printed_text(card.cells, column) for card in game.printed for column in card.cells)


def _check_theme(resources: Resources, theme: Theme) -> Iterator[Diagnostic]:
    """Check the colours and fonts that the documents use, even where no card does."""
    for name in ("ink", "accent", "tint"):
        try:
            resources.palette.color(name)
        except InputError as error:
            yield error.as_diagnostic(origin_of(theme.colors[name]))
    for name in theme.fonts:
        try:
            resources.typesetter.fonts.chain(name)
        except InputError as error:
            yield error.as_diagnostic()


def _check_tints(resources: Resources, art_names: Iterable[str]) -> Iterator[Diagnostic]:
    """Check the tint of each named picture, since the rulesheet may use one that no card does."""
    for name in art_names:
        try:
            resources.tint_color(name)
        except InputError as error:
            yield error.as_diagnostic()


def _check_names(game: Game, typesetter: Typesetter) -> Iterator[Diagnostic]:
    """Check that the fonts can set the names and credits on labels and checklists."""
    for key, text in {"title": game.title, "subtitle": game.subtitle, "note": game.note}.items():
        yield from (
            located(diagnostic, game.origin / key)
            for diagnostic in _missing_glyphs(typesetter, text)
        )
    for name, art in game.art.named.items():
        origin = game.origin / "art" / name / "credit"
        yield from (located(each, origin) for each in _missing_glyphs(typesetter, art.credit))
    for card in game.printed:
        yield from map(card.locate_diagnostic, _missing_glyphs(typesetter, card.name))


def _missing_glyphs(typesetter: Typesetter, text: str) -> Iterable[Diagnostic]:
    if text.isascii():
        return ()
    return [
        replace(error, severity="warning", message=Message("name-unprintable", cause=error.message))
        for error in errors(diagnostics_in(typesetter.paragraphs([Span(text)], label_style(8))))
    ]


def draw_layout(proof: Proof, name: str, area: LayoutArea) -> DrawnLayout:
    """Draw a layout for the rulesheet or the box."""
    layout = make_area_layout(proof, area)
    # The cache goes by cells, and would not notice that a pictured card has changed.
    if proof.cache and area.drawings.keys().isdisjoint(pictures_in(proof.game, name)):
        surface = area.surface, proof.resources.pictures.density
        side = proof.cache.elements(surface, layout, name, area.row)
    else:
        side = layout.elements(name, area.row)
    return DrawnLayout(Scene(area.width, area.height, side.art.ops), side.placed.diagnostics)


def pictures_in(game: Game, layout: str) -> set[str]:
    nodes = nodes_in([game.layouts[RECTANGLE]], [layout])
    return {source for node in nodes for source, _ in node.spec.pictures()}


def make_area_layout(proof: Proof, area: LayoutArea, traced: bool = False) -> SideLayoutEngine:
    """Make what lays out an area. The studio uses it too, so it shows what prints."""
    game, pictures = proof.game, proof.resources.pictures.with_drawings(area.drawings)
    tables = LazyRepeatTables(game, game.dealt_deck, proof.rule_results, area.tables)
    resources = replace(proof.resources, pictures=pictures)
    return SideLayoutEngine(game.layouts[RECTANGLE], area.surface, resources, tables, traced)


def check_layout_name(proof: Proof, name: str) -> None:
    if name not in (known := proof.game.layouts[RECTANGLE]):
        raise InputError("layout-unknown", name=name, known=known).about(name)


def game_placeholders(proof: Proof) -> Row:
    """Return the values for the placeholders of a layout that belongs to no card."""
    game, say = proof.game, proof.resources.translator
    players = "2" if game.rules.tricks else ""
    if showdown := game.rules.showdown:
        fewest, most = showdown.players
        players = say("player_range", fewest=fewest, most=most)
    total = say.number(count_copies(game.cards))
    return Row({"title": game.title, "subtitle": game.subtitle, "total": total, "players": players})
