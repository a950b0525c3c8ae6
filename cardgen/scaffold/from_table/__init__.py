"""Start a game from a card table, with a first layout made from its columns."""
