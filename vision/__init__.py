"""Pixels to dice, and frames to throws. Knows no game."""
