"""Markdown and directives become blocks, and blocks become pages or HTML."""
