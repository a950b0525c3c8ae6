"""Where things lie on paper: slots, duplex, marks, calibration scales and box nets."""
