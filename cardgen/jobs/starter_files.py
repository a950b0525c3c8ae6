"""The files of a new game folder: a copy of a bundled game, or a deck of finished pictures."""

import json
import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain, count
from pathlib import Path, PurePosixPath

from cardgen import limits
from cardgen.card_shapes.card_shape import CardSize
from cardgen.file_names import portable_name
from cardgen.game.schema.json_schema import json_schema
from cardgen.game.slugs import slug
from cardgen.jobs.from_images.likeliest_size import typed_size
from cardgen.jobs.from_images.pdf_decks import Side
from cardgen.jobs.from_images.pictured_deck import PicturedCard
from cardgen.jobs.from_table.workbook_copy import with_pictures_stripped
from cardgen.phrases import suggest
from cardgen.pictures.svg_metadata import picture_without_metadata
from cardgen.problems import UsageError
from cardgen.source import bundled
from cardgen.source.editing.toml_writing import value_text
from cardgen.source.folder import File, visible_files
from cardgen.source.tables.csv_writing import csv_bytes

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
    sides = (side for card in cards for side in (card.front, card.back) if side)
    places = _places_in_art(dict.fromkeys(side.file for side in sides))

    def cell(side: Side | None) -> str:
        return places[side.file] + (f"#{side.page}" if side.page else "") if side else ""

    rows = ((card.name, card.copies, cell(card.front), cell(card.back)) for card in cards)
    table = csv_bytes([("name", "count", "picture", "back_picture"), *rows])
    template = (bundled.LAYOUTS / "from-images.toml").read_text(encoding="utf-8")
    values = {'"TITLE"': title, '"SIZE"': typed_size(size.name)}
    game = re.sub("|".join(values), lambda at: value_text(values[at[0]]), template)
    files: Contents = {place: file for file, place in places.items()}
    return with_schema(files | {bundled.GAME_FILE: game.encode(), "cards.csv": table})


def _places_in_art(files: Iterable[File]) -> dict[File, str]:
    """Give each a name of its own that every system allows."""
    places, taken = {}, set()
    for file in files:
        path = PurePosixPath(unicodedata.normalize("NFC", file.name))
        first = portable_name(slug(path.stem) or "card")
        stems = chain([first], (f"{first}-{number}" for number in count(2)))
        taken.add(stem := next(stem for stem in stems if stem not in taken))
        places[file] = f"art/{stem}{path.suffix.lower()}"
    return places


def read_out(files: Contents) -> Iterator[tuple[str, bytes]]:
    """Give each file's bytes. The user's pictures lose their metadata, since folders get shared."""
    for name, source in files.items():
        if isinstance(source, File):
            data = source.read(limits.PICTURE_BYTES)
            yield name, picture_without_metadata(data, source.name, source)
        else:
            yield name, with_pictures_stripped(source, name)
