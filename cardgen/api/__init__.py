"""Build, check, export and the other commands: a request in, files and diagnostics out."""
