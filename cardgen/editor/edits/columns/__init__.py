"""The edits of whole columns of a card table, and of all that refers to them."""
