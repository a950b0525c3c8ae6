"""The kinds of element, each with its settings, its labels, its drawing and its checks."""
