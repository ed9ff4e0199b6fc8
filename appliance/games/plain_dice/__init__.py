"""Shows any throw and its sum, for a game that the tray has no rules for."""
