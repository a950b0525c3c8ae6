"""The edits of a card table's rows and cells."""
