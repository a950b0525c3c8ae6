"""The studio's edits. Each plans its changes to the game's files, and the session writes them."""
