"""The edits of a layout's elements."""
