"""Draw every side once and gather the faults; put the rules' answers into words."""
