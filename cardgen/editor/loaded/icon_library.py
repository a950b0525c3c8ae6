"""Keep the user's icons between requests, so that each pack is read once."""

from functools import lru_cache

from cardgen.host.interface import Host
from cardgen.icons.library import IconLibrary


@lru_cache(maxsize=1)
def icon_library(host: Host) -> IconLibrary:
    return IconLibrary(host)
