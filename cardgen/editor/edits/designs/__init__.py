"""Edits of the design that was copied into a game, and of what its places print."""
