"""Change a user's file by the smallest splice, and keep every other byte of it."""
