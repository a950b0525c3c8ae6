"""Page furniture: a rulesheet's masthead, cover and background, and a leaflet's title panel.

Each is built in, unless the game names one of its own layouts for it.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from cardgen.core.diagnostics import Diagnostic, InputError, UsageError, errors, located
from cardgen.core.geometry import Box, Paper, rectangle, scaling
from cardgen.core.origins import located_text
from cardgen.core.scene import Group, Scene, Shape, Stroke
from cardgen.core.shapes.rectangle import RECTANGLE
from cardgen.core.units import POINT, length
from cardgen.game.rows import Row
from cardgen.layout.column_slices import ColumnSlice, scene_box, stacked, underlined, with_underlay
from cardgen.layout.measure_and_place import MeasuredBox, arrange, drawn
from cardgen.layout.resources import Resources
from cardgen.proof.card_pictures import CARD_BACK, CARD_FAN, draw_fan, draw_usual_back
from cardgen.proof.game_proof import (
    DrawnLayout,
    LayoutArea,
    Proof,
    check_layout_name,
    draw_layout,
    game_placeholders,
)
from cardgen.rulesheet.blocks import Rulesheet, plain_text
from cardgen.rulesheet.layout.block_layout import BlockLayout
from cardgen.rulesheet.layout.figure_layout import aligned, anchored, contains_text, smallest_type
from cardgen.rulesheet.layout.ornaments import invisible_label
from cardgen.rulesheet.styles import styles_for

_COVER_MARGIN, _LEAFLET_PADDING = 13.0, 2.6

# In millimetres: the width of the text on A4, and a little over its width on Letter.
MASTHEAD_WIDTH, _WIDEST_MASTHEAD = 184.0, 190.0
_MASTHEAD_HEIGHTS, _DEFAULT_MASTHEAD_HEIGHT = (5, 150), 36
A4 = Paper("a4", 210, 297)


def masthead_height(stated: str) -> float:
    height, (lowest, tallest) = length(stated), _MASTHEAD_HEIGHTS
    if not lowest <= height <= tallest:
        raise InputError("rulesheet-masthead-height", height=height, lowest=lowest, tallest=tallest)
    return height


class CustomFurniture:
    """Draws the game's own masthead, background and cover, for one document.

    Each method returns None if the game names no such layout. Preflight does not know the paper,
    so it checks them on A4. `diagnostics` gathers the warnings and notes that only this
    document's paper and page numbers cause.
    """

    def __init__(self, proof: Proof) -> None:
        self._proof, self._settings = proof, proof.game.rulesheet
        self._origin = proof.game.origin / "rulesheet"
        self.diagnostics: list[Diagnostic] = []

    def check_on_a4(self) -> Iterator[Diagnostic]:
        for part in ("masthead", "background", "cover"):
            if not isinstance(name := getattr(self._settings, part), str):
                continue
            origin = self._origin / part
            try:
                check_layout_name(self._proof, located_text(name, origin))
                yield from (located(each, origin) for each in self._draw_on_a4(part).diagnostics)
            except InputError as error:
                yield error.as_diagnostic(origin)
        try:
            masthead_height(self._settings.masthead_height)
        except InputError as error:
            yield error.as_diagnostic(self._origin / "masthead_height")

    def masthead(self, width: float) -> Scene | None:
        """Draw it at its own width on A4 or Letter, and scale it for any other paper."""
        drawn_width = width if MASTHEAD_WIDTH <= width <= _WIDEST_MASTHEAD else MASTHEAD_WIDTH
        scene = self._scene("masthead", drawn_width, self._masthead_height())
        scale = width / drawn_width
        return scene and Scene(width, scene.height * scale, (Group(scene.ops, scaling(scale)),))

    def background(self, paper: Paper, page: int, pages: int) -> Scene | None:
        return self._scene("background", paper.width, paper.height, page, pages)

    def cover(self, paper: Paper = A4) -> Scene | None:
        return self._scene("cover", paper.width, paper.height)

    def _masthead_height(self) -> float:
        try:
            return masthead_height(self._settings.masthead_height)
        except InputError:  # Preflight has reported it, and the build was forced.
            return _DEFAULT_MASTHEAD_HEIGHT

    def _scene(
        self, part: str, width: float, height: float, page: int = 1, pages: int = 1
    ) -> Scene | None:
        if getattr(self._settings, part) not in self._proof.game.layouts[RECTANGLE]:
            return None
        area = self._area(part, width, height, page, pages)
        scene, diagnostics = draw_layout(self._proof, getattr(self._settings, part), area)
        new = [located(each, self._origin / part) for each in self._unreported(part, diagnostics)]
        if error := next(iter(errors(new)), None):
            raise UsageError(
                "rulesheet-layout-fails-at-size",
                part=part,
                width=width,
                height=height,
                file=error.file,
                line=error.line,
                key=error.key,
                cause=error.message,
            )
        self.diagnostics += new
        return Scene(width, height, (Group(scene.ops, clip=rectangle(Box(0, 0, width, height))),))

    def _unreported(self, part: str, diagnostics: Sequence[Diagnostic]) -> list[Diagnostic]:
        """Drop those at a setting that preflight or an earlier page has already reported."""
        on_a4 = self._draw_on_a4(part).diagnostics if diagnostics else ()
        places = {(each.severity, each.file, each.key) for each in (*on_a4, *self.diagnostics)}
        return [each for each in diagnostics if (each.severity, each.file, each.key) not in places]

    def _draw_on_a4(self, part: str) -> DrawnLayout:
        return draw_layout(self._proof, getattr(self._settings, part), self.area_on_a4(part))

    def area_on_a4(self, part: str) -> LayoutArea:
        size = (MASTHEAD_WIDTH, self._masthead_height()) if part == "masthead" else A4.box.size
        return self._area(part, *size, page=1, pages=1)

    def _area(self, part: str, width: float, height: float, page: int, pages: int) -> LayoutArea:
        numbers = {"page": str(page), "pages": str(pages)} if part == "background" else {}
        row = game_placeholders(self._proof).updated(Row(numbers))
        deck = self._proof.title_deck
        drawings = {CARD_FAN: partial(draw_fan, deck), CARD_BACK: partial(draw_usual_back, deck)}
        return LayoutArea(width, height, row, drawings=drawings)


class TitleLayout:
    """Measures a rulesheet's title: as a masthead, on a cover, or on a leaflet's first panel."""

    def __init__(self, sheet: Rulesheet, resources: Resources, custom: CustomFurniture) -> None:
        self._sheet, self._typesetter, self._custom = sheet, resources.typesetter, custom
        self._styles = styles_for(resources.palette, right_to_left=sheet.right_to_left)
        self._layout = BlockLayout(resources, self._styles, math.inf)

    def masthead(self, width: float) -> MeasuredBox | None:
        """Measure the masthead. After a cover, the built-in one would only repeat the title."""
        if custom := self._custom.masthead(width):
            return self._searchable(custom)
        return None if self._sheet.settings.cover else self._banner(width)

    def cover(self, paper: Paper) -> MeasuredBox | None:
        if custom := self._custom.cover(paper):
            return self._searchable(custom)
        if not self._sheet.settings.cover:
            return None
        frame = paper.box.grown(-_COVER_MARGIN)
        room = frame.grown(-0.1 * frame.width)
        title = self._title_and_subtitle(room.width, room.width / 7.5, room.width / 24, "center")
        parts = (
            (self._frame(frame, 1.5), (0, 0)),
            (self._over_the_fan(title, *room.size), (room.x, room.y)),
        )
        return arrange(paper.width, paper.height, parts)

    def leaflet_panel(self, width: float, height: float, min_size: float) -> MeasuredBox:
        """Measure a leaflet's outside, in a frame."""
        frame = Box(0, 0, width, height).grown(-0.3)
        room = frame.grown(-_LEAFLET_PADDING)
        title = self._leaflet_title(*room.size, min_size)
        return arrange(
            width, height, [(self._frame(frame, 0.9), (0, 0)), (title, (room.x, room.y))]
        )

    def _leaflet_title(self, width: float, height: float, min_size: float) -> MeasuredBox:
        """Use the game's masthead if that is legible so small, or else the largest title."""
        custom = self._custom.masthead(width)
        if custom and smallest_type(custom.ops) >= min_size and custom.height < 0.6 * height:
            return self._over_the_fan(self._searchable(custom), width, height)
        for size in (max(width / 6.5 * 0.85**step, min_size) for step in range(20)):
            title = self._title_and_subtitle(width, size, min_size, "center")
            if title.height < 0.5 * height:
                break
        return self._over_the_fan(title, width, height)

    def _searchable(self, scene: Scene) -> MeasuredBox:
        """Put the title under a layout as invisible text, if it shows it only as a picture."""
        title, box = self._sheet.title.text, anchored(scene_box(scene), self._sheet.title.anchors)
        if contains_text(scene.ops, title):
            return box
        invisible = invisible_label(self._typesetter, title, self._styles.body, scene.width)
        return with_underlay(box, arrange(0, 0, [(invisible, (0, scene.height / 2))]))

    def _title_and_subtitle(
        self, width: float, title_size: float, subtitle_size: float, align: str
    ) -> MeasuredBox:
        sheet, styles = self._sheet, self._styles
        title = replace(styles.display, size=title_size, line_height=1.1, align=align)
        subtitle = replace(styles.body, size=subtitle_size, italic=True, align=align)
        lines = (
            *self._layout.text(sheet.title, title, width),
            *self._layout.text(plain_text(sheet.subtitle), subtitle, width),
        )
        return stacked(lines).with_origin(sheet.title.origin)

    def _banner(self, width: float) -> MeasuredBox:
        fan = scene_box(self._sheet.banner.scene)
        fan = fan.scaled(min(0.85, width * 0.38 / fan.width))
        room = width - fan.width - 4
        text = self._title_and_subtitle(
            room, min(34 * POINT, width / 12), min(11.5 * POINT, width / 32), "start"
        )
        height = max(text.height, fan.height) + 2
        text_left, fan_left = (fan.width + 4, 0) if self._sheet.right_to_left else (0, room + 4)
        parts = (
            (text, (text_left, height - 2.5 - text.height)),
            (fan, (fan_left, height - 1.5 - fan.height)),
        )
        return underlined(arrange(width, height, parts), width, Stroke(self._styles.accent, 0.6))

    def _over_the_fan(self, title: MeasuredBox, width: float, height: float) -> MeasuredBox:
        """Centre a title in a box, above the fan of cards."""
        fan, gap = scene_box(self._sheet.banner.scene), 0.06 * height
        scale = min(width / fan.width, (height - title.height - gap) / fan.height)
        below = [ColumnSlice(aligned(fan.scaled(scale), width, "center"), gap)] if scale > 0 else []
        whole = stacked([ColumnSlice(title), *below])
        whole = whole.scaled(min(1, height / whole.height))
        return arrange(width, height, [(whole, (0, 0.45 * (height - whole.height)))])

    def _frame(self, frame: Box, gap: float) -> MeasuredBox:
        def draw(at: Box) -> list[Shape]:
            outer = frame.shifted(at.x, at.y)
            return [
                Shape(rectangle(outer), None, Stroke(self._styles.accent, 0.6)),
                Shape(rectangle(outer.grown(-gap)), None, Stroke(self._styles.rule, 0.25)),
            ]

        return drawn(0, 0, draw)
