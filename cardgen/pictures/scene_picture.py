"""A picture that is one of cardgen's own drawings, such as a fan of the game's cards."""

from PIL import Image as Pillow

from cardgen.core.colors import Color
from cardgen.core.geometry import Box, box_to_box
from cardgen.core.scene import Group, Op, Scene
from cardgen.core.units import INCH
from cardgen.pictures.picture import Picture, size_for_vectors
from cardgen.render.pixels import rasterize


class ScenePicture(Picture):
    def __init__(self, name: str, scene: Scene) -> None:
        self.name, self.width, self.height, self._scene = name, scene.width, scene.height, scene

    def draw(self, box: Box, density: float, color: Color) -> Op:
        return Group(self._scene.ops, box_to_box(Box(0, 0, self.width, self.height), box))

    def pixels(self, box: Box, density: float, color: Color) -> Pillow.Image:
        across, _ = size_for_vectors(box, density)
        return rasterize([self._scene], across / self.width * INCH)[0]
