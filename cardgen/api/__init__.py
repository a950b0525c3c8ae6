"""The commands: a request in, files and diagnostics out. Nothing here writes a file."""
