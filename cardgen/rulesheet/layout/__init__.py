"""Measure a rulesheet's blocks and titles, for pages and for a leaflet's panels."""
