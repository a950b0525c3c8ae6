"""One loaded version of a game, and the facts about it that views and edits both go by."""
