"""Pictures made of pixels: upright, in sRGB, and no finer than print can use."""

from collections.abc import Callable, Hashable, Iterator
from typing import Self, cast

from PIL import ExifTags, ImageMode, ImageOps
from PIL import Image as Pillow
from PIL.ImageFile import ImageFile

from cardgen.core.bitmaps import as_file, encode
from cardgen.core.colors import Color
from cardgen.core.diagnostics import Diagnostic, InputError
from cardgen.core.geometry import Box, Matrix, PixelSize
from cardgen.core.messages import Message
from cardgen.core.scene import Bitmap, Group, Image, Op
from cardgen.host.confined_files import ConfinedFile
from cardgen.pictures.cached_pictures import CachedPicture
from cardgen.pictures.color_profiles import convert_to_srgb, is_hdr, is_srgb, profile_of
from cardgen.pictures.picture import PixelEffect, most_recent
from cardgen.pictures.raster_files import PNG_BIT_DEPTH, exif_of, open_raster, whole_jpeg, whole_png
from cardgen.pictures.strip_metadata.avif import avif_crop
from cardgen.pictures.strip_metadata.jpeg import stripped_jpeg

# How each EXIF orientation turns or mirrors the stored pixels, about their middle.
_ORIENTATIONS = {
    **{2: (-1, 0, 0, 1), 3: (-1, 0, 0, -1), 4: (1, 0, 0, -1)},
    **{5: (0, 1, 1, 0), 6: (0, 1, -1, 0), 7: (0, -1, -1, 0), 8: (0, -1, 1, 0)},
}
# A picture is left as it is up to this many times the wanted density, or up to this many pixels.
_EXCESS_DENSITY, _FEW_PIXELS = 1.51, 700_000


class RasterPicture(CachedPicture):
    """A picture file of pixels. It keeps its bitmaps, never the file or its full-size pixels."""

    raster = True

    def __init__(self, file: ConfinedFile, data: bytes, stamp: Hashable) -> None:
        super().__init__(file, stamp)
        self.name = file.name
        self._quick_results: dict[str, Image] = {}
        with open_raster(data, file.name) as image:
            orientation = exif_of(image, data).get(ExifTags.Base.Orientation, 1)
            self._orientation, self._sideways = (
                _ORIENTATIONS.get(orientation),
                orientation in (5, 6, 7, 8),
            )
            left, top, right, bottom = _crop(image, data) or (0, 0, *image.size)
            size = right - left, bottom - top
            self.width, self.height = size[::-1] if self._sideways else size
            if image.format == "TIFF":  # Pillow gives a TIFF's size upright already.
                self.width, self.height = image.size
            self.is_slow = self.width * self.height > _FEW_PIXELS
            self.dpi = float(image.info.get("dpi", (0,))[0]) or None
            self.lossy = image.format in ("JPEG", "MPO")
            profile = _profile_to_apply(image, data, file.name)
            self._is_plain = image.mode == "RGB" and not profile
            self.warnings = tuple(_warnings(image, profile, file.name))

    def reusable_copy(self) -> Self | None:
        if reusable := super().reusable_copy():
            reusable._quick_results = most_recent(self._quick_results)
        return reusable

    def draw(self, box: Box, density: float, color: Color) -> Op:
        size = self._size_for(box, density)
        bitmap = self._bitmap(size)
        if not (self._orientation and self._uses_original_jpeg(size)):
            return Image(bitmap, box)
        # Turning the pixels themselves would mean encoding them again.
        stored = Box.centred((0, 0), *(box.size[::-1] if self._sideways else box.size))
        return Group((Image(bitmap, stored),), Matrix(*self._orientation, *box.centre))

    def pixels(self, box: Box, density: float, color: Color) -> Pillow.Image:
        return self._decode(self._read(), self._size_for(box, density))

    def with_effect(self, box: Box, density: float, color: Color, effect: PixelEffect) -> Image:
        size = self._size_for(box, density)
        return self._cached(f"{size} {effect!r}", lambda data: effect(self._decode(data, size)))

    def _cached(self, recipe: str, make: Callable[[bytes], Image], is_quick: bool = False) -> Image:
        """Return what `make` gives for the file's bytes. Only slow work is cached on disk."""
        if self.is_slow and not is_quick:
            return self._slow_result(recipe, self.width * self.height, lambda: make(self._read()))
        if recipe not in self._quick_results:
            self._quick_results[recipe] = make(self._read())
        return self._quick_results[recipe]

    def _decode(self, data: bytes, size: PixelSize) -> Pillow.Image:
        with open_raster(data, self.name) as image:
            image.draft(None, size[::-1] if self._sideways else size)
            pixels = _upright_srgb(image, data, self.name)
            return pixels.resize(size, Pillow.Resampling.LANCZOS, reducing_gap=2)

    def _size_for(self, box: Box, density: float) -> PixelSize:
        scale = max(box.width / self.width, box.height / self.height) * density
        if scale * _EXCESS_DENSITY >= 1 or not self.is_slow:
            scale = 1
        return max(1, round(self.width * scale)), max(1, round(self.height * scale))

    def _uses_original_jpeg(self, size: PixelSize) -> bool:
        """Tell whether the file's own packed pixels serve at this size."""
        return size == (self.width, self.height) and self._is_plain and self.lossy

    def _bitmap(self, size: PixelSize) -> Bitmap:
        is_full_size, is_original = (
            size == (self.width, self.height),
            self._uses_original_jpeg(size),
        )

        def make(data: bytes) -> Image:
            if is_original:
                return Image(whole_jpeg(stripped_jpeg(data), self.name), Box(0, 0, *size))
            is_as_stored = is_full_size and self._is_plain and not self._orientation
            original = whole_png(data, self.name) if is_as_stored else None
            bitmap = original or encode(self._decode(data, size), self.lossy or not is_full_size)
            return Image(bitmap, Box(0, 0, *size))

        return self._cached(str(size), make, is_quick=is_original).bitmap


