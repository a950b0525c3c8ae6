"""The page in the browser, and its server: with editing as the studio, without as the preview."""
