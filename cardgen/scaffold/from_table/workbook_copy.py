"""Strip the metadata of the pictures inside a workbook that is being copied."""

import io
import zlib
from zipfile import BadZipFile, ZipFile, is_zipfile

from cardgen.core import limits
from cardgen.core.diagnostics import worded_error
from cardgen.core.file_kinds import PICTURE_ENDINGS
from cardgen.pictures.svg.metadata import picture_without_metadata


def with_pictures_stripped(workbook: bytes, name: str) -> bytes:
    """Copy an XLSX or ODS file. One with no metadata in its pictures keeps its bytes."""
    if not is_zipfile(io.BytesIO(workbook)):
        return workbook
    try:
        with ZipFile(io.BytesIO(workbook)) as source:
            if sum(part.file_size for part in source.infolist()) > limits.PICTURE_BYTES:
                raise worded_error(
                    f"{name} unpacks to more than the limit", "Take its pictures out."
                )
            parts = {part: source.read(part) for part in source.infolist()}
    except (BadZipFile, zlib.error, NotImplementedError, RuntimeError):
        raise worded_error(f"{name} is damaged", "Save it again from your spreadsheet.") from None
    stripped = {
        part: picture_without_metadata(data, f"{part.filename} in {name}")
        for part, data in parts.items()
        if data and part.filename.lower().endswith(PICTURE_ENDINGS)
    }
    if all(data == parts[part] for part, data in stripped.items()):
        return workbook
    with ZipFile(copy := io.BytesIO(), "w") as target:
        for part, data in (parts | stripped).items():
            target.writestr(part, data)
    return copy.getvalue()
