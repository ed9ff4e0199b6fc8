"""Draws the main screen: the throw, its result, and any question or alarm."""
