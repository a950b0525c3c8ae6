"""Show a bundled design's own cards. They are cached, so that the gallery draws them only once."""

import json
from collections.abc import Callable
from functools import cached_property
from typing import Any

from cardgen.core import limits
from cardgen.editor.importing.preview import Preview
from cardgen.editor.loaded.loaded_game import SideName
from cardgen.host import bundled
from cardgen.host.folder_watch import file_stamps
from cardgen.host.interface import Host
from cardgen.scaffold.designs.catalogue import read_design

_CACHE_BYTES = 32 * limits.MEGABYTE


class DesignSamples:
    """The preview of a design, or of the blank starter. It is loaded only if the cache lacks it."""

    def __init__(self, host: Host, design: str) -> None:
        is_blank = design == bundled.BLANK.name
        self._folder = host.path(bundled.BLANK if is_blank else read_design(design).folder)
        # Another version of cardgen is installed with new files, and so has other stamps.
        self._stamps = file_stamps([self._folder])

    @cached_property
    def _preview(self) -> Preview:
        return Preview(self._folder)

    def describe(self) -> dict[str, Any]:
        data = self._cached("cards", lambda: json.dumps(self._preview.describe()).encode())
        return dict(json.loads(data))

    def picture(self, key: str, side: SideName, pixels: int) -> bytes:
        return self._cached((key, side, pixels), lambda: self._preview.picture(key, side, pixels))

    def _cached(self, what: object, make: Callable[[], bytes]) -> bytes:
        recipe = ascii((self._stamps, what)).encode()
        return self._folder.host.cached("design-sample", recipe, make, _CACHE_BYTES)
