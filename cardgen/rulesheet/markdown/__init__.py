"""Parse Markdown, with the HTML and Liquid in it, and read it into blocks."""
