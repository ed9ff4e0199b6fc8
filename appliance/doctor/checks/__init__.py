"""Holds the checks. Each module examines one part of the tray, and returns findings."""
