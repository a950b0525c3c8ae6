"""Make a new game from a starter, a card table or finished pictures."""
