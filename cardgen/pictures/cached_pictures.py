"""Large pictures, which are slow to scale: their results are cached, and made on every core.

Only laying out a card tells at what size its pictures are needed. So once a card has needed slow
work, the next ones are rehearsed with pictures that only note their jobs. Those jobs then run
together, and the real layout finds their results ready.
"""

import copy
import json
import warnings
import zlib
from collections.abc import Callable, Collection, Hashable
from contextlib import suppress
from typing import NamedTuple, Self

import PIL

from cardgen.core import limits
from cardgen.core.checksums import checksum
from cardgen.core.diagnostics import InputError
from cardgen.core.geometry import Box
from cardgen.core.scene import Bitmap, Image
from cardgen.host.confined_files import ConfinedFile
from cardgen.host.workers import Workers
from cardgen.pictures.picture import Picture, most_recent

# Raise this whenever a change to the code makes the same recipe give other pixels.
_CACHE_VERSION = 2
_STAND_IN = Image(Bitmap(1, 1, zlib.compress(bytes(3)), jpeg=False), Box(0, 0, 1, 1))


class PictureJob(NamedTuple):
    """Slow work on a picture, and the number of `pixels` that it may hold in memory."""

    run: Callable[[], object]
    pixels: float


PictureJobs = dict[Hashable, PictureJob]


class CachedPicture(Picture):
    """A picture that is read from its file again for each size, and remembers what that gave."""

    is_slow = True

    def __init__(self, file: ConfinedFile, stamp: Hashable) -> None:
        self._file, self._stamp = file, stamp
        self.slow_results: dict[str, Image] = {}
        self._jobs: PictureJobs | None = None

    def reusable_copy(self) -> Self | None:
        reusable = copy.copy(self)
        reusable.slow_results = most_recent(self.slow_results)
        return reusable if self._stamp == self._file.stamp() else None

    def for_rehearsal(self, jobs: PictureJobs) -> Self:
        """Return a copy that adds its slow work to `jobs`, and draws a stand-in meanwhile."""
        rehearsing = copy.copy(self)
        rehearsing._jobs = jobs
        return rehearsing

    def _read(self) -> bytes:
        return self._file.read(limits.PICTURE_BYTES)

    def _checksum(self) -> str:
        return checksum(self._read())

    def _slow_result(self, recipe: str, pixels: float, make: Callable[[], Image]) -> Image:
        """Return the cached result of `make`. `recipe` and the file's bytes are its key."""

        def run() -> Image:
            source = f"{_CACHE_VERSION} {self._checksum()} {recipe} {PIL.__version__}".encode()
            stored = self._file.host.cached(
                "picture", source, lambda: _serialize(make()), limits.PICTURE_CACHE_BYTES
            )
            return self.slow_results.setdefault(recipe, _deserialize(stored))

        if recipe in self.slow_results:
            return self.slow_results[recipe]
        if self._jobs is None:
            return run()
        self._jobs[id(self.slow_results), recipe] = PictureJob(run, pixels)
        return _STAND_IN


def run_together(jobs: Collection[PictureJob], workers: Workers) -> None:
    """Run jobs on every core. One that fails is left for the real layout to meet and report."""

    def attempt(job: PictureJob) -> None:
        with suppress(InputError):
            job.run()

    threads = min(len(jobs), workers.threads_for(max((job.pixels for job in jobs), default=1)))
    # Each thread silences Pillow as it opens a file, and would switch it on again under the others.
    with warnings.catch_warnings(action="ignore"):
        list(workers.map(attempt, jobs, threads))


def _serialize(image: Image) -> bytes:
    bitmap = image.bitmap
    header = bitmap.width, bitmap.height, bitmap.jpeg, bitmap.filtered, len(bitmap.data), image.box
    return b"".join((json.dumps(header).encode(), b"\n", bitmap.data, bitmap.alpha or b""))


def _deserialize(stored: bytes) -> Image:
    header, _, pixels = stored.partition(b"\n")
    width, height, jpeg, filtered, length, box = json.loads(header)
    bitmap = Bitmap(width, height, pixels[:length], jpeg, pixels[length:] or None, filtered)
    return Image(bitmap, Box(*box))
