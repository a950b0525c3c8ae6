"""The image element: a picture in a box, or one that is the whole card."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import Literal

from pydantic import Field

from cardgen.core import limits
from cardgen.core.colors import Color
from cardgen.core.diagnostics import Diagnostic, InputError, locate_errors, located
from cardgen.core.geometry import Box, box_to_box, rectangle, rotation
from cardgen.core.scene import Group
from cardgen.core.units import INCH
from cardgen.game.element_tree import ElementNode, PictureSource
from cardgen.game.rows import as_tuple, template_columns
from cardgen.game.schema.base_model import choice_labels
from cardgen.game.schema.element_values import CentredBox, Pair
from cardgen.layout.cards.picture_fallbacks import (
    first_picture,
    missing_picture_notes,
    names_nothing,
)
from cardgen.layout.cards.setting_reader import AUTO, AvailableSpace, CardGeometry, SettingReader
from cardgen.layout.cards.stacks import box_sides
from cardgen.layout.elements.base import (
    SLACK,
    ChildLayout,
    Element,
    IntrinsicSize,
    MeasureChildren,
    Preset,
    StackItem,
)
from cardgen.layout.measure_and_place import InkBounds, PlacedBox, combine
from cardgen.pictures import picture_bleed
from cardgen.pictures.picture import Picture

# A picture that prints under the first gets a warning, which gives its size for the second.
LOWEST_DPI, _FULL_DPI = 200, 300
# A camera's 4:3 is close to a turned card with a wide bleed, and must not be taken for one.
_EXACT_SHAPE = 0.005
_OVERHANG = 0.02
# A growing picture with less than this share of its stack has been squeezed.
_SLIVER = 0.1


class ImageElement(Element, title="Picture"):
    preset = Preset(2, "picture", (0.5, 0.5), {"fit": "cover"})
    main_settings = ("src", "fit")
    keeps_proportions = True

    type: Literal["image"]
    src: str = Field(
        title="Picture", description="A file in the game folder, or a name from [art]."
    )
    optional: bool = Field(default=False, description="A card may have no picture here.")
    fallback: str | tuple[str, ...] = Field(
        default=(), title="Or else", description="Pictures to try in turn, if a card has none."
    )
    fit: Literal["contain", "cover", "stretch", "card"] = Field(
        default="contain",
        json_schema_extra=choice_labels(
            contain="show all of it", cover="fill the box", card="as a whole card"
        ),
    )
    focus: Pair = Field(
        default=("50%", "50%"),
        title="Keep in view",
        description="The point of the picture to keep in view.",
    )
    zoom: str = Field(default="1", description="How many times larger than it would be.")
    pan: Pair = Field(
        default=("0", "0"), title="Shift", description="How far to move it, right and down."
    )
    tint: str | None = Field(default=None, description="A colour for a one-colour picture.")
    keep_colors: bool = Field(
        default=False,
        title="Keep colours",
        description="Tint only a picture that is black, grey or white.",
    )
    keep_frame: bool = Field(
        default=False,
        title="Keep the page",
        description="Keep a part of an SVG in its place on the page, so that layers line up.",
    )
    color: str = Field(
        default="black",
        title="Colour",
        description="For the parts of an SVG drawing that leave their colour open (currentColor).",
    )
    icon_size: str | None = Field(
        default=None, description="Show an icon whole at this size, where a photo fills the box."
    )
    icon_center: Pair = Field(
        default=("50%", "50%"), title="Icon centre", description="Where in the box an icon goes."
    )
    icon_color: str | None = Field(
        default=None, title="Icon colour", description="For an icon that is black, grey or white."
    )
    symbol_only: bool = Field(
        default=False,
        description="Leave out a picture that cannot take the colour, as for a symbol's shadow.",
    )
    bleed: str | None = Field(
        default=None,
        description="For a picture of a whole card: how much of its edge is to be cut off.",
    )

    def pictures(self) -> tuple[PictureSource, ...]:
        others = (PictureSource(each, "{" in each) for each in as_tuple(self.fallback))
        return PictureSource(self.src, self.optional or bool(self.fallback)), *others

    def shown_by(self, reader: SettingReader) -> "ImageElement":
        """Return the settings for one card, with its picture as `src`, and placed to suit that."""
        spec = self
        if self.fallback:
            source = first_picture(self.src, as_tuple(self.fallback), reader)
            spec = self.model_copy(update={"src": source, "fallback": ()})
        if not self.icon_size:
            return spec
        if not _shows_icon(spec, reader):
            return spec.model_copy(update={"icon_size": None})
        whole = {"fit": "contain", "focus": ("50%", "50%")}
        tinted = {"tint": self.icon_color, "keep_colors": True} if self.icon_color else {}
        return spec.model_copy(update=whole | tinted)

    def place(
        self, node: ElementNode, box: Box, reader: SettingReader, layout: ChildLayout
    ) -> PlacedBox:
        placed = self.shown_by(reader)._place(node, box, reader)
        if not self.fallback:
            return placed
        notes = missing_picture_notes(self.src, as_tuple(self.fallback), reader)
        missing = (located(each, node.origin_of("fallback")) for each in notes)
        return placed._replace(diagnostics=(*placed.diagnostics, *missing))

    def _place(self, node: ElementNode, box: Box, reader: SettingReader) -> PlacedBox:
        if is_left_out(self, reader):
            return PlacedBox(box)
        origin = node.origin_of("src")
        if not reader.with_values(self.src):
            symbol = sorted(template_columns(self.src)) if self.is_symbol() else []
            error = InputError("picture-not-named", setting=self.src, symbol=symbol)
            return PlacedBox(box, diagnostics=(error.as_diagnostic(origin, "warning"),))
        picture = picture_of(self, reader)
        if min(box.size) <= 0:
            raise InputError("picture-box-empty").about(node.box_origin)
        if self.symbol_only and not picture.tinted:
            return PlacedBox(box)
        if self.fit == "card" and "pan" in self.model_fields_set:
            raise InputError("picture-card-panned").about(node.origin_of("fit"))
        is_whole = is_whole_card(self, reader)
        place_picture = _place_as_card if is_whole else _place_in_box
        inner = box if is_whole else picture_box(self, box, reader)
        with locate_errors(self.src):  # Damage to a file may show only as it is decoded.
            placed = place_picture(node, self, picture, inner, reader)
        return placed._replace(
            box=box if self.icon_size else placed.box,
            diagnostics=tuple(located(each, origin) for each in placed.diagnostics),
        )

    def stack_item(
        self, node: ElementNode, stack: str | None, reader: SettingReader, children: MeasureChildren
    ) -> StackItem | None:
        if not reader.or_default(self.shown_by(reader).src, "") or is_left_out(self, reader):
            return None
        if self.fit == "card":
            return super().stack_item(node, stack, reader, children)
        return StackItem(
            node, reader, _least_size if self.grow else partial(self._size, stack, reader)
        )

    def _size(
        self, stack: str | None, reader: SettingReader, room: AvailableSpace
    ) -> IntrinsicSize:
        """Scale the picture to the room's height or width, as its box or else its stack says."""
        sides = box_sides(self.box) if isinstance(self.box, CentredBox | tuple) else (AUTO, AUTO)
        by_height = stack == "across" if sides == (AUTO, AUTO) else sides[0] == AUTO
        with suppress(InputError):
            picture = picture_of(self, reader)
            scale = room.height / picture.height if by_height else room.width / picture.width
            return IntrinsicSize(picture.width * scale, picture.height * scale)
        return IntrinsicSize(0, 0)

    def spans_column(self, is_aligned: bool) -> bool:
        return self.grow

    def check_slot(self, node: ElementNode, slot: Box, stack: Box) -> Iterator[Diagnostic]:
        is_sliver = slot.width < _SLIVER * stack.width or slot.height < _SLIVER * stack.height
        if self.grow and self.box is None and is_sliver:
            yield Diagnostic.warning("stack-squeezes-picture", node.origin_of("grow"))

    def is_symbol(self) -> bool:
        """Tell whether the layout paints the picture. A dropped file never replaces such a one."""
        return bool(self.tint or "color" in self.model_fields_set) and not self.covers_card()

    def crops(self) -> bool:
        """Tell whether the picture is cropped to fill its box, when it is placed in one."""
        return self.fit in ("cover", "card")

    def covers_card(self) -> bool:
        return self.fit == "card" or super().covers_card()


