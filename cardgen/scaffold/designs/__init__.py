"""The bundled card designs, and how one is copied into a game for its columns."""
