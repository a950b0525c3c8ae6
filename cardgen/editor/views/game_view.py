"""One reading of a game at one size, theme and language, whose sides are drawn one at a time."""

from contextlib import suppress
from typing import Literal, NamedTuple

from cardgen.api.load import decks_named, load_decks
from cardgen.api.requests import GameRequest
from cardgen.core.diagnostics import (
    Diagnostic,
    GameError,
    InputError,
    UsageError,
    errors,
    worded_usage_error,
)
from cardgen.core.scene import Scene
from cardgen.core.shapes.card_shape import BLEED, CardSize
from cardgen.core.units import INCH
from cardgen.game.definition import GameDefinition, read_written
from cardgen.game.game_files import locate
from cardgen.game.load import game_from
from cardgen.game.model import Card, Deck, Edition, Game, faces_of
from cardgen.game.sizes import card_size
from cardgen.host import bundled
from cardgen.host.interface import HostPath
from cardgen.host.workers import new_lock
from cardgen.layout.cards.sides import Side, SideLayout
from cardgen.layout.resources import Resources
from cardgen.pictures.library import PRINT_DPI
from cardgen.proof.drawn_deck import marked_if_faulty, side_scene
from cardgen.proof.proof import RenderOptions, resources_for, side_layout
from cardgen.proof.rule_answers import RuleAnswers
from cardgen.render.pixels import images
from cardgen.render.png import png_bytes

SideName = Literal["front", "back"]
# For a page to choose where the command chose a translation.
_AS_WRITTEN = "original"


class ViewOptions(NamedTuple):
    """What the page has chosen. A choice that is blank, or no longer there, gives the usual one."""

    size: str = ""
    theme: str = ""
    language: str = ""


class GameSource(NamedTuple):
    """A game file, and what the command chose of it."""

    file: HostPath
    choice: GameRequest

    @classmethod
    def of(cls, choice: GameRequest) -> "GameSource":
        file = locate(choice.host, choice.game if isinstance(choice.game, str | HostPath) else None)
        return cls(file, choice._replace(game=file))

    @property
    def is_bundled(self) -> bool:
        return bundled.is_bundled_game(self.file)

    @property
    def folders(self) -> list[HostPath]:
        return [folder.resolve() for folder in (self.file.parent, self.choice.art) if folder]

    def check_call(self) -> None:
        """The page shows a fault in the game, but not a wrong call."""
        with suppress(GameError):
            load_decks(self.choice)


class GameView:
    """`choice` asks a job for just what is shown. Pictures are taken over from an `earlier` one."""

    def __init__(self, source: GameSource, view: ViewOptions, earlier: "GameView | None") -> None:
        self.source = source
        self.written, self.game = _read(source, view)
        decks = decks_named(self.game, source.choice.decks)
        self.size = view.size if _is_a_size(view.size) else decks[0].sizes[0].name
        edition = self.game.edition
        self.choice = source.choice._replace(
            theme=edition.theme, language=edition.language, sizes=[_as_typed(self.size)]
        )
        self.chosen = load_decks(self.choice._replace(game=self.game))
        self.cards = {card.id: card for card in self.chosen.printed}
        pictures = earlier.resources.pictures if earlier else None
        self.resources: Resources = resources_for(self.game, PRINT_DPI, pictures)
        self._answers = RuleAnswers(
            self.game, self.game.dealt.cards, wording=self.resources.wording
        )
        self._layouts = {deck: self._side_layout(deck) for deck in self.chosen.sizes}
        self._laying_out = new_lock()

    @property
    def layout_errors(self) -> list[Diagnostic]:
        layouts = (layout for each in self.game.layouts.values() for layout in each.values())
        return errors(diagnostic for layout in layouts for diagnostic in layout.diagnostics)

    def card(self, id: str) -> Card:
        if id not in self.cards:
            raise worded_usage_error(f'The card "{id}" is no longer in the game. Choose another.')
        return self.cards[id]

    def deck_of(self, card: Card) -> Deck:
        return next(deck for deck in self.game.decks if deck.name == card.deck)

    def size_of(self, deck: Deck) -> CardSize:
        return self.chosen.sizes[deck][0]

    def side(self, card: Card, side: SideName) -> Side:
        row, layouts = faces_of([card])[0].cells, self._layouts[self.deck_of(card)]
        with self._laying_out:
            return layouts.side(layout_of(card, side), row, back=side == "back")

    def picture(self, id: str, side: SideName, pixels: int) -> bytes:
        """With its bleed."""
        card = self.card(id)
        size = self.size_of(self.deck_of(card))
        art = marked_if_faulty(self.side(card, side), self.resources, size)
        return png_of(side_scene(art, size, BLEED), pixels)

    def _side_layout(self, deck: Deck) -> SideLayout:
        size, usual = self.size_of(deck), RenderOptions()
        return side_layout(self.game, deck, size, usual, self.resources, self._answers, traced=True)


def layout_of(card: Card, side: SideName) -> str:
    return card.layout if side == "front" else card.back


def png_of(scene: Scene, longer_side: int) -> bytes:
    return png_bytes(images([scene], longer_side / max(scene.width, scene.height) * INCH)[0])


def _is_a_size(name: str) -> bool:
    with suppress(InputError):
        return bool(card_size(_as_typed(name)))
    return False


def _as_typed(size: str) -> str:
    """A size's name has a hyphen where a colon was typed: round-70mm."""
    shape, _, measure = size.partition("-")
    return f"{shape}:{measure}" if measure[:1].isdecimal() else size


def _read(source: GameSource, view: ViewOptions) -> tuple[GameDefinition, Game]:
    usual, language = source.choice, view.language or source.choice.language
    theme = view.theme or usual.theme or "default"
    try:
        written = read_written(source.file, theme)
    except UsageError:
        theme, written = "default", read_written(source.file)
    edition = Edition(None if theme == "default" else theme, usual.art)
    if language and language != _AS_WRITTEN:
        with suppress(UsageError):
            return written, game_from(written, edition._replace(language=language))
    return written, game_from(written, edition)
