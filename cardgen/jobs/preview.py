"""All that the live page shows of a game. No picture or file is made until it is asked for."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from cardgen.card_shapes.card_shape import BLEED, CardSize
from cardgen.documents.print_settings import Printing
from cardgen.game.game_files import locate
from cardgen.game.load import load
from cardgen.game.model import Card, copies_of, count_of
from cardgen.game.sizes import card_size, card_sizes
from cardgen.jobs.build import card_sheets
from cardgen.jobs.preflight import Preflight, preflight
from cardgen.jobs.typed_options import chosen_paper
from cardgen.pictures.library import PictureLibrary
from cardgen.problems import GameError, Problem, UsageError
from cardgen.progress import unwatched
from cardgen.proof.draw_and_check import Demands
from cardgen.render.pixels import images
from cardgen.render.png import png_bytes
from cardgen.rulesheet.pages import rulesheet_pages
from cardgen.scene import Scene
from cardgen.units import INCH


class CardPreview(NamedTuple):
    """Each side has its bleed. Sides that look alike are one Scene."""

    card: Card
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
    size: CardSize
    sizes: list[str]
    safe_margin: float
    theme: str
    themes: Sequence[str]
    cards: list[CardPreview]
    printouts: Printouts
    problems: Sequence[Problem]


class Previewer:
    """Reads one game afresh for each preview, but resamples only the pictures that have changed."""

    def __init__(
        self, game: str | None, theme: str | None, art: Path | None, paper: str | None
    ) -> None:
        self._printing = Printing(chosen_paper(paper))
        self._file, self._theme, self._art = locate(game), theme or "default", art
        self._pictures: PictureLibrary | None = None
        self.folders = [folder.resolve() for folder in (self._file.parent, art) if folder]
        with suppress(GameError):  # The page shows a fault in the game, but not a wrong call.
            load(self._file, theme, art)

    def preview(self, size: str, theme: str) -> Preview:
        """A size or a theme that the game does not have gives way to its usual one."""
        game = load(self._file, None, self._art)
        theme = next(name for name in (theme, self._theme, "default") if name in game.themes)
        game = game if theme == "default" else load(self._file, theme, self._art)
        sizes = {each.name: each for each in (*game.sizes, *map(card_size, card_sizes()))}
        demands = Demands([sizes.get(size, game.sizes[0])])
        checked = preflight(game, demands, unwatched, with_rulesheet=True, earlier=self._pictures)
        self._pictures, (drawn,) = checked.proof.materials.pictures, checked.proof.drawn
        scene_of = cache(partial(drawn.scene, bleed=BLEED))
        return Preview(
            title=game.title,
            total=count_of(game.cards),
            size=drawn.size,
            sizes=list(sizes),
            safe_margin=drawn.deck.safe_margin,
            theme=theme,
            themes=game.themes,
            cards=[
                CardPreview(c, scene_of(drawn.fronts[c]), scene_of(drawn.backs[c]))
                for c in drawn.fronts
            ],
            printouts=_printouts(checked, self._printing),
            problems=checked.problems,
        )


def _printouts(checked: Preflight, printing: Printing) -> Printouts:
    proof, sheets, rules, downloads = checked.proof, [], [], []
    try:
        for file in card_sheets(proof, copies_of(proof.game.printed), printing):
            downloads.append(Download(file.name, "Cards PDF", partial(file.pdf, unwatched)))
            sheets += [(f"Sheet {page.sheet}, {page.sides[0]}", page.scene) for page in file.pages]
        if checked.rulesheet:
            pages = rulesheet_pages(checked.rulesheet, printing.paper, proof.materials)
            downloads.append(Download(pages.file_name, "Rules PDF", pages.pdf))
            rules = [(f"Page {number}", scene) for number, scene in enumerate(pages.scenes, 1)]
    except UsageError as error:
        return Printouts(sheets, rules, downloads, str(error))
    return Printouts(sheets, rules, downloads)


def png_of(scene: Scene, longer_side: int) -> bytes:
    return png_bytes(images([scene], longer_side / max(scene.width, scene.height) * INCH)[0])
