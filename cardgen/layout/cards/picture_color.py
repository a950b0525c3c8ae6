"""The colour that an image element gives its picture."""

from cardgen.colors import Color
from cardgen.game.schema.elements import ImageSpec
from cardgen.layout.cards.setting_reader import SettingReader


def tint_of(spec: ImageSpec, reader: SettingReader) -> str:
    """Blank on a card whose cell for it is."""
    return reader.or_else(spec.tint or "", "")


def picture_color(spec: ImageSpec, reader: SettingReader) -> Color:
    """The element's own comes before that in [art]."""
    if tint := tint_of(spec, reader):
        return reader.color(tint)
    asked = "color" in spec.given
    own = None if asked else reader.materials.own_color(reader.with_values(spec.src))
    return own or reader.color(spec.color)
