"""Read and validate a game folder into an immutable Game."""
