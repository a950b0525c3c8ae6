"""Moved: import these from cardgen.game.schema.game_file."""

from cardgen.game.schema.game_file import CardGroup, Hand, Showdown, Tricks

__all__ = ["CardGroup", "Hand", "Showdown", "Tricks"]
