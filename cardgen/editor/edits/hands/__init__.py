"""Edits of what the rules engine reads: hands, showdowns and tricks."""
