"""Moved: import these from cardgen.game.decks."""

from cardgen.game.decks import DeckDefinition

__all__ = ["DeckDefinition"]
