"""What the studio shows of a game. Nothing is drawn until it is asked for, and nothing written."""
