"""Checks the tray's hardware and surroundings, and says how to mend each fault."""
