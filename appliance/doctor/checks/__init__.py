"""Each module checks one part of the tray, and returns findings."""
