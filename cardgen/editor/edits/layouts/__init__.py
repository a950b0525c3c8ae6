"""Edits of whole layouts: making and naming them, and saying what is drawn with each."""
