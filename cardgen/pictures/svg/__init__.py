"""SVG artwork: read safely, and drawn as vectors or by resvg."""
