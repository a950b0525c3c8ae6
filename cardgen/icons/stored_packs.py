"""An added pack in the user's settings: one ZIP, of a list of its icons and their cleaned SVGs."""

import io
import json
import zlib
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo

from cardgen.core.diagnostics import InputError
from cardgen.host.interface import Host, HostPath
from cardgen.icons.model import Icon, Pack

_FORMAT = 1
_FOLDER, _ENDING = "icon-packs", ".zip"
_LIST = "pack.json"
_DAMAGE = (OSError, EOFError, ValueError, KeyError, TypeError, RuntimeError, BadZipFile, zlib.error)


def pack_file(host: Host, name: str) -> HostPath:
    return host.settings_folder / _FOLDER / f"{name}{_ENDING}"


def pack_files(host: Host) -> list[HostPath]:
    files = (host.settings_folder / _FOLDER).children()
    return [file for file in files if file.suffix == _ENDING and not file.name.startswith(".")]


def as_stored(pack: Pack) -> bytes:
    listed = {
        "format": _FORMAT,
        "title": pack.title,
        "author": pack.author,
        "licence": pack.licence,
        "credit": pack.given_credit,
        "icons": [
            {"key": icon.key, "name": icon.name, "author": icon.author, "aliases": icon.aliases}
            for icon in pack.icons
        ],
    }
    with ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr(ZipInfo(_LIST), json.dumps(listed), ZIP_DEFLATED)
        for icon in pack.icons:
            archive.writestr(ZipInfo(f"{icon.key}.svg"), pack.read_svg(icon), ZIP_DEFLATED, 1)
    return packed.getvalue()


def read_stored(file: HostPath) -> Pack:
    """Read the list. An SVG is unpacked only when it is asked for."""
    name = file.stem

    def read_svg(icon: Icon) -> bytes:
        try:
            return archive.read(f"{icon.key}.svg")
        except _DAMAGE:
            raise InputError("icon-pack-damaged", name=name) from None

    try:
        archive = ZipFile(io.BytesIO(file.read_bytes()))
        listed = json.loads(archive.read(_LIST))
        if listed["format"] > _FORMAT:
            raise InputError("icon-pack-too-new", name=name)
        icons = tuple(
            Icon(name, each["key"], each["name"], each["author"], tuple(each["aliases"]))
            for each in listed["icons"]
        )
        credit = listed["author"], listed["licence"], listed["credit"]
        return Pack(name, listed["title"], icons, read_svg, *credit)
    except _DAMAGE:
        raise InputError("icon-pack-damaged", name=name) from None
