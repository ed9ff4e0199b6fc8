"""Keeps the moves that were made: their journal, undo and the log of rolls."""
