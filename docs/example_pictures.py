"""The game files in the reference pages, and the picture that each prints."""

import re
import shutil
import tomllib
from collections.abc import Iterator
from pathlib import Path

from PIL import Image

import cardgen

DOCS = Path(__file__).resolve().parent
TABLE, GAP, DPI = "#d9d6cc", 14, 130
_EXAMPLE = re.compile(r"```toml\n([^`]*)```\n\n!\[[^]]*\]\((pictures/examples/[^)]+)\)")


def examples() -> dict[Path, str]:
    """Each game file, by the picture that stands under it."""
    pages = (page.read_text(encoding="utf-8") for page in sorted(DOCS.glob("*.md")))
    return {DOCS / path: toml for page in pages for toml, path in _EXAMPLE.findall(page)}


def game_folder(toml: str, folder: Path) -> Path:
    shutil.copytree(DOCS.parent / "layouts" / "adventure" / "art", folder / "art")
    (folder / "game.toml").write_text(toml, encoding="utf-8")
    return folder


def picture_of(toml: str, work: Path) -> Image.Image:
    """Every front in every size, theme and language, and the backs if it draws any."""
    sides = list(_sides(toml, work))
    height = max(side.height for side in sides) + 2 * GAP
    row = Image.new("RGB", (sum(side.width + GAP for side in sides) + GAP, height), TABLE)
    x = GAP
    for side in sides:
        row.paste(side, (x, (height - side.height) // 2), side)
        x += side.width + GAP
    return row


def _sides(toml: str, work: Path) -> Iterator[Image.Image]:
    folder, written = game_folder(toml, work / "example"), tomllib.loads(toml)
    kinds = ("fronts", "backs") if "back" in written["layouts"] else ("fronts",)
    for theme in written.get("themes", [None]):
        for language in (None, *written.get("languages", ())):
            for size in written.get("sizes", [None]):
                game = cardgen.load(folder, theme=theme, language=language)
                files = cardgen.export(
                    "png", game, out=work / "sides", size=size, dpi=DPI, replace=True
                )
                for kind in kinds:
                    own = (file for file in files if file.parent.name == kind)
                    yield from (Image.open(file).convert("RGBA") for file in own)


def add_house_rules(game: Path) -> None:
    """Make the edits of house-rules.md in a copy of Shelldry."""
    page = (DOCS / "house-rules.md").read_text(encoding="utf-8")
    row, wild, hand = re.findall("```(?:csv|toml)\n(.*?)```", page, re.DOTALL)
    with (game / "cards.csv").open("a", encoding="utf-8") as file:
        file.write(row)
    four = '[[ranking.hands]]\nname = "Four of a kind"'
    text = (game / "game.toml").read_text(encoding="utf-8")
    text = text.replace("[ranking]\n", f"[ranking]\n{wild}").replace(four, f"{hand}\n{four}")
    (game / "game.toml").write_text(text, encoding="utf-8")
