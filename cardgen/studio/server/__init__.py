"""Serve the page and the editor over HTTP, on loopback."""
