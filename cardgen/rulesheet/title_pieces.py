"""A rulesheet's title: at the top of its first page, or on a cover."""

import math
from dataclasses import replace

from cardgen.core.geometry import Box, Paper, rectangle
from cardgen.core.scene import Scene, Shape, Stroke
from cardgen.core.units import POINT
from cardgen.layout.boxes import Measured, arranged, drawn
from cardgen.layout.resources import Resources
from cardgen.layout.slices import Slice, scene_box, stacked, underlined, with_underlay
from cardgen.rulesheet.block_layout import BlockLayout
from cardgen.rulesheet.blocks import Rulesheet, words
from cardgen.rulesheet.figure_layout import aligned, anchored
from cardgen.rulesheet.lettering import smallest_type, spells
from cardgen.rulesheet.ornaments import unseen_label
from cardgen.rulesheet.styles import styles_for

_COVER_MARGIN = 13.0


class TitlePieces:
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

    def panel(self, width: float, height: float, smallest: float) -> Measured:
        """The outside of a leaflet. It has the game's masthead if that can be read so small."""
        own = self._sheet.layouts.masthead(width)
        if own and smallest_type(own.ops) >= smallest and own.height < 0.6 * height:
            return self._over_the_fan(self._searchable(own), width, height)
        sizes = (width / 6.5 * 0.85**step for step in range(12))
        titles = (self._words(width, max(size, smallest), smallest, "center") for size in sizes)
        title = next((each for each in titles if each.height < 0.5 * height), None)
        title = title or self._words(width, smallest, smallest, "center")
        return self._over_the_fan(title, width, height)

    def _searchable(self, scene: Scene) -> Measured:
        """A wordmark may be a picture, with no text in it."""
        title, box = self._sheet.title.text, anchored(scene_box(scene), self._sheet.title.anchors)
        if spells(scene.ops, title):
            return box
        unseen = unseen_label(self._typesetter, title, self._styles.body, scene.width)
        return with_underlay(box, arranged(0, 0, [(unseen, (0, scene.height / 2))]))

    def _words(self, width: float, large: float, small: float, align: str) -> Measured:
        sheet, styles = self._sheet, self._styles
        title = replace(styles.display, size=large, line_height=1.1, align=align)
        subtitle = replace(styles.body, size=small, italic=True, align=align)
        lines = (
            *self._layout.text(sheet.title, title, width),
            *self._layout.text(words(sheet.subtitle), subtitle, width),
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
