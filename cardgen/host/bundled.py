"""The games, artwork and tables that come with cardgen. They are package data on every host."""

from functools import cache
from pathlib import Path, PurePath
from typing import Any

import tomli

from cardgen.host.interface import HostPath

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries the data inside the package; a checkout has it alongside.
_ROOT = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parent
ASSETS: PurePath = _ROOT / "assets"
FONTS = ASSETS / "fonts"
LAYOUTS: PurePath = _ROOT / "layouts"
BLANK = LAYOUTS / "blank"
DESIGNS = LAYOUTS / "designs"
GAME_FILE = "game.toml"
# This family covers Latin, Greek and Cyrillic, so it stands in for any font that lacks a letter.
FALLBACK_FONT = "Source Sans 3"
FIXED_WIDTH_FONT = "Source Code Pro"


def games() -> dict[str, PurePath]:
    folders = sorted(path.parent for path in Path(LAYOUTS).glob(f"*/{GAME_FILE}"))
    return {folder.name: folder for folder in folders if folder != BLANK}


def designs() -> dict[str, PurePath]:
    files = sorted(Path(DESIGNS).glob(f"*/{GAME_FILE}"))
    return {file.parent.name: file.parent for file in files}


def is_bundled_game(path: HostPath) -> bool:
    return path.pure.is_relative_to(LAYOUTS)


def is_package_data(path: PurePath) -> bool:
    return path.is_relative_to(LAYOUTS) or path.is_relative_to(ASSETS)


@cache
def pictures() -> tuple[PurePath, ...]:
    return *Path(ASSETS, "art").rglob("*.svg"), *Path(LAYOUTS).rglob("art/*.svg")


def read_bytes(path: PurePath) -> bytes:
    return Path(path).read_bytes()


def read_text(path: PurePath) -> str:
    return Path(path).read_text(encoding="utf-8")


@cache
def read_toml(path: PurePath) -> dict[str, Any]:
    return tomli.loads(read_text(path))


def font_families() -> dict[str, dict[str, str]]:
    """Give each family's file for each style."""
    return read_toml(FONTS / "families.toml")


def font_paths() -> list[PurePath]:
    return sorted(Path(FONTS).glob("*.ttf"))
