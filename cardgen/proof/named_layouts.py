"""Moved: import these from cardgen.proof.proof."""

from cardgen.proof.proof import DrawnLayout, about_the_game, check_layout_name, draw_layout

__all__ = ["DrawnLayout", "about_the_game", "check_layout_name", "draw_layout"]
