"""Change part of a user's file, and keep the rest of it as it is."""
