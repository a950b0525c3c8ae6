"""The edits of whole decks: their making, their settings, and where their cards come from."""
