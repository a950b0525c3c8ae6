"""Whole documents: card sheets, the rulesheet, the manifest, the calibration page and the box."""
