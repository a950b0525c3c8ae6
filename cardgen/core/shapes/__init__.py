"""The shapes that a card can have. Other code asks a shape, and never which shape it is."""

from cardgen.core.shapes.card_shape import CardShape
from cardgen.core.shapes.circle import CIRCLE
from cardgen.core.shapes.hexagon import HEXAGON
from cardgen.core.shapes.rectangle import RECTANGLE

SHAPES: tuple[CardShape, ...] = (RECTANGLE, CIRCLE, HEXAGON)
VARIANTS = tuple(shape.variant for shape in SHAPES if shape.variant)
