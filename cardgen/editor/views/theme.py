"""Kept only until the edits import this from `layers`."""

from cardgen.editor.views.layers import COLOR_SETTINGS

__all__ = ["COLOR_SETTINGS"]
