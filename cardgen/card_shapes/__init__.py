"""The shapes that a card can have. Other code asks a shape, and never which shape it is."""

from cardgen.card_shapes.card_shape import CardShape
from cardgen.card_shapes.circle import CIRCLE
from cardgen.card_shapes.hexagon import HEXAGON
from cardgen.card_shapes.rectangle import RECTANGLE

SHAPES: tuple[CardShape, ...] = (RECTANGLE, CIRCLE, HEXAGON)
VARIANTS = tuple(shape.variant for shape in SHAPES if shape.variant)
