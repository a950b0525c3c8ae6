"""The games, artwork and tables that come with cardgen."""

from functools import cache
from pathlib import Path
from typing import Any

import tomli

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries the data inside the package; a checkout has it alongside.
_ROOT = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parent
ASSETS = _ROOT / "assets"
LAYOUTS = _ROOT / "layouts"
BLANK = LAYOUTS / "blank"
GAME_FILE = "game.toml"
# This family covers Latin, Greek and Cyrillic, so it stands in for any font that lacks a letter.
FALLBACK_FONT = "Source Sans 3"
FIXED_WIDTH_FONT = "Source Code Pro"


def games() -> dict[str, Path]:
    folders = sorted(path.parent for path in LAYOUTS.glob(f"*/{GAME_FILE}"))
    return {folder.name: folder for folder in folders if folder != BLANK}


def includes(path: Path) -> bool:
    return path.is_relative_to(LAYOUTS)


@cache
def table(path: Path) -> dict[str, Any]:
    return tomli.loads(path.read_text(encoding="utf-8"))


def font_families() -> dict[str, dict[str, str]]:
    """Each family's file for each style."""
    return table(ASSETS / "fonts" / "families.toml")
