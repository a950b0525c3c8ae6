"""Rank hands, count odds and settle rounds: numbers and verdicts, with no prose."""
