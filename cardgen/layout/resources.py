"""What is drawn with: a theme's colours, the fonts, the pictures and the game's words."""

from collections.abc import Hashable
from typing import NamedTuple

from cardgen.core.colors import Color
from cardgen.core.diagnostics import locate_errors
from cardgen.core.geometry import Box
from cardgen.core.scene import Op
from cardgen.game.wording import Wording
from cardgen.layout.palette import Palette
from cardgen.pictures.library import PictureLibrary
from cardgen.text.game_markup import GameMarkup
from cardgen.text.typesetter import TextStyle, Typesetter


class TypeChoice(NamedTuple):
    """How a text element is set. `size` is the one that it asks for, before anything shrinks it."""

    style: TextStyle
    size: float
    smallest: float
    has_gradient: bool


class Resources(NamedTuple):
    """`type_choices` remembers those that hold for every card."""

    palette: Palette
    typesetter: Typesetter
    pictures: PictureLibrary
    wording: Wording
    markup: GameMarkup
    type_choices: dict[Hashable, TypeChoice]

    def icon(self, name: str, box: Box, color: Color) -> Op:
        """An inline icon takes the theme colour of its own name, or else that of the text."""
        picture = self.pictures.get(name)
        color = self.palette.color(name) if name in self.palette else color
        color = self.own_color(name) or color
        return picture.draw(picture.fitted(box), 2 * self.pictures.density, color)

    def own_color(self, name: str) -> Color | None:
        """That which [art] tints a picture with."""
        tint = self.pictures.tint_of(name)
        if not isinstance(tint, str):
            return None
        with locate_errors(tint, shared=True):
            return self.palette.color(tint)
