"""What a game file may say, and the check that it does."""
