"""Trains the two nets on drawn scenes. The only part of the project that needs torch."""
