"""Measures the colour of each die, and sorts the dice into base and Stress."""
