"""One preview as the page gets it: its state as JSON, and the files that it may ask for."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from cardgen.card_shapes.card_shape import BLEED
from cardgen.jobs.preview import CardPreview, Preview, png_of
from cardgen.problems import Problem, as_record, summarise
from cardgen.scene import Scene

# Pixels along the longer side.
_SMALL, _LARGE, _PAGE = 460, 1400, 1500


class PageState:
    """`files` maps each name to what makes it. They are served under `key`."""

    def __init__(self, preview: Preview, key: str) -> None:
        self.files: dict[str, Callable[[], bytes]] = {}
        self._key, self._sides = key, dict[Scene, dict[str, str]]()
        size, printouts, by_card = preview.size, preview.printouts, _by_card(preview)
        refusal = [f"warning: {printouts.refusal}"] if printouts.refusal else []
        self.json: dict[str, Any] = {
            "title": preview.title,
            "total": preview.total,
            "card": {"name": size.name, "width": size.width, "height": size.height}
            | {"round": not size.shape.fills_box, "bleed": BLEED, "safe": preview.safe_margin},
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
        about = {"id": card.id, "name": card.name, "count": card.count}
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


def _by_card(preview: Preview) -> dict[str | None, list[Problem]]:
    """A note is no fault of its card, so it is told once, above them all."""
    found: dict[str | None, list[Problem]] = {}
    for problem in preview.problems:
        card_id = None if problem.severity == "note" else problem.card_id
        found.setdefault(card_id, []).append(problem)
    return found
