"""The guided import, and previews of games that have not been made yet."""
