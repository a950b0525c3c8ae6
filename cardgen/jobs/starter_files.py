"""The files of a new game folder: a copy of a bundled game, or a deck of finished pictures."""

import csv
import io
import json
import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

from cardgen import limits
from cardgen.card_shapes.card_shape import CardSize
from cardgen.game.schema.json_schema import json_schema
from cardgen.game.slugs import slug
from cardgen.jobs.fronts_and_backs import PicturedCard
from cardgen.phrases import suggest
from cardgen.problems import UsageError
from cardgen.source import bundled
from cardgen.source.editing.toml_writing import value_text
from cardgen.source.folder import File, visible_files

SCHEMA_FILE = "game.schema.json"
# Up to any id in a sprite sheet. A path with a placeholder names no one file, and stays bundled.
_ART = re.compile(rb'"assets:(art/[^"#{]+)(?=["#])')

# A picture is read only when its turn comes to be copied.
Contents = dict[str, bytes | File]


def with_schema(files: Contents) -> Contents:
    game = files[bundled.GAME_FILE]
    assert isinstance(game, bytes)
    return files | {
        bundled.GAME_FILE: f"#:schema ./{SCHEMA_FILE}\n".encode() + game,
        SCHEMA_FILE: json.dumps(json_schema(), indent=1).encode(),
    }


def starting_points() -> dict[str, Path]:
    """The bundled games, and the starter."""
    return bundled.games() | {"blank": bundled.BLANK}


def copy_of(name: str) -> Contents:
    """With the bundled artwork that it uses copied in, so that it can be edited."""
    games = starting_points()
    if name not in games:
        raise UsageError(f'There is no game "{name}" to start from. {suggest(name, games)}')
    own = {
        path.as_posix(): (games[name] / path).read_bytes() for path in visible_files(games[name])
    }
    tomls = [path for path in own if path.endswith(".toml")]
    sources = {source.decode() for path in tomls for source in _ART.findall(own[path])}
    places = _places_for(sorted(sources), own)
    art: Contents = {place: (bundled.ASSETS / s).read_bytes() for s, place in places.items()}
    for path in tomls:
        own[path] = _ART.sub(lambda found: f'"{places[found[1].decode()]}'.encode(), own[path])
    return with_schema(art | own)


def _places_for(sources: Sequence[str], taken: Collection[str]) -> dict[str, str]:
    """Directly in art/, unless two would have the same name there."""
    flat = {source: f"art/{Path(source).name}" for source in sources}
    uses = Counter((*flat.values(), *taken))
    return {source: place if uses[place] == 1 else source for source, place in flat.items()}


def deck_of(cards: Sequence[PicturedCard], title: str, size: CardSize) -> Contents:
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
    game = re.sub("|".join(values), lambda at: value_text(values[at[0]]), template)
    files: Contents = {name: file for file, name in copies.items() if file}
    text = {bundled.GAME_FILE: game.encode(), "cards.csv": table.getvalue().encode("utf-8-sig")}
    return with_schema(files | text)


def read_out(files: Contents) -> Iterator[tuple[str, bytes]]:
    for name, source in files.items():
        yield name, source.read(limits.PICTURE_BYTES) if isinstance(source, File) else source
