"""The game's own layouts for a rulesheet's masthead, background and cover."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from cardgen.core.diagnostics import (
    Diagnostic,
    InputError,
    errors,
    located,
    worded_error,
    worded_usage_error,
)
from cardgen.core.geometry import Box, Paper, rectangle, zoom
from cardgen.core.origins import located_text
from cardgen.core.scene import Group, Scene
from cardgen.core.shapes.rectangle import RECTANGLE
from cardgen.core.units import length
from cardgen.game.rows import Row
from cardgen.proof.named_layouts import DrawnLayout, about_the_game, check_layout_name, draw_layout
from cardgen.proof.proof import Proof

# The text is as wide as the first on A4, and nearly the second on Letter.
MASTHEAD_WIDTH, _WIDEST_MASTHEAD = 184.0, 190.0
_LOWEST_MASTHEAD, _TALLEST_MASTHEAD = 5, 150
_A4 = Paper("a4", 210, 297)


@dataclass(frozen=True)
class PageLayouts:
    """Each gives nothing if the game names no layout for it.

    `later_problems` gathers the warnings and notes of other papers and pages than preflight's.
    """

    proof: Proof
    later_diagnostics: list[Diagnostic] = field(default_factory=list)

    def diagnostics(self) -> Iterator[Diagnostic]:
        """As they are on A4."""
        settings, origin = self.proof.game.rulesheet, self.proof.game.origin / "rulesheet"
        for key in ("masthead", "background", "cover"):
            if not isinstance(name := getattr(settings, key), str):
                continue
            try:
                check_layout_name(self.proof, located_text(name, origin / key))
                yield from (
                    located(each, origin / key) for each in self._on_a4(key, name).diagnostics
                )
            except InputError as fault:
                yield fault.as_diagnostic(origin / key)
        try:
            self._stated_height()
        except InputError as fault:
            yield fault.as_diagnostic(origin / "masthead_height")

    def masthead(self, width: float) -> Scene | None:
        """It is drawn for A4 or Letter, and scaled in proportion for any other paper."""
        own = width if MASTHEAD_WIDTH <= width <= _WIDEST_MASTHEAD else MASTHEAD_WIDTH
        scene = self._scene("masthead", own, self._masthead_height())
        scale = width / own
        return scene and Scene(width, scene.height * scale, (Group(scene.ops, zoom(scale)),))

    def background(self, paper: Paper, page: int, pages: int) -> Scene | None:
        return self._scene("background", paper.width, paper.height, page, pages)

    def cover(self, paper: Paper = _A4) -> Scene | None:
        return self._scene("cover", paper.width, paper.height)

    def _stated_height(self) -> float:
        height = length(self.proof.game.rulesheet.masthead_height)
        if not _LOWEST_MASTHEAD <= height <= _TALLEST_MASTHEAD:
            remedy = f"Use {_LOWEST_MASTHEAD}mm to {_TALLEST_MASTHEAD}mm. For more, use a cover."
            raise worded_error(f"a masthead cannot be {height:g} mm tall", remedy)
        return height

    def _masthead_height(self) -> float:
        """A wrong one has been reported, and may have been forced past."""
        try:
            return self._stated_height()
        except InputError:
            return 36

    def _scene(
        self, key: str, width: float, height: float, page: int = 1, pages: int = 1
    ) -> Scene | None:
        name = getattr(self.proof.game.rulesheet, key)
        if name not in self.proof.game.layouts[RECTANGLE]:
            return None
        scene, diagnostics = self._drawn(key, name, width, height, page, pages)
        # Preflight does not know the paper, so a fault of this size alone is met only now.
        told = self._on_a4(key, name).diagnostics if diagnostics else ()
        places = {(each.severity, each.file, each.key) for each in (*told, *self.later_diagnostics)}
        new = [each for each in diagnostics if (each.severity, each.file, each.key) not in places]
        if found := errors(new):
            first, size = found[0], f"{width:.0f} x {height:.0f} mm"
            raise worded_usage_error(
                f"At {size}, the {key} has a fault: {first.place}: {first.cause}. {first.remedy}"
            )
        origin = self.proof.game.origin / "rulesheet" / key
        self.later_diagnostics.extend(located(each, origin) for each in new)
        return Scene(width, height, (Group(scene.ops, clip=rectangle(Box(0, 0, width, height))),))

    def _on_a4(self, key: str, name: str) -> DrawnLayout:
        size = (MASTHEAD_WIDTH, self._masthead_height()) if key == "masthead" else _A4.box.size
        return self._drawn(key, name, *size, 1, 1)

    def _drawn(
        self, key: str, name: str, width: float, height: float, page: int, pages: int
    ) -> DrawnLayout:
        numbers = {"page": str(page), "pages": str(pages)} if key == "background" else {}
        row = about_the_game(self.proof).updated(Row(numbers))
        return draw_layout(self.proof, name, width, height, row)
