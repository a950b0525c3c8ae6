"""What the studio keeps of a game from one run to the next: its history, bin and choices."""
