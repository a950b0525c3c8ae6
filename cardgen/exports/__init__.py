"""Packs for print shops, cutters and virtual tables."""
