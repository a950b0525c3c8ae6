"""Moved: import these from cardgen.game.load."""

from cardgen.game.load import GameDefinition, read_written

__all__ = ["GameDefinition", "read_written"]
