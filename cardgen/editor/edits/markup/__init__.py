"""The edits of what texts can name: pictures, styles and keywords."""
