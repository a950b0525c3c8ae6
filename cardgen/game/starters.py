"""The files of a new game folder: a copy of a bundled game, or a deck of finished pictures."""

import csv
import io
import json
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from cardgen import limits
from cardgen.game import bundled
from cardgen.game.art import PICTURE_ENDINGS, visible_files
from cardgen.game.cards import slug
from cardgen.game.folder import File, find
from cardgen.game.json_schema import json_schema
from cardgen.geometry import CardSize
from cardgen.problems import GameError, Problem, UsageError, listing, suggest

SCHEMA_FILE = "game.schema.json"
_ART = re.compile(rb'"assets:(art/[^"]+)"')
_SIDE = re.compile(r"(?:(.*?)[-_ .]+)?(front|back)", re.IGNORECASE)
_BACKS = ("back", "backs")

# A picture is read only when its turn comes to be copied.
Contents = dict[str, bytes | File]


def _with_schema(files: Contents) -> Contents:
    game = files[bundled.GAME_FILE]
    assert isinstance(game, bytes)
    return files | {
        bundled.GAME_FILE: f"#:schema ./{SCHEMA_FILE}\n".encode() + game,
        SCHEMA_FILE: json.dumps(json_schema(), indent=1).encode(),
    }


def copy_of(name: str) -> Contents:
    """With the bundled artwork that it uses copied in, so that it can be edited."""
    games = bundled.games() | {"blank": bundled.BLANK}
    if name not in games:
        raise UsageError(f'There is no game "{name}" to start from. {suggest(name, games)}')
    files: Contents = {}
    for path in visible_files(games[name]):
        data = (games[name] / path).read_bytes()
        for source in _ART.findall(data) if path.suffix == ".toml" else ():
            art = bundled.ASSETS / source.decode()
            files[f"art/{art.name}"] = art.read_bytes()
            data = data.replace(b"assets:" + source, f"art/{art.name}".encode())
        files[path.as_posix()] = data
    return _with_schema(files)


def pictures_in(folder: Path, problems: list[Problem]) -> list[tuple[str, File, File | None]]:
    """Each card's name, front and back, in the order a file manager shows them."""
    sides: dict[str, dict[str, tuple[str, File]]] = {"front": {}, "back": {}}
    for path in sorted(visible_files(folder), key=_natural):
        if path.suffix.lower() not in PICTURE_ENDINGS:
            remedy = "If it is a card, save it as PNG, JPEG, WebP, TIFF or SVG."
            problems.append(Problem("warning", "this file is left out", remedy, path.as_posix()))
            continue
        side, name = _side_of(path)
        key = name.casefold()
        while key in sides[side]:  # Two pictures of one name are two cards.
            key += "/"
        sides[side][key] = name, find(folder.resolve(), path.as_posix())
    fronts, backs = sides["front"], {key: file for key, (_, file) in sides["back"].items()}
    if not fronts:
        raise UsageError(f"{folder} has no pictures of card fronts. Name the folder that does.")
    spare = [file for key, file in backs.items() if key not in fronts or not key]
    if len(spare) > 1:
        cause = f"any of {listing(file.name for file in spare)} could be the common back"
        remedy = "Call the common one back.png, and a card's own after it, as in dragon-back.png."
        raise GameError(Problem("error", cause, remedy, str(folder)))
    common = next(iter(spare), None)
    cards = [(name, file, backs.get(key, common)) for key, (name, file) in fronts.items()]
    if bare := [name for name, _, back in cards if back is None]:
        cause, remedy = f"there is no back for {listing(bare, 5)}", "A file back.png gives one."
        problems.append(Problem("warning", cause, remedy, str(folder)))
    return cards


def _natural(path: Path) -> list[str]:
    return [
        part.rjust(12, "0") if part.isdecimal() else part
        for part in re.split(r"(\d+)", path.as_posix().casefold())
    ]


def _side_of(path: Path) -> tuple[str, str]:
    """ "dragon-back.png" and "backs/dragon.png" are both the back of "dragon"."""
    if marked := _SIDE.fullmatch(path.stem):
        return marked[2].lower(), marked[1] or path.parent.name * (path.parent.name not in _BACKS)
    return "back" if path.parent.name.lower() in _BACKS else "front", path.stem


def deck_of(cards: Sequence[tuple[str, File, File | None]], title: str, size: CardSize) -> Contents:
    copies: dict[File | None, str] = {None: ""}
    taken = set()
    for file in (file for _, *sides in cards for file in sides if isinstance(file, File)):
        stem = slug(Path(file.name).stem) or "card"
        while file not in copies and stem in taken:
            stem += "-2"
        taken.add(stem)
        copies.setdefault(file, f"art/{stem}{Path(file.name).suffix.lower()}")
    writer = csv.writer(table := io.StringIO())
    writer.writerow(("name", "count", "picture", "back_picture"))
    writer.writerows((name, 1, copies[front], copies[back]) for name, front, back in cards)
    template = (bundled.LAYOUTS / "from-images.toml").read_text(encoding="utf-8")
    values = {'"TITLE"': title, '"SIZE"': size.name}
    game = re.sub(
        "|".join(values), lambda at: json.dumps(values[at[0]], ensure_ascii=False), template
    )
    files: Contents = {name: file for file, name in copies.items() if file}
    text = {bundled.GAME_FILE: game.encode(), "cards.csv": table.getvalue().encode("utf-8-sig")}
    return _with_schema(files | text)


def read_out(files: Contents) -> Iterator[tuple[str, bytes]]:
    for name, source in files.items():
        yield name, source.read(limits.PICTURE_BYTES) if isinstance(source, File) else source
