"""Pictures of every kind with a secret in each place that can hold one, and a search for it."""

import base64
import contextlib
import io
import re
import struct
import zipfile
import zlib

import pypdf
from measure import halves, saved
from PIL import Image, ImageCms, PngImagePlugin, TiffImagePlugin
from pypdf.generic import (
    ArrayObject,
    DecodedStreamObject,
    DictionaryObject,
    NameObject,
    NumberObject,
    TextStringObject,
)

SECRET = b"WhereILive"
XMP = b'<x:xmpmeta xmlns:x="adobe:ns:meta/">' + SECRET + b"</x:xmpmeta>"
SRGB = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()


def photo(size=(400, 300)):
    """Red on the left and blue on the right, with as many colours as a photograph has."""
    noise = [Image.effect_noise((200, 150), 60).resize(size) for _ in "RGB"]
    return Image.blend(halves(size), Image.merge("RGB", noise), 0.12)


def exif(orientation=1):
    tags = Image.Exif()
    tags[0x0112], tags[0x010F] = orientation, SECRET.decode()
    tags[0x011A], tags[0x011B], tags[0x0128] = 300, 300, 2
    tags.get_ifd(0x8825)[0x001C] = SECRET
    tags.get_ifd(0x8769)[0x927C] = SECRET
    return tags.tobytes()


def segment(marker, body):
    return struct.pack(">BBH", 0xFF, marker, len(body) + 2) + body


def jpeg(image, orientation=1, **options):
    plain = saved(image, "JPEG", exif=exif(orientation), xmp=XMP, comment=SECRET, **options)
    thumbnail = saved(halves((8, 8)), "JPEG", comment=SECRET)
    notes = b"".join(segment(marker, SECRET) for marker in (*range(0xE0, 0xF0), 0xFE))
    labelled = [
        (0xE0, b"JFIF\0\1\1\1\1\x2c\1\x2c\4\1" + SECRET + b"..")
        if image.mode == "RGB"
        else (0xFE, b""),
        (0xE0, b"JFXX\0\x10" + thumbnail),
        (0xE1, b"http://ns.adobe.com/xmp/extension/\0" + SECRET),
        (0xE2, b"MPF\0" + SECRET),
        (0xEB, b"JP\0\1\0\0\0\1jumbc2pa" + SECRET),
        (0xED, b"Photoshop 3.0\0008BIM\4\4\0\0\0\0\0\x0a" + SECRET),
    ]
    start, last_scan = plain.index(b"\xff\xe1"), plain.rindex(b"\xff\xda")
    parts = [b"\xff\xd8", *(segment(*each) for each in labelled), notes, SECRET]
    parts += [plain[start:last_scan], notes, plain[last_scan:-2], segment(0xFE, SECRET), plain[-2:]]
    return b"".join(parts) + thumbnail + b"\0\0\0\x18ftypmp42" + SECRET


def chunk(kind, body):
    return len(body).to_bytes(4) + kind + body + zlib.crc32(kind + body).to_bytes(4)


def png(image, orientation=1, inside_pixels=b"", **options):
    texts = PngImagePlugin.PngInfo()
    texts.add_text("Comment", SECRET.decode())
    texts.add_text("Author", SECRET.decode(), zip=True)
    texts.add_itxt("XML:com.adobe.xmp", XMP.decode(), zip=True)
    plain = saved(image, pnginfo=texts, exif=exif(orientation), icc_profile=SRGB, **options)
    named = re.search(rb"(?s)(....)iCCPICC Profile", plain)
    end = named.start() + 8 + int.from_bytes(named[1])
    profile = chunk(b"iCCP", SECRET + plain[named.end() : end])
    late = [chunk(b"IDAT", inside_pixels)] if inside_pixels else []
    late += [chunk(kind, b"a\0" + SECRET) for kind in (b"tEXt", b"tIME", b"prVt", b"caBX")]
    return b"".join(
        (plain[: named.start()], profile, plain[end + 4 : -12], *late, plain[-12:], SECRET)
    )


def webp(image, orientation=1, **options):
    plain = saved(image, "WEBP", exif=exif(orientation), xmp=XMP, **options)
    content = plain[8:] + b"PSAI" + struct.pack("<I", len(SECRET)) + SECRET
    return b"RIFF" + struct.pack("<I", len(content)) + content + SECRET


def gif(image):
    plain = saved(image, "GIF", comment=SECRET)
    blocks = bytes([len(SECRET)]) + SECRET + b"\0"
    notes = b"!\xff\x0bXMP DataXMP" + blocks + b"!\x01\x0c" + bytes(12) + blocks
    return plain[:-1] + notes + b";" + SECRET


def bmp(image):
    plain = saved(image, "BMP")
    (start,) = struct.unpack_from("<I", plain, 10)
    moved = struct.pack("<I", start + len(SECRET))
    return plain[:10] + moved + plain[14:start] + SECRET + plain[start:] + SECRET


def tiff(image, orientation=1, **options):
    tags = TiffImagePlugin.ImageFileDirectory_v2()
    tags[274] = orientation
    for text_tag in (269, 270, 271, 272, 305, 315, 316, 33432, 65000):
        tags[text_tag] = SECRET.decode()
    tags[700] = XMP
    if not options.get("compression"):
        tags[34853], tags[34377] = {0x001C: SECRET}, SECRET
    return saved(image, "TIFF", tiffinfo=tags, **options) + SECRET