def as_srgb_file(data: bytes, name: str | Message) -> tuple[str, bytes]:
    """Return a media type and an upright sRGB file with no metadata, which any program can show."""
    with open_raster(data, name) as image:
        lossy = image.format in ("JPEG", "MPO")
        return as_file(encode(_upright_srgb(image, data, name), lossy))


def _upright_srgb(image: ImageFile, data: bytes, name: str | Message) -> Pillow.Image:
    profile = _profile_to_apply(image, data, name)
    _scale_clear_color(image, data)
    cropped = image.crop(edges) if (edges := _crop(image, data)) else image
    ImageOps.exif_transpose(cropped, in_place=True)
    pixels = _to_srgb(cropped, profile)
    # Pillow would write the file's comment and profile into any picture made from this one.
    pixels.info = {}
    return pixels


def _crop(image: ImageFile, data: bytes) -> tuple[int, int, int, int] | None:
    return avif_crop(data, image.size) if image.format == "AVIF" else None


def _profile_to_apply(image: ImageFile, data: bytes, name: str | Message) -> bytes:
    if is_hdr(image, data):
        raise InputError("picture-hdr", name=name)
    profile = profile_of(image, data)
    return b"" if is_srgb(profile) else profile


def _scale_clear_color(image: ImageFile, data: bytes) -> None:
    """Bring a PNG's clear colour to 8 bits, as Pillow does with its pixels alone."""
    if image.format != "PNG":
        return
    clear, bits = image.info.get("transparency"), data[PNG_BIT_DEPTH]
    if isinstance(clear, int) and image.mode == "L" and clear < 2**bits:
        image.info["transparency"] = clear * 255 // (2**bits - 1)
    elif isinstance(clear, tuple) and bits == 16:
        image.info["transparency"] = tuple(part >> 8 for part in clear)


def _warnings(image: Pillow.Image, profile: bytes, name: str) -> Iterator[Diagnostic]:
    if image.format != "MPO" and getattr(image, "is_animated", False):
        yield Diagnostic.warning("picture-several-frames", name=name)
    if profile and convert_to_srgb(Pillow.new(_color_mode(image), (1, 1)), profile) is None:
        yield Diagnostic.warning("picture-profile-unusable", name=name)


def _color_mode(image: Pillow.Image) -> str:
    if image.mode in ("CMYK", "LAB"):
        return image.mode
    return "L" if ImageMode.getmode(image.mode).basemode == "L" and image.mode != "P" else "RGB"


def _to_srgb(image: Pillow.Image, profile: bytes) -> Pillow.Image:
    mode = _color_mode(image)
    if image.mode.startswith(("I", "F")):
        image = _to_eight_bits(image)
    alpha = None
    if image.has_transparency_data:
        image = image.convert("RGBA")
        alpha = image.getchannel("A")
    image = _in_mode(image, mode)
    image = (convert_to_srgb(image, profile) if profile else None) or _in_mode(image, "RGB")
    if alpha:
        image.putalpha(alpha)
    return image


def _in_mode(image: Pillow.Image, mode: str) -> Pillow.Image:
    """Convert a picture, without the copy that Pillow makes of one that is in that mode already."""
    return image if image.mode == mode else image.convert(mode)


def _to_eight_bits(image: Pillow.Image) -> Pillow.Image:
    """Scale deep greys down to 8 bits. Pillow's own conversion clips them to white."""
    clear = image.info.get("transparency")
    deep = (image if image.mode == "F" else image.convert("I")).convert("F")
    peak = 65535 if image.mode.startswith("I;16") else cast(float, deep.getextrema()[1])
    white = next((top for top in (1, 255, 65535) if top >= peak), 2**31)
    grey = deep.point(lambda value: value * (255 / white) + 0.5).convert("L")
    grey.info.pop("transparency", None)
    if isinstance(clear, int):
        grey.putalpha(image.convert("I").point([255 * (v != clear) for v in range(65536)], "L"))
    return grey
