"""Card sheets, the checklist, the box and the calibration page, each with its geometry."""
