"""One render of a game, in one size and theme: all that the page may be served."""

from collections.abc import Callable
from functools import partial
from typing import Any

from cardgen.card_shapes.card_shape import BLEED
from cardgen.documents.printing import Printing
from cardgen.jobs.build import Job, chosen_cards
from cardgen.problems import Problem, UsageError, as_record, summarise
from cardgen.progress import unwatched
from cardgen.proof.proof import Proof
from cardgen.render.pixels import images
from cardgen.render.png import png_bytes
from cardgen.rulesheet.pages import rulesheet_name, rulesheet_pages, rulesheet_pdf
from cardgen.scene import Group, Scene
from cardgen.units import INCH

_SMALL, _LARGE, _PAGE = 460, 1400, 1500


class View:
    """`files` maps each name to what makes it. Nothing is made until the page asks."""

    def __init__(self, proof: Proof, printing: Printing, key: str) -> None:
        self.kit, self._key, self._deck = proof.kit, key, proof.decks[0]
        self.files: dict[str, Callable[[], bytes]] = {}
        self._sides: dict[Group, dict[str, str]] = {}
        game, size = proof.game, self._deck.size
        faults: dict[str | None, list[Problem]] = {}
        for problem in proof.problems:
            # A note is no fault of its card, so it is told once, above them all.
            card_id = None if problem.severity == "note" else problem.card_id
            faults.setdefault(card_id, []).append(problem)
        self.state: dict[str, Any] = {
            "title": game.title,
            "total": game.total,
            "card": {
                "name": size.name,
                "width": size.width,
                "height": size.height,
                "round": size.shape.name == "round",
                "bleed": BLEED,
                "safe": game.safe_margin,
            },
            "problems": summarise(faults.get(None, ())),
            "cards": [
                {"id": card.id, "name": card.name, "count": card.count}
                | {"front": self._side(self._deck.fronts[card])}
                | {"back": self._side(self._deck.backs[card])}
                | {"problems": [as_record(problem) for problem in faults.get(card.id, ())]}
                for card in game.printed
            ],
            "sheets": [],
            "rules": [],
            "downloads": [],
        }
        try:
            self._add_documents(proof, printing)
        except UsageError as error:
            self.state["problems"].append(f"warning: {error}")

    def _add(self, name: str, make: Callable[[], bytes]) -> str:
        self.files[name] = make
        return f"/render/{self._key}/{name}"

    def _picture(self, scene: Scene, pixels: int) -> str:
        return self._add(f"{len(self.files)}.png", partial(_png, scene, pixels))

    def _side(self, side: Group) -> dict[str, str]:
        if side not in self._sides:
            scene = self._deck.scene(side, BLEED)
            small, large = self._picture(scene, _SMALL), self._picture(scene, _LARGE)
            self._sides[side] = {"small": small, "large": large}
        return self._sides[side]

    def _page(self, scene: Scene, name: str) -> dict[str, Any]:
        return {
            "name": name,
            "src": self._picture(scene, _PAGE),
            "ratio": scene.width / scene.height,
        }

    def _download(self, name: str, label: str, make: Callable[[], bytes]) -> None:
        self.state["downloads"].append(
            {"name": name, "label": label, "href": self._add(name, make)}
        )

    def _add_documents(self, proof: Proof, printing: Printing) -> None:
        for file in Job(proof, printing, chosen_cards(proof.game)).sheets():
            self._download(file.name, "Cards PDF", partial(file.pdf, unwatched))
            for page in file.pages:
                self.state["sheets"].append(
                    self._page(page.scene, f"Sheet {page.sheet}, {page.sides[0]}")
                )
        if sheet := proof.rulesheet:
            pages, _ = rulesheet_pages(self.kit, sheet, printing.paper)
            self.state["rules"] = [self._page(page, f"Page {n}") for n, page in enumerate(pages, 1)]
            name = rulesheet_name(printing.paper)
            self._download(
                name, "Rules PDF", lambda: rulesheet_pdf(self.kit, sheet, printing.paper).data
            )


def _png(scene: Scene, pixels: int) -> bytes:
    return png_bytes(images([scene], pixels / max(scene.width, scene.height) * INCH)[0])
