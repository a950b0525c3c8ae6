"""What is drawn with: a theme's colours, the fonts and the pictures, each loaded once."""

from typing import NamedTuple

from cardgen.colors import Color
from cardgen.geometry import Box
from cardgen.layout.palette import Palette
from cardgen.pictures.library import PictureLibrary
from cardgen.scene import Op
from cardgen.text.typesetter import Typesetter


class Materials(NamedTuple):
    palette: Palette
    typesetter: Typesetter
    pictures: PictureLibrary

    def icon(self, name: str, box: Box, color: Color) -> Op:
        """An inline icon takes the theme colour of its own name, or else that of the text."""
        picture = self.pictures.get(name)
        color = self.palette.color(name) if name in self.palette else color
        return picture.draw(picture.fitted(box), 2 * self.pictures.density, color)
