"""Read a pack in Iconify's JSON format."""

import json
from collections import defaultdict
from functools import partial
from typing import Any

from cardgen.core import limits
from cardgen.core.diagnostics import InputError
from cardgen.icons.cleaning import Colors
from cardgen.icons.licences import with_address
from cardgen.icons.pack_draft import DraftIcon, PackDraft
from cardgen.icons.pack_sources import PackSource, SourceFile, check_icon_count, check_size

_Table = dict[str, Any]

_DEFAULT_BOX = {"left": 0, "top": 0, "width": 16, "height": 16}
_CHANGES = {*_DEFAULT_BOX, "rotate", "hFlip", "vFlip"}
# People pick just icons.json, which names no licence, and this pack's asks for a credit.
_KNOWN: dict[str, _Table] = {
    "game-icons": {
        "name": "Game Icons",
        "author": {"name": "GameIcons"},
        "license": {"title": "CC BY 3.0"},
    }
}
# The other files of an npm package.
_NOT_ICONS = ("info.json", "package.json", "chars.json", "metadata.json")


def iconify_file(source: PackSource) -> SourceFile | None:
    files = [f for f in source.files if f.path.suffix.lower() == ".json"]
    files = [file for file in files if file.path.name not in _NOT_ICONS]
    files = [file for file in files if file.path.name == "icons.json"] or files
    if len(files) > 1:
        raise InputError("icon-pack-several", name=source.name, count=len(files))
    return files[0] if files else None


def read_iconify_pack(source: PackSource, file: SourceFile) -> PackDraft:
    pack = _json(file)
    if not (icons := _table(pack, "icons")):
        raise InputError("icon-pack-not-iconify", name=file.path.name)
    check_icon_count(source.name, len(icons) + len(_table(pack, "aliases")))
    name = _text(pack, "prefix") or file.path.stem
    info = _table(pack, "info") or _info_beside(source, file, name) or _KNOWN.get(name, {})
    author, licence = _text(_table(info, "author"), "name"), _text(_table(info, "license"), "title")
    colors: Colors = "own" if info.get("palette") else "unknown"
    title = _text(info, "name") or name
    return PackDraft(name, title, author, with_address(licence), colors, _icons(pack, source.name))


def _icons(pack: _Table, source_name: str) -> list[DraftIcon]:
    """An alias that turns or flips its parent is an icon. Any other is only one more name."""
    box = {key: pack.get(key, default) for key, default in _DEFAULT_BOX.items()}
    icons = {name: box | _table(pack["icons"], name) for name in pack["icons"]}
    other_names = defaultdict(list)
    for name in _table(pack, "aliases"):
        if name in icons or not (found := _resolved(pack, name)):
            continue
        parent, changes = found
        if changes:
            icons[name] = _changed(icons[parent], changes)
        else:
            other_names[parent].append(name)
    # Each alias is stored as a copy, so a small file could make a vast pack.
    size = sum(len(_text(icon, "body")) for icon in icons.values())
    check_size(source_name, size)
    return [
        DraftIcon(name, name, partial(_svg, name, icon), aliases=tuple(other_names[name]))
        for name, icon in icons.items()
        if not icon.get("hidden")
    ]


def _resolved(pack: _Table, name: str) -> tuple[str, list[_Table]] | None:
    """Follow an alias to its icon, and list the changes on the way back."""
    changes: list[_Table] = []
    for _ in range(limits.NESTING):
        if name in pack["icons"]:
            return name, changes
        alias = _table(pack["aliases"], name)
        if change := {key: value for key, value in alias.items() if key in _CHANGES}:
            changes.insert(0, change)
        name = _text(alias, "parent")
    return None


def _changed(icon: _Table, changes: list[_Table]) -> _Table:
    for change in changes:
        flips = {key: bool(icon.get(key)) != bool(change.get(key)) for key in ("hFlip", "vFlip")}
        icon = icon | change | flips | {"rotate": _turns(icon) + _turns(change)}
    return icon


def _turns(icon: _Table) -> int:
    return turns % 4 if isinstance(turns := icon.get("rotate"), int) else 0


def _svg(name: str, icon: _Table) -> bytes:
    """Flip the body about its middle and then turn it, as Iconify does."""
    box = [icon[key] for key in _DEFAULT_BOX]
    if not all(isinstance(number, int | float) and abs(number) < 1e6 for number in box):
        raise InputError("icon-without-size", name=name)
    left, top, width, height = box
    body, turns = _text(icon, "body"), _turns(icon)
    across, down = (-1 if icon.get(key) else 1 for key in ("hFlip", "vFlip"))
    if turns or -1 in (across, down):
        centred = f"translate({-left - width / 2:g} {-top - height / 2:g})"
        left, top, width, height = (0, 0, height, width) if turns % 2 else (0, 0, width, height)
        back = f"translate({width / 2:g} {height / 2:g})"
        moves = f"{back} rotate({90 * turns}) scale({across} {down}) {centred}"
        body = f'<g transform="{moves}">{body}</g>'
    spaces = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
    svg = f'<svg {spaces} viewBox="{left} {top} {width} {height}">{body}</svg>'
    return svg.encode(errors="replace")


def _info_beside(source: PackSource, file: SourceFile, prefix: str) -> _Table:
    """An npm package keeps the author and the licence in a file of their own."""
    path = file.path.with_name("info.json")
    info = next((_json(each) for each in source.files if each.path == path), {})
    return info if info.get("prefix") == prefix else {}


def _json(file: SourceFile) -> _Table:
    check_size(file.path.name, file.size)
    try:
        found = json.loads(file.read())
    except (ValueError, RecursionError):
        return {}
    return found if isinstance(found, dict) else {}


def _table(parent: _Table, key: str) -> _Table:
    return value if isinstance(value := parent.get(key), dict) else {}


def _text(parent: _Table, key: str) -> str:
    return value if isinstance(value := parent.get(key), str) else ""
