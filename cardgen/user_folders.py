"""Where cardgen keeps a user's settings and its own cache."""

import os
from pathlib import Path


def cache_folder() -> Path:
    from platformdirs import user_cache_path

    home = os.environ.get("CARDGEN_HOME")
    return Path(home, "cache") if home else user_cache_path("cardgen", appauthor=False)


def settings_folder() -> Path:
    from platformdirs import user_config_path

    home = os.environ.get("CARDGEN_HOME")
    return Path(home) if home else user_config_path("cardgen", appauthor=False)
