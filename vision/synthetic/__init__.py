"""Draws dice, for training, the demo tray and tests."""
