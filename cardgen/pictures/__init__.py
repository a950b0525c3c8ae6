"""Raster and SVG artwork."""
