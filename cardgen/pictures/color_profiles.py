"""Find the colour profile of a raster picture, however its file states it, and convert to sRGB."""

import io
import re
import struct
from collections.abc import Sequence
from functools import lru_cache
from itertools import product

from PIL import Image as Pillow
from PIL import ImageChops
from PIL.ExifTags import IFD, Base, Interop
from PIL.ImageFile import ImageFile

from cardgen.pictures.raster_files import bmp_profile, exif_of, gif_profile, png_chunks

# The red, green and blue of each space in XYZ, adapted to the white of print, D50.
_ADOBE_RGB = (0.60974, 0.31111, 0.01947), (0.20528, 0.62567, 0.06087), (0.14919, 0.06322, 0.74457)
_P3 = (0.51512, 0.24120, -0.00105), (0.29198, 0.69225, 0.04189), (0.15710, 0.06657, 0.78407)
_BT_2020 = (0.67348, 0.27904, -0.00193), (0.16566, 0.67534, 0.02998), (0.12505, 0.04561, 0.79684)
_D50 = (0.96420, 1.0, 0.82491)
# The parameters of an ICC curve, from a sample to its light.
_ADOBE_CURVE, _SRGB_CURVE = (563 / 256,), (2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045)
# AVIF and PNG may state colours by the numbers of ITU-T H.273.
_PRIMARIES, _HDR_CURVES = {9: ("BT.2020", _BT_2020), 12: ("Display P3", _P3)}, (16, 18)
_AVIF_H273_CODES = re.compile(rb"colrnclx\0(.)\0(.)", re.DOTALL)
# Profiles that differ by no more than this, out of 255, show the same colours.
_TOLERANCE = 2


def profile_of(image: ImageFile, data: bytes) -> bytes:
    """Return the file's own profile, or one made for the space that it names, or nothing."""
    read = {"BMP": bmp_profile, "GIF": gif_profile}.get(image.format or "")
    embedded = read(data) if read else image.info.get("icc_profile")
    if embedded and isinstance(embedded, bytes):
        return embedded
    if image.mode not in ("RGB", "RGBA", "P"):
        return b""
    if named := _PRIMARIES.get(_h273_codes(image, data)[0]):
        return _matrix_profile(*named, _SRGB_CURVE)
    is_adobe = image.format in ("JPEG", "MPO") and _is_adobe_rgb(exif_of(image, data))
    return _matrix_profile("Adobe RGB", _ADOBE_RGB, _ADOBE_CURVE) if is_adobe else b""


def is_hdr(image: ImageFile, data: bytes) -> bool:
    """Tell whether it is made for a bright screen, with no profile to fit it to any other."""
    return _h273_codes(image, data)[1] in _HDR_CURVES and not image.info.get("icc_profile")


@lru_cache(maxsize=16)  # This takes 5 ms, and a camera gives every photo the same profile.
def is_srgb(profile: bytes) -> bool:
    """Tell whether a profile leaves colours as they are. Its name is no guide."""
    if not profile:
        return True
    colors = bytes(level for color in product((0, 64, 128, 192, 255), repeat=3) for level in color)
    sample = Pillow.frombytes("RGB", (len(colors) // 3, 1), colors)
    result = convert_to_srgb(sample, profile)
    return result is not None and max(ImageChops.difference(sample, result).tobytes()) <= _TOLERANCE


def convert_to_srgb(image: Pillow.Image, profile: bytes) -> Pillow.Image | None:
    """Convert to sRGB, unless the profile is damaged or is for another kind of picture."""
    from PIL import ImageCms

    try:
        source, target = io.BytesIO(profile), ImageCms.createProfile("sRGB")
        return ImageCms.profileToProfile(image, source, target, outputMode="RGB")
    except ImageCms.PyCMSError:
        return None


def _h273_codes(image: ImageFile, data: bytes) -> tuple[int, int]:
    """Read the numbers of the primaries and the curve, which Pillow passes over."""
    if image.format == "AVIF" and (found := _AVIF_H273_CODES.search(data)):
        return found[1][0], found[2][0]
    for kind, body in png_chunks(data) if image.format == "PNG" else ():
        if kind == b"cICP":
            return body[0], body[1]
        if kind == b"IDAT":
            break
    return 0, 0


def _is_adobe_rgb(exif: Pillow.Exif) -> bool:
    """Tell whether the EXIF names Adobe RGB, for which a camera embeds no profile."""
    photo = exif.get_ifd(IFD.Exif)
    if photo.get(Base.ColorSpace) == 2:
        return True
    return IFD.Interop in photo and exif.get_ifd(IFD.Interop).get(Interop.InteropIndex) == "R03"


def _matrix_profile(
    name: str, primaries: Sequence[Sequence[float]], curve: Sequence[float]
) -> bytes:
    """Write a minimal ICC display profile: a header, a table of tags, and their values."""
    label = name.encode("utf-16-be")
    tags = {b"desc": struct.pack(">4s4xII4sII", b"mluc", 1, 12, b"enUS", len(label), 28) + label}
    for tag, color in zip((b"wtpt", b"rXYZ", b"gXYZ", b"bXYZ"), (_D50, *primaries), strict=True):
        tags[tag] = b"XYZ \0\0\0\0" + _fixed_point(color)
    packed_curve = struct.pack(">4s4xH2x", b"para", 3 if curve[1:] else 0) + _fixed_point(curve)
    tags |= dict.fromkeys((b"rTRC", b"gTRC", b"bTRC"), packed_curve)
    start, table, values = 132 + 12 * len(tags), len(tags).to_bytes(4), b""
    for tag, value in tags.items():
        table += struct.pack(">4sII", tag, start + len(values), len(value))
        values += value + bytes(-len(value) % 4)
    header = struct.pack(">I4xB3x12s12x4s28x", start + len(values), 4, b"mntrRGB XYZ ", b"acsp")
    return (header + _fixed_point(_D50)).ljust(128, b"\0") + table + values


def _fixed_point(numbers: Sequence[float]) -> bytes:
    return b"".join(round(number * 0x10000).to_bytes(4, signed=True) for number in numbers)
