"""Moved: import these from cardgen.game.game_files."""

from cardgen.game.game_files import USUAL_FILE, markdown_in, text_of

__all__ = ["USUAL_FILE", "markdown_in", "text_of"]
