"""Measure, then place: one engine for cards, rulesheets and checklists."""
