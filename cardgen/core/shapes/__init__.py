"""The shapes that a card can have. Other code asks a shape, and never which shape it is."""

from cardgen.core.shapes.card_shape import CardShape
from cardgen.core.shapes.circle import CIRCLE
from cardgen.core.shapes.hexagon import HEXAGON
from cardgen.core.shapes.rectangle import LANDSCAPE, RECTANGLE

SHAPES: tuple[CardShape, ...] = (RECTANGLE, CIRCLE, HEXAGON)
# Those for which a layout may have a version of its own.
LAYOUT_SHAPES = (*SHAPES, LANDSCAPE)
VARIANTS = tuple(shape.variant for shape in LAYOUT_SHAPES if shape.variant)
