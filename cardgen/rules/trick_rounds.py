"""Moved: import these from cardgen.rules.tricks."""

from cardgen.rules.tricks import Played, Turn, Version, play_game

__all__ = ["Played", "Turn", "Version", "play_game"]
