"""Scene -> PDF, SVG and PNG."""
