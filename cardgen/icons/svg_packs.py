"""Read a pack of SVG files. Those of game-icons.net lie in a folder for each author."""

import re
from collections import Counter
from functools import partial

from cardgen.core import limits
from cardgen.core.file_names import loose_name
from cardgen.icons.cleaning import too_large
from cardgen.icons.licences import copyright_holder, licence_in
from cardgen.icons.pack_draft import DraftIcon, PackDraft
from cardgen.icons.pack_sources import PackSource, SourceFile, check_icon_count, check_size

_GAME_ICONS = "game-icons.net"
_LICENCE_FILE = re.compile(r"(licen[cs]e|copying)(\.txt|\.md)?", re.IGNORECASE)
_LISTED_AUTHOR = re.compile(r"^- *+([^,\r\n]+?)(?:,| - |\r?$)", re.MULTILINE)
_ENDINGS = re.compile(r"(\.svg)?(\.zip)?$", re.IGNORECASE)


def svg_files(source: PackSource) -> list[SourceFile]:
    return [file for file in source.files if file.path.suffix.lower() == ".svg"]


def read_svg_pack(source: PackSource) -> PackDraft:
    files, terms = svg_files(source), _licence_text(source)
    check_icon_count(source.name, len(files))
    check_size(source.name, sum(file.size for file in files))
    name, licence = _ENDINGS.sub("", source.name), licence_in(terms)
    if _GAME_ICONS in terms or all(_is_under_an_author(file) for file in files):
        authors = {loose_name(author): author for author in _LISTED_AUTHOR.findall(terms)}
        icons = [_authored(file, authors) for file in files]
        name = _GAME_ICONS if name == "icons" else name
        return PackDraft(name, _GAME_ICONS, "", licence, "one", icons)
    uses = Counter(file.path.stem for file in files)
    icons = [_icon(f, f.path.parent.name if uses[f.path.stem] > 1 else "") for f in files]
    return PackDraft(name, name, copyright_holder(terms), licence, "unknown", icons)


def _is_under_an_author(file: SourceFile) -> bool:
    """Look for icons/ffffff/000000/1x1/lorc/anvil.svg, where the colours may be any."""
    return file.path.parent.parent.name == "1x1"


def _authored(file: SourceFile, authors: dict[str, str]) -> DraftIcon:
    folder = file.path.parent.name
    guess = folder.replace("-", " ").title() if _is_under_an_author(file) else ""
    return _icon(file, folder)._replace(author=authors.get(loose_name(folder), guess))


def _icon(file: SourceFile, group: str) -> DraftIcon:
    return DraftIcon(str(file.path), file.path.stem, partial(_read, file), group)


def _read(file: SourceFile) -> bytes:
    if file.size > limits.ICON_BYTES:
        raise too_large(file.path.name)
    return file.read()


def _licence_text(source: PackSource) -> str:
    found = [
        file
        for file in source.files
        if _LICENCE_FILE.fullmatch(file.path.name) and file.size <= limits.ICON_BYTES
    ]
    topmost = min(found, key=lambda file: len(file.path.parts), default=None)
    return topmost.read().decode("utf-8-sig", "replace") if topmost else ""
