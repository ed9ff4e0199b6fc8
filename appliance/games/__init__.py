"""The game interface, and one subpackage a game."""
