"""The studio's edits: each works out its changes to the game's files, which are then written."""
