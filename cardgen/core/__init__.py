"""What every other part builds on: geometry, units, colours, shapes, scenes and diagnostics."""
