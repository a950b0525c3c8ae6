"""A game being edited: its views, edits and history. It knows no HTTP."""
