"""Frames to throws: motion, rest, what stayed and what is new."""
