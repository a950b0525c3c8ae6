"""A rulesheet's title: at the top of its first page, or on a cover."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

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
from cardgen.core.scene import Group, Scene, Shape, Stroke
from cardgen.core.shapes.rectangle import RECTANGLE
from cardgen.core.units import POINT, length
from cardgen.game.rows import Row
from cardgen.layout.boxes import Measured, arranged, drawn
from cardgen.layout.resources import Resources
from cardgen.layout.slices import Slice, scene_box, stacked, underlined, with_underlay
from cardgen.proof.named_layouts import DrawnLayout, about_the_game, check_layout_name, draw_layout
from cardgen.proof.proof import Proof
from cardgen.rulesheet.blocks import Rulesheet, plain_text
from cardgen.rulesheet.layout.block_layout import BlockLayout
from cardgen.rulesheet.layout.figure_layout import aligned, anchored, contains_text, smallest_type
from cardgen.rulesheet.layout.ornaments import invisible_label
from cardgen.rulesheet.styles import styles_for

_COVER_MARGIN = 13.0


class TitleLayout:
    def __init__(self, sheet: Rulesheet, resources: Resources) -> None:
        self._sheet, self._typesetter = sheet, resources.typesetter
        self._styles = styles_for(resources.palette, right_to_left=sheet.right_to_left)
        self._layout = BlockLayout(resources, self._styles, math.inf)

    def masthead(self, width: float) -> Measured | None:
        """After a cover, the built-in one would only say the same again."""
        if own := self._sheet.layouts.masthead(width):
            return self._searchable(own)
        return None if self._sheet.settings.cover else self._banner(width)

    def cover(self, paper: Paper) -> Measured | None:
        if own := self._sheet.layouts.cover(paper):
            return self._searchable(own)
        if not self._sheet.settings.cover:
            return None
        frame = paper.box.grown(-_COVER_MARGIN)
        room = frame.grown(-0.1 * frame.width)
        title = self._words(room.width, room.width / 7.5, room.width / 24, "center")
        parts = (
            (self._frame(frame), (0, 0)),
            (self._over_the_fan(title, *room.size), (room.x, room.y)),
        )
        return arranged(paper.width, paper.height, parts)

    def panel(self, width: float, height: float, min_size: float) -> Measured:
        """The outside of a leaflet. It has the game's masthead if that can be read so small."""
        own = self._sheet.layouts.masthead(width)
        if own and smallest_type(own.ops) >= min_size and own.height < 0.6 * height:
            return self._over_the_fan(self._searchable(own), width, height)
        sizes = (width / 6.5 * 0.85**step for step in range(12))
        titles = (self._words(width, max(size, min_size), min_size, "center") for size in sizes)
        title = next((each for each in titles if each.height < 0.5 * height), None)
        title = title or self._words(width, min_size, min_size, "center")
        return self._over_the_fan(title, width, height)

    def _searchable(self, scene: Scene) -> Measured:
        """A wordmark may be a picture, with no text in it."""
        title, box = self._sheet.title.text, anchored(scene_box(scene), self._sheet.title.anchors)
        if contains_text(scene.ops, title):
            return box
        unseen = invisible_label(self._typesetter, title, self._styles.body, scene.width)
        return with_underlay(box, arranged(0, 0, [(unseen, (0, scene.height / 2))]))

    def _words(self, width: float, large: float, small: float, align: str) -> Measured:
        sheet, styles = self._sheet, self._styles
        title = replace(styles.display, size=large, line_height=1.1, align=align)
        subtitle = replace(styles.body, size=small, italic=True, align=align)
        lines = (
            *self._layout.text(sheet.title, title, width),
            *self._layout.text(plain_text(sheet.subtitle), subtitle, width),
        )
        return stacked(lines).written_at(sheet.title.origin)

    def _banner(self, width: float) -> Measured:
        fan = scene_box(self._sheet.banner.scene)
        fan = fan.scaled(min(0.85, width * 0.38 / fan.width))
        room = width - fan.width - 4
        text = self._words(
            room, min(34 * POINT, width / 12), min(11.5 * POINT, width / 32), "start"
        )
        height = max(text.height, fan.height) + 2
        text_left, fan_left = (fan.width + 4, 0) if self._sheet.right_to_left else (0, room + 4)
        parts = (
            (text, (text_left, height - 2.5 - text.height)),
            (fan, (fan_left, height - 1.5 - fan.height)),
        )
        return underlined(arranged(width, height, parts), width, Stroke(self._styles.accent, 0.6))

    def _over_the_fan(self, title: Measured, width: float, height: float) -> Measured:
        fan, gap = scene_box(self._sheet.banner.scene), 0.06 * height
        scale = min(width / fan.width, (height - title.height - gap) / fan.height)
        below = [Slice(aligned(fan.scaled(scale), width, "center"), gap)] if scale > 0 else []
        whole = stacked([Slice(title), *below])
        whole = whole.scaled(min(1, height / whole.height))
        return arranged(width, height, [(whole, (0, 0.45 * (height - whole.height)))])

    def _frame(self, frame: Box) -> Measured:
        def draw(at: Box) -> list[Shape]:
            outer = frame.shifted(at.x, at.y)
            return [
                Shape(rectangle(outer), None, Stroke(self._styles.accent, 0.6)),
                Shape(rectangle(outer.grown(-1.5)), None, Stroke(self._styles.rule, 0.25)),
            ]

        return drawn(0, 0, draw)


# MERGED: The game's own layouts for a rulesheet's masthead, background and cover.

# The text is as wide as the first on A4, and nearly the second on Letter.
MASTHEAD_WIDTH, _WIDEST_MASTHEAD = 184.0, 190.0
_LOWEST_MASTHEAD, _TALLEST_MASTHEAD = 5, 150
_A4 = Paper("a4", 210, 297)


@dataclass(frozen=True)
class CustomLayouts:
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
            except InputError as error:
                yield error.as_diagnostic(origin / key)
        try:
            self._stated_height()
        except InputError as error:
            yield error.as_diagnostic(origin / "masthead_height")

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
        explanation = self._on_a4(key, name).diagnostics if diagnostics else ()
        places = {
            (each.severity, each.file, each.key) for each in (*explanation, *self.later_diagnostics)
        }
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
