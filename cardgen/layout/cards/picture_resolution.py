"""How fine a picture is drawn on a card, and the warning if it is too coarse."""

from cardgen.geometry import Box
from cardgen.layout.cards.setting_reader import SettingReader
from cardgen.pictures.picture import Picture
from cardgen.problems import Problem
from cardgen.units import INCH

LOWEST_DPI = 200


def density_in(reader: SettingReader) -> float:
    return reader.materials.pictures.density * reader.surface.scale


def printed_dpi(picture: Picture, area: Box, reader: SettingReader) -> float:
    density = min(picture.width / area.width, picture.height / area.height)
    return density * INCH / reader.surface.scale


def picture_warnings(picture: Picture, area: Box, reader: SettingReader) -> tuple[Problem, ...]:
    inches, dpi = reader.surface.scale / INCH, printed_dpi(picture, area, reader)
    if not picture.raster or round(dpi) >= LOWEST_DPI:
        return picture.warnings
    cause = f"{picture.name} prints at {dpi:.0f} dpi, under {LOWEST_DPI}, and will look blurred"
    wanted = " × ".join(f"{side * inches * 300:.0f}" for side in area.size)
    return (*picture.warnings, Problem("warning", cause, f"Use a picture of {wanted} pixels."))
