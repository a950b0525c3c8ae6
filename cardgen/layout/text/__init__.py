"""Fonts, shaping and line breaking, for cards and documents alike."""