def avif(image, orientation=1, thumbnail=False):
    plain = saved(image, "AVIF", exif=exif(orientation), xmp=XMP, speed=10)
    if thumbnail:  # The EXIF item is relabelled as a small image of the primary one.
        plain = plain.replace(b"ExifExif", b"av01Tiny").replace(b"cdsc", b"thmb", 1)
    return plain + b"".join(
        struct.pack(">I4s", 24, kind) + SECRET.ljust(16) for kind in (b"free", b"uuid")
    )


def pdf_object(value):
    if isinstance(value, dict) and not isinstance(value, DictionaryObject):
        return DictionaryObject({NameObject(f"/{k}"): pdf_object(v) for k, v in value.items()})
    if type(value) is list:
        return ArrayObject(map(pdf_object, value))
    if type(value) is str:
        return NameObject(value) if value[0] == "/" else TextStringObject(value)
    return NumberObject(value) if type(value) is int else value


def pdf_stream(writer, data, **keys):
    stream = DecodedStreamObject()
    stream.set_data(data)
    stream.update(pdf_object(keys))
    return writer._add_object(stream)


def pdf(image):
    """One page that is filled by a JPEG."""
    writer, secret = pypdf.PdfWriter(), SECRET.decode()
    notes = {
        "Metadata": pdf_stream(writer, XMP, Type="/Metadata", Subtype="/XML"),
        "PieceInfo": {"Illustrator": {"Private": pdf_stream(writer, SECRET)}},
    }
    picture = pdf_stream(
        writer,
        base64.a85encode(jpeg(image)) + b"~>",
        Subtype="/Image",
        Width=image.width,
        Height=image.height,
        ColorSpace="/DeviceRGB",
        BitsPerComponent=8,
        Filter=["/ASCII85Decode", "/DCTDecode"],
        OPI={"F": secret},
        **notes,
    )
    sticky = {"Subtype": "/Text", "Rect": [10, 10, 30, 30], "F": 4, "Contents": secret}
    page = {
        "Contents": pdf_stream(writer, b"120 0 0 90 0 0 cm /Photo Do"),
        "Resources": {
            "XObject": {"Photo": picture},
            "Properties": {"Placed": {"Path": secret, **notes}},
        },
        "Thumb": pdf_stream(writer, SECRET),
        "Annots": [sticky],
        "Private": secret,
    }
    writer.add_blank_page(120, 90).update(pdf_object(page | notes))
    writer.root_object.update(pdf_object(notes))
    writer.add_metadata({"/Author": secret})
    writer.add_attachment("notes.txt", SECRET)
    writer.add_outline_item(title=secret, page_number=0)
    pdf_stream(writer, SECRET)
    writer.write(file := io.BytesIO())
    return file.getvalue() + b"%" + SECRET


def every_kind():
    """By file name. Upright, each is red on the left and blue on the right."""
    small, large = photo(), photo((1200, 900))
    sideways, clear = small.rotate(90, expand=True), small.convert("RGBA")
    clear.putpixel((0, 0), (0, 0, 0, 0))
    return {
        "plain.jpg": jpeg(small, icc_profile=SRGB),
        "progressive.jfif": jpeg(small, progressive=True, restart_marker_rows=2),
        "turned.jpg": jpeg(sideways, 6),
        "inks.jpg": jpeg(small.convert("CMYK")),
        "large.jpg": jpeg(large),
        "rgb.png": png(small),
        "padded.png": png(small, inside_pixels=SECRET),
        "sideways.png": png(sideways, 6),
        "clear.png": png(clear),
        "fine.png": png(large),
        "lossy.webp": webp(sideways, 6),
        "exact.webp": webp(clear, lossless=True),
        "frame.gif": gif(small),
        "direct.bmp": bmp(small),
        "indexed.bmp": bmp(small.quantize(16)),
        "strips.tif": tiff(sideways, 6),
        "packed.tif": tiff(clear, compression="tiff_lzw"),
        "photo.tif": tiff(small, compression="jpeg"),
        "big.tif": tiff(small, big_tiff=True),
        "rotated.avif": avif(sideways, 6),
        "alpha.avif": avif(clear, thumbnail=True),
        "page.pdf": pdf(small),
    }


def layers_of(data, depth=0):
    """The bytes of a file, and all that is zipped, deflated or written as text within them."""
    yield data
    inner = []
    if data.startswith(b"PK\3\4"):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            inner += map(archive.read, archive.namelist())
    for start in re.finditer(rb"(?:stream\r?\n|\0)(?=x[\x01\x5e\x9c\xda])", data):
        with contextlib.suppress(zlib.error):
            inner.append(zlib.decompressobj().decompress(memoryview(data)[start.end() :]))
    inner += map(base64.b64decode, re.findall(rb"base64,([\w+/=]+)", data))
    inner += map(base64.a85decode, re.findall(rb"stream\r?\n([!-uz\s]+)~>", data))
    for part in inner if depth < 3 else ():
        yield from layers_of(part, depth + 1)


def leaks(data):
    forms = SECRET, SECRET.hex().encode(), SECRET.decode().encode("utf-16-be")
    return any(form in layer for layer in layers_of(data) for form in forms)
