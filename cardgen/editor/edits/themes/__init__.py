"""Edits of themes, and of their colours and fonts."""
