"""The edits of the pictures on cards and backs."""
