"""Describe a game for the page. Nothing is drawn until it is requested, and nothing is written."""