def _least_size(room: AvailableSpace) -> IntrinsicSize:
    """Return a speck of room, since a picture cannot be drawn in none at all."""
    return IntrinsicSize(10 * SLACK, 10 * SLACK)


def is_left_out(spec: ImageElement, reader: SettingReader) -> bool:
    """Tell whether the picture is optional, and this card has none."""
    if not spec.optional:
        return False
    return names_nothing(first_picture(spec.src, as_tuple(spec.fallback), reader), reader)


def _shows_icon(spec: ImageElement, reader: SettingReader) -> bool:
    with suppress(InputError):  # A picture that cannot be opened is reported as it is placed.
        return spec.fit != "card" and reader.resources.pictures.is_icon(_source(spec.src, reader))
    return False


def is_whole_card(spec: ImageElement, reader: SettingReader) -> bool:
    """Tell whether a picture is placed as a finished card. With a zoom, it is cropped instead."""
    is_zoomed = "zoom" in spec.model_fields_set and reader.or_default(spec.zoom, "")
    return spec.fit == "card" and not is_zoomed


def picture_box(spec: ImageElement, box: Box, reader: SettingReader) -> Box:
    """Return the box in which a picture is panned and zoomed, given that of its element."""
    if size := spec.shown_by(reader).icon_size:
        side = reader.nonnegative_length(size, box.shorter_side)
        return Box.centred(reader.point(spec.icon_center, box), side, side)
    return reader.box("bleed") if spec.fit == "card" else box


