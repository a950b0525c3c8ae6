"""One preview as the page gets it: its state as JSON, and the files that it may ask for."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import pairwise
from typing import Any

from cardgen.card_shapes.card_shape import BLEED
from cardgen.geometry import Box, Outline, Point, moved, stretch
from cardgen.jobs.preview import CardPreview, Preview, png_of
from cardgen.problems import Problem, as_record, summarise
from cardgen.scene import Scene

# Pixels along the longer side.
_SMALL, _LARGE, _PAGE = 460, 1400, 1500
_STEPS = 24


class PageState:
    """`files` maps each name to what makes it. They are served under `key`."""

    def __init__(self, preview: Preview, key: str) -> None:
        self.files: dict[str, Callable[[], bytes]] = {}
        self._key, self._sides = key, dict[Scene, dict[str, str]]()
        printouts, by_card = preview.printouts, _by_card(preview)
        first, one_a_deck = preview.cards[0], {each.card.deck: each for each in preview.cards}
        refusal = [f"warning: {printouts.refusal}"] if printouts.refusal else []
        self.json: dict[str, Any] = {
            "title": preview.title,
            "total": preview.total,
            "card": {"name": preview.size, "width": first.size.width, "height": first.size.height}
            | {"round": not first.size.shape.fills_box, "bleed": BLEED, "safe": first.safe_margin},
            "shapes": {deck: _shape(card) for deck, card in one_a_deck.items()},
            "problems": summarise(by_card.get(None, ())) + refusal,
            "cards": [self._card(each, by_card.get(each.card.id, [])) for each in preview.cards],
            "sheets": [self._page(*page) for page in printouts.sheets],
            "rules": [self._page(*page) for page in printouts.rules],
            "downloads": [
                {"name": name, "label": label, "href": self._served(name, make)}
                for name, label, make in printouts.downloads
            ],
            "sizes": preview.sizes,
            "themes": preview.themes,
            "theme": preview.theme,
        }

    def _served(self, name: str, make: Callable[[], bytes]) -> str:
        self.files[name] = make
        return f"/render/{self._key}/{name}"

    def _picture(self, scene: Scene, pixels: int) -> str:
        return self._served(f"{len(self.files)}.png", partial(png_of, scene, pixels))

    def _card(self, preview: CardPreview, problems: Sequence[Problem]) -> dict[str, Any]:
        card = preview.card
        sides = {"front": self._side(preview.front), "back": self._side(preview.back)}
        about = {"id": card.id, "name": card.name, "count": card.count, "deck": card.deck}
        return {**about, **sides, "problems": list(map(as_record, problems))}

    def _side(self, scene: Scene) -> dict[str, str]:
        if scene not in self._sides:
            self._sides[scene] = {
                "small": self._picture(scene, _SMALL),
                "large": self._picture(scene, _LARGE),
            }
        return self._sides[scene]

    def _page(self, name: str, scene: Scene) -> dict[str, Any]:
        return {
            "name": name,
            "src": self._picture(scene, _PAGE),
            "ratio": scene.width / scene.height,
        }


def _shape(card: CardPreview) -> dict[str, Any]:
    """The cut and the safe area as polygons, in percent of a picture with its bleed."""
    size, page = card.size, card.size.trim.grown(BLEED)
    to_percent = stretch(page, Box(0, 0, 100, 100))
    safe = size.shape.outline(size.trim.grown(-card.safe_margin))
    cut, safe_area = (list(_points(moved(edge, to_percent))) for edge in (size.outline(), safe))
    return {"ratio": page.width / page.height, "cut": cut, "safe": safe_area}


def _points(outline: Outline) -> Iterator[Point]:
    """Curves are cut into short lines."""
    last = 0.0, 0.0
    for verb, points in outline:
        if verb == "C":
            yield from (_on_curve((last, *points), step / _STEPS) for step in range(1, _STEPS))
        for last in points[-1:]:
            yield last


def _on_curve(points: Sequence[Point], share: float) -> Point:
    while len(points) > 1:
        points = [(x + (u - x) * share, y + (v - y) * share) for (x, y), (u, v) in pairwise(points)]
    return points[0]


def _by_card(preview: Preview) -> dict[str | None, list[Problem]]:
    """A note is no fault of its card, so it is told once, above them all."""
    found: dict[str | None, list[Problem]] = {}
    for problem in preview.problems:
        card_id = None if problem.severity == "note" else problem.card_id
        found.setdefault(card_id, []).append(problem)
    return found
