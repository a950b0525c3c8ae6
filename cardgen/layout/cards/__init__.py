"""Lay out one side of a card from the elements of its layout."""