def picture_of(spec: ImageElement, reader: SettingReader) -> Picture:
    spec = spec.shown_by(reader)
    pictures, tinted = reader.resources.pictures, bool(_tint(spec, reader))
    with locate_errors(spec.src):
        return pictures.get(source_of(spec, reader), tinted, spec.keep_colors, spec.keep_frame)


def source_of(spec: ImageElement, reader: SettingReader) -> str:
    """Name the element's picture."""
    return _source(spec.shown_by(reader).src, reader)


def _source(template: str, reader: SettingReader) -> str:
    """Fill in a source. A cell of 7 that shows as 007 may mean 7.png or 007.png."""
    source = reader.with_values(template)
    return source if reader.resources.pictures.has(source) else reader.with_shown_values(template)


def picture_area(spec: ImageElement, picture: Picture, box: Box, reader: SettingReader) -> Box:
    """Return where the picture lies: centred on its focus if it overflows, else aligned by it."""
    spec = spec.shown_by(reader)
    fitted = box if spec.fit == "stretch" else picture.fitted(box, cover=spec.crops())
    zoom = zoom_of(spec, reader)
    width, height = zoom * fitted.width, zoom * fitted.height
    across, down = (reader.number(reader.or_default(share, "0.5"), 0, 1) for share in spec.focus)
    x, y = reader.point([reader.or_default(offset, "0") for offset in spec.pan], box)
    x, y = x + _offset(box.width, width, across), y + _offset(box.height, height, down)
    return Box(x, y, width, height)


def zoom_of(spec: ImageElement, reader: SettingReader) -> float:
    return reader.number(reader.or_default(spec.zoom, "1"), limits.LEAST_ZOOM, limits.MOST_ZOOM)


def printed_dpi(picture: Picture, area: Box, reader: SettingReader) -> float:
    density = min(picture.width / area.width, picture.height / area.height)
    return density * INCH / reader.surface.scale


def _place_in_box(
    node: ElementNode, spec: ImageElement, picture: Picture, box: Box, reader: SettingReader
) -> PlacedBox:
    area = picture_area(spec, picture, box, reader)
    op = picture.draw_part(area, box, _density(reader), _picture_color(spec, reader))
    if spec.crops() or not box.grown(_OVERHANG).holds(area):
        op = Group((op,), clip=rectangle(box))
    diagnostics = _picture_warnings(picture, area, reader)
    if spec.crops() and not area.grown(_OVERHANG).holds(box):
        diagnostics += (
            Diagnostic.warning("picture-leaves-box-bare", node.origin_of("pan", "zoom")),
        )
    ink = InkBounds(area.within(box).corners, False, node.box_origin)
    return PlacedBox(box, (op,), ink=ink, diagnostics=diagnostics)


def _offset(room: float, size: float, focus: float) -> float:
    if size <= room:
        return (room - size) * focus
    return min(0, max(room - size, room / 2 - size * focus))


def _tint(spec: ImageElement, reader: SettingReader) -> str:
    """Return the element's tint, which is blank on a card whose cell for it is."""
    return reader.or_default(spec.tint or "", "")


def _picture_color(spec: ImageElement, reader: SettingReader) -> Color:
    """Return the colour for a picture: the element's own comes before that in [art]."""
    if tint := _tint(spec, reader):
        return reader.color(tint)
    has_color = "color" in spec.model_fields_set
    own = None if has_color else reader.resources.tint_color(reader.with_values(spec.src))
    return own or reader.color(spec.color)


def _density(reader: SettingReader) -> float:
    return reader.resources.pictures.density * reader.surface.scale


