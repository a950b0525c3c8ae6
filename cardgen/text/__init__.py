"""Fonts, shaping and line breaks."""
