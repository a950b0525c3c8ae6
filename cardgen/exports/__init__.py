"""Packs of files for print shops, cutting machines and virtual tables."""
