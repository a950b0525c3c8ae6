"""Moved: import these from cardgen.game.languages."""

from cardgen.game.languages import Wording, english

__all__ = ["Wording", "english"]
