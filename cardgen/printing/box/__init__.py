"""The tuck box: its flat pattern, the art of its faces, and its pages."""
