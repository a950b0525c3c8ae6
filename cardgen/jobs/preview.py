"""All that the live page shows of a game. No picture or file is made until it is asked for."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from cardgen.card_shapes.card_shape import BLEED, CardSize
from cardgen.documents.print_settings import Printing
from cardgen.game.game_files import locate
from cardgen.game.languages import heading_for
from cardgen.game.model import Card, copies_of, count_of
from cardgen.game.sizes import card_sizes
from cardgen.jobs.build import card_sheets
from cardgen.jobs.load import decks_named, load_decks, load_game
from cardgen.jobs.preflight import Preflight, preflight
from cardgen.jobs.requests import GameChoice
from cardgen.jobs.typed_options import chosen_paper
from cardgen.pictures.library import PictureLibrary
from cardgen.problems import GameError, Problem, UsageError
from cardgen.progress import unwatched
from cardgen.proof.drawn_deck import DrawnDeck
from cardgen.render.pixels import images
from cardgen.render.png import png_bytes
from cardgen.rulesheet.pages import rulesheet_pages
from cardgen.scene import Scene
from cardgen.units import INCH


class CardPreview(NamedTuple):
    """Each side has its bleed. Sides that look alike are one Scene."""

    card: Card
    size: CardSize
    safe_margin: float
    front: Scene
    back: Scene


class Download(NamedTuple):
    name: str
    label: str
    make: Callable[[], bytes]


class Printouts(NamedTuple):
    """Pages by their captions. `refusal` says why some are missing, as on too small a paper."""

    sheets: list[tuple[str, Scene]]
    rules: list[tuple[str, Scene]]
    downloads: list[Download]
    refusal: str = ""


class Preview(NamedTuple):
    title: str
    total: int
    size: str
    sizes: list[str]
    theme: str
    themes: Sequence[str]
    cards: list[CardPreview]
    printouts: Printouts
    problems: Sequence[Problem]


class Previewer:
    """Reads one game afresh for each preview, but resamples only the pictures that have changed."""

    def __init__(self, choice: GameChoice, paper: str | None) -> None:
        self._printing = Printing(chosen_paper(paper))
        file = locate(choice.game if isinstance(choice.game, str | Path) else None)
        self._choice = choice._replace(game=file)
        self._pictures: PictureLibrary | None = None
        self.folders = [folder.resolve() for folder in (file.parent, choice.art) if folder]
        with suppress(GameError):  # The page shows a fault in the game, but not a wrong call.
            load_decks(self._choice)

    def preview(self, size: str, theme: str) -> Preview:
        """A size or a theme that the game does not have gives way to its usual one."""
        game = load_game(self._choice._replace(theme=None))
        usual = self._choice.theme or "default"
        theme = next(name for name in (theme, usual, "default") if name in game.themes)
        game = game if theme == "default" else load_game(self._choice._replace(theme=theme))
        own = (own for deck in decks_named(game, self._choice.decks) for own in deck.sizes)
        sizes = list(dict.fromkeys((*(each.name for each in own), *card_sizes())))
        size = size if size in sizes else sizes[0]
        chosen = load_decks(self._choice._replace(game=game, sizes=[size]))
        demands = chosen.demands(most_sizes=1)
        checked = preflight(game, demands, unwatched, with_rulesheet=True, earlier=self._pictures)
        self._pictures = checked.proof.materials.pictures
        drawn = (each for each in checked.proof.drawn if each.deck in demands)
        return Preview(
            title=game.title,
            total=sum(count_of(deck.cards) for deck in demands),
            size=size,
            sizes=sizes,
            theme=theme,
            themes=game.themes,
            cards=[card for each in drawn for card in _cards(each)],
            printouts=_printouts(checked, copies_of(chosen.printed), self._printing),
            problems=checked.problems,
        )


def _cards(drawn: DrawnDeck) -> Iterator[CardPreview]:
    scene_of = cache(partial(drawn.scene, bleed=BLEED))
    for card in drawn.deck.printed:
        front, back = scene_of(drawn.fronts[card]), scene_of(drawn.backs[card])
        yield CardPreview(card, drawn.size, drawn.deck.safe_margin, front, back)


def _printouts(checked: Preflight, copies: Sequence[Card], printing: Printing) -> Printouts:
    proof, sheets, rules, downloads = checked.proof, [], [], []
    try:
        for file in card_sheets(proof, copies, printing):
            what = heading_for(file.deck) if len(proof.game.decks) > 1 else ""
            downloads.append(
                Download(file.name, f"{what or 'Cards'} PDF", partial(file.pdf, unwatched))
            )
            sheet = f"{what}: sheet" if what else "Sheet"
            sheets += [
                (f"{sheet} {page.sheet}, {page.sides[0]}", page.scene) for page in file.pages
            ]
        if checked.rulesheet:
            pages = rulesheet_pages(checked.rulesheet, printing.paper, proof.materials)
            downloads.append(Download(pages.file_name, "Rules PDF", pages.pdf))
            rules = [(f"Page {number}", scene) for number, scene in enumerate(pages.scenes, 1)]
    except UsageError as error:
        return Printouts(sheets, rules, downloads, str(error))
    return Printouts(sheets, rules, downloads)


def png_of(scene: Scene, longer_side: int) -> bytes:
    return png_bytes(images([scene], longer_side / max(scene.width, scene.height) * INCH)[0])
