"""Every kind of element, by the `type` that a layout gives it."""

from cardgen.layout.elements import figures, group, image, text
from cardgen.layout.elements.base import Element

ELEMENTS: dict[str, type[Element]] = {
    "rect": figures.RectElement,
    "circle": figures.CircleElement,
    "hexagon": figures.HexagonElement,
    "line": figures.LineElement,
    "path": figures.PathElement,
    "image": image.ImageElement,
    "text": text.TextElement,
    "group": group.GroupElement,
}
