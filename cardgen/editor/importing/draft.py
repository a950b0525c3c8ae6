"""Hold an import's files, read once, and make any plan's game of them in memory."""

import re
from collections.abc import Hashable, Mapping
from typing import NamedTuple

from cardgen.core import limits
from cardgen.core.checksums import checksum
from cardgen.core.diagnostics import Diagnostic, InputError
from cardgen.core.file_kinds import PICTURE_ENDINGS
from cardgen.core.file_names import composed
from cardgen.core.messages import Message
from cardgen.editor.importing.choices import Choices, chosen_plan
from cardgen.editor.importing.preview import Preview
from cardgen.editor.session import StaleRequest
from cardgen.editor.uploads import PICTURES
from cardgen.host import bundled
from cardgen.host.confined_files import ConfinedFile
from cardgen.host.folder_watch import file_stamps
from cardgen.host.interface import HostPath
from cardgen.host.preview_host import PreviewHost
from cardgen.host.safe_write import remove_quietly
from cardgen.host.workers import new_lock
from cardgen.icons.library import IconLibrary
from cardgen.pictures.library import open_picture
from cardgen.pictures.svg.strip_metadata import picture_without_metadata
from cardgen.scaffold.from_table.guessing import guess_plan
from cardgen.scaffold.from_table.plan import ImportPlan
from cardgen.scaffold.from_table.source import ImportSource, read_source
from cardgen.scaffold.from_table.table_game import TableGame, table_game

_PLANS_KEPT = 8
_LONGEST_TITLE = 60
_NO_PART_OF_A_TITLE = re.compile(
    r"(?: (?:- )?(?:v ?\d[\d.]*|\(\d+\)|final|copy|sheet ?\d|card ?list|(?<!of )cards))+$", re.I
)


class Planned(NamedTuple):
    """A plan, and the game that it gives. Its `key` is the same in every design."""

    key: str
    source: ImportSource
    plan: ImportPlan
    title: str
    game: TableGame


class _Read(NamedTuple):
    """The uploads as they were when they had this `stamp`."""

    stamp: str
    source: ImportSource
    guess: ImportPlan


class _Shown(NamedTuple):
    key: str
    game: TableGame
    preview: Preview


class Draft:
    """An import that is under way, with its last few plans and one preview for each design.

    Its `folder` of uploads has the pictures, and a numbered folder for each table that was sent.
    """

    def __init__(self, folder: HostPath, icons: IconLibrary) -> None:
        self._folder, self._icons = folder, icons
        self._read: _Read | None = None
        self._plans: dict[str, Planned] = {}
        self._shown: dict[str, _Shown] = {}
        self._sound: set[Hashable] = set()
        self._left_out: dict[str, Diagnostic] = {}
        self._lock = new_lock()

    @property
    def stamp(self) -> str:
        """A text that changes whenever a file is added or replaced."""
        return self._read.stamp if self._read else ""

    @property
    def pictures(self) -> Mapping[str, ConfinedFile]:
        return self._read.source.pictures if self._read else {}

    def plan(self, table: int, choices: Choices) -> Planned:
        with self._lock:
            stamp, source, guess = self._read_uploads(table)
            plan = chosen_plan(guess, choices, self._icons)
            title = " ".join(choices.title.split())[:_LONGEST_TITLE] or _title_of(source)
            packs = [(pack.name, pack.count) for pack in self._icons.packs()]
            key = _digest(stamp, plan._replace(design=""), title, packs)
            planned = Planned(
                key, source, plan, title, table_game(source, plan, title, self._icons)
            )
            self._plans.pop(key, None)
            self._plans = dict([*self._plans.items(), (key, planned)][-_PLANS_KEPT:])
            return planned

    def planned(self, key: str) -> Planned:
        if not (planned := self._plans.get(key)):
            raise StaleRequest(Message("stale-game"))
        return planned

    def preview(self, key: str, design: str) -> Preview:
        with self._lock:
            earlier = self._shown.get(design)
            if not earlier or earlier.key != key:
                self._shown[design] = self._show(self.planned(key), design, earlier)
            return self._shown[design].preview

    def notes(self, key: str) -> list[Diagnostic]:
        """Return what the import has to say, but for what its steps show by themselves."""
        shown = ("new-column-taken-as-copies", "new-pictures-unmatched")
        notes = (*self._left_out.values(), *self.planned(key).game.notes)
        return [note for note in notes if note.code not in shown]

    def _show(self, planned: Planned, design: str, earlier: _Shown | None) -> _Shown:
        game, plan = planned.game, planned.plan._replace(design=design)
        if design != planned.plan.design:
            game = table_game(planned.source, plan, planned.title, self._icons)
        files = _contents(game)
        cards = game.matches.cards
        preview = Preview(
            PreviewHost(self._folder.host, files).folder,
            list(game.deck_names),
            {card.key for card in cards if card.file},
            earlier.preview if earlier and _agree(_contents(earlier.game), files) else None,
        )
        return _Shown(planned.key, game, preview)

    def _read_uploads(self, table: int) -> _Read:
        folder, pictures = self._folder / f"table/{table}", self._folder / PICTURES
        if not (files := folder.children()):
            raise StaleRequest(Message("import-draft-gone"))
        self._drop_damaged(pictures)
        stamp = _digest(file_stamps([folder, pictures]))
        if self._read is None or self._read.stamp != stamp:
            is_known = self._read and self._read.source.table.path == files[0]
            source = self._read.source if self._read and is_known else read_source(files[0])
            source = source.with_pictures(pictures) if pictures.is_dir() else source
            self._read, self._shown = _Read(stamp, source, guess_plan(source)), {}
        return self._read

    def _drop_damaged(self, folder: HostPath) -> None:
        """Leave out each new picture that cannot be read, since it would stop the whole game."""
        for name in folder.walk():
            file = ConfinedFile(folder / name, folder, name)
            if (name, file.stamp()) in self._sound or not name.lower().endswith(PICTURE_ENDINGS):
                continue
            try:
                picture_without_metadata(file.read(limits.PICTURE_BYTES), name, file)
                if file.path.suffix.lower() != ".svg":  # A sprite sheet opens only in parts.
                    open_picture(file)
            except InputError as error:
                note = Diagnostic.warning("import-picture-left-out", cause=error.message)
                self._left_out[name] = note
                remove_quietly([file.path])
            else:
                self._sound.add((name, file.stamp()))
                self._left_out.pop(name, None)


def _digest(*parts: object) -> str:
    return checksum(ascii(parts).encode())[:16]


def _title_of(source: ImportSource) -> str:
    """Turn a file's name, such as "moon_and_tide cards v2.csv", into a title."""
    stem = " ".join(re.sub(r"_|(?<=\w)-(?=\w)", " ", composed(source.table.path.stem)).split())
    words = _NO_PART_OF_A_TITLE.sub("", stem)[:_LONGEST_TITLE].strip()
    return words[:1].upper() + words[1:] or "My game"


def _contents(game: TableGame) -> dict[str, bytes | HostPath]:
    return {name: f if isinstance(f, bytes) else f.path for name, f in game.files.items()}


def _agree(one: Mapping[str, bytes | HostPath], other: Mapping[str, bytes | HostPath]) -> bool:
    """Tell whether no picture, font or table has other content in the other game."""
    return all(one[name] == other[name] for name in one.keys() & other.keys() - {bundled.GAME_FILE})
