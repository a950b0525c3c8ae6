"""The folder boundary: a game's files, read with the place of each value."""
