"""Card + layout + size -> Scene."""
