"""This package holds the game interface, and one subpackage for each game."""
