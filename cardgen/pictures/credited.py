"""Mark all that a picture draws with its credit, which then follows it to wherever it prints."""

from dataclasses import replace

from cardgen.core.colors import Color
from cardgen.core.geometry import Box
from cardgen.core.scene import Group, Image, Op
from cardgen.pictures.picture import Picture, PictureWrapper, PixelEffect


class CreditedPicture(PictureWrapper):
    def __init__(self, picture: Picture, credit: str) -> None:
        super().__init__(picture)
        self._credit = credit

    def draw(self, box: Box, density: float, color: Color) -> Op:
        return Group((self._picture.draw(box, density, color),), credit=self._credit)

    def draw_part(self, box: Box, window: Box, density: float, color: Color) -> Op:
        return Group((self._picture.draw_part(box, window, density, color),), credit=self._credit)

    def with_effect(self, box: Box, density: float, color: Color, effect: PixelEffect) -> Image:
        return replace(self._picture.with_effect(box, density, color, effect), credit=self._credit)
