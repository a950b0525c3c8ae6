"""What a game draws with: its colours, fonts and pictures, each loaded once."""

from cardgen.game.model import Game
from cardgen.geometry import Box
from cardgen.layout.palette import Palette
from cardgen.pictures.library import Pictures
from cardgen.pictures.picture import Picture
from cardgen.scene import Op
from cardgen.text.fonts import Fonts
from cardgen.text.typesetter import Typesetter
from cardgen.units import INCH, Color

PRINT_DPI = 400


class Kit:
    """Oversized pictures are resampled to `dpi`. An `earlier` kit saves doing that again."""

    def __init__(self, game: Game, dpi: float = PRINT_DPI, earlier: "Kit | None" = None) -> None:
        self.game = game
        self.density = dpi / INCH
        self.palette = Palette(game.theme.colors)
        self.typesetter = Typesetter(Fonts(game))
        self.pictures: Pictures = Pictures(game, earlier.pictures if earlier else None)

    def icon(self, name: str, box: Box, color: Color) -> Op:
        """An inline icon takes the theme colour of its own name, or else that of the text."""
        picture = self.pictures.get(name)
        color = self.palette.color(name) if name in self.palette else color
        return picture.draw(fitted(picture, box), 2 * self.density, color)


def fitted(picture: Picture, box: Box, cover: bool = False) -> Box:
    """Centred in the box and in proportion: the largest inside it, or the smallest over it."""
    scale = (max if cover else min)(box.width / picture.width, box.height / picture.height)
    return Box.centred(box.centre, picture.width * scale, picture.height * scale)
