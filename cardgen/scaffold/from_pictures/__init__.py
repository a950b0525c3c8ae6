"""Start a game from finished pictures of its cards."""
