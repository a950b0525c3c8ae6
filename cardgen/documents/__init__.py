"""A proof as pages: card sheets, the checklist, the box and the calibration page."""
