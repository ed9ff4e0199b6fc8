"""Trains the two nets on drawn scenes. It is not in the wheel, and alone needs torch."""
