"""Rank hands, count odds and settle rounds. No files, no drawing."""