def _picture_warnings(picture: Picture, area: Box, reader: SettingReader) -> tuple[Diagnostic, ...]:
    inches, dpi = reader.surface.scale / INCH, printed_dpi(picture, area, reader)
    if not picture.raster or round(dpi) >= LOWEST_DPI:
        return picture.warnings
    width, height = (round(side * inches * _FULL_DPI) for side in area.size)
    warning = Diagnostic.warning(
        "picture-low-resolution",
        name=picture.name,
        dpi=round(dpi),
        lowest=LOWEST_DPI,
        width=width,
        height=height,
    )
    return *picture.warnings, warning


def _place_as_card(
    node: ElementNode, spec: ImageElement, picture: Picture, box: Box, reader: SettingReader
) -> PlacedBox:
    """Place a picture with fit = "card", out to the bleed.

    One that lies the other way from the card is turned, unless the layout turns it.
    """
    trim = reader.surface.card.trim
    is_upright = reader.is_sideways or picture_bleed.is_upright(picture, trim)
    if node.replaces_side and not _has_card_shape(picture, is_upright, reader.surface):
        return _place_cropped(node, spec, picture, reader)
    if is_upright:
        return _place_with_bleed(node, spec, picture, reader.box("trim"), reader)
    sideways = _place_with_bleed(
        node, spec, picture, Box.centred(trim.centre, trim.height, trim.width), reader
    )
    # A back turns the other way, so that its top lies behind the front's.
    turned = combine(box, [sideways.moved(rotation(-90 if reader.back else 90, trim.centre))])
    error = InputError("picture-turned", name=picture.name).grouped_by("picture-turned")
    note = error.as_diagnostic(severity="note")
    return turned._replace(diagnostics=(*turned.diagnostics, note))


def _has_card_shape(picture: Picture, is_upright: bool, surface: CardGeometry) -> bool:
    sides = [side * surface.scale for side in surface.card.trim.size]
    real = surface.card.resized(*(sides if is_upright else sides[::-1]))
    area = picture_bleed.area_for(picture, real)
    if is_upright or area == real.trim:
        return picture_bleed.proportion_error(picture, area) <= picture_bleed.SAME_SHAPE
    is_guess = not picture_bleed.stated_size(picture) and -area.x > max(picture_bleed.USUAL_BLEEDS)
    return not is_guess and picture_bleed.proportion_error(picture, area) <= _EXACT_SHAPE


def _place_cropped(
    node: ElementNode, spec: ImageElement, picture: Picture, reader: SettingReader
) -> PlacedBox:
    trim, bleed = reader.box("trim"), reader.box("bleed")
    area = picture.fitted(bleed, cover=True)
    op = picture.draw(area, _density(reader), _picture_color(spec, reader))
    across = round(100 * (1 - trim.width / area.width))
    down = round(100 * (1 - trim.height / area.height))
    width, height = (side * reader.surface.scale for side in trim.size)
    error = InputError(
        "picture-cropped", name=picture.name, across=across, down=down, width=width, height=height
    )
    note = error.grouped_by((error.code, reader.back, across, down)).as_diagnostic(severity="note")
    return PlacedBox(
        bleed,
        (Group((op,), clip=rectangle(bleed)),),
        ink=InkBounds(bleed.corners, False, node.origin),
        diagnostics=(*_picture_warnings(picture, area, reader), note),
    )


def _place_with_bleed(
    node: ElementNode, spec: ImageElement, picture: Picture, trim: Box, reader: SettingReader
) -> PlacedBox:
    surface, color = reader.surface, _picture_color(spec, reader)
    real = surface.card.resized(trim.width * surface.scale, trim.height * surface.scale)
    stated = spec.bleed or ""
    if reader.with_values(stated):
        own = real.trim.grown(reader.nonnegative_length(stated, 0))
    else:
        own = picture_bleed.area_for(picture, real)
    meant_for = Box.around(map(box_to_box(real.trim, trim).apply, own.corners))
    bleed = surface.with_bleed(trim)
    same_shape = picture_bleed.proportion_error(picture, meant_for) <= picture_bleed.SAME_SHAPE
    area = meant_for if same_shape else picture.fitted(trim)
    if area.grown(1e-6).holds(bleed):
        op = picture.draw(area, _density(reader), color)
    else:
        extension = picture_bleed.BleedExtension(area, bleed, real.shape, picture.lossy)
        op = picture.with_effect(area, _density(reader), color, extension)
    diagnostics = _picture_warnings(picture, area, reader)
    if not same_shape:
        warning = Diagnostic.warning(
            "picture-extended", name=picture.name, width=real.width, height=real.height
        )
        diagnostics += (warning,)
    return PlacedBox(
        bleed,
        (op,),
        ink=InkBounds(bleed.corners, False, node.origin_of("fit")),
        diagnostics=diagnostics,
    )
