"""Defines the settings, and reads and writes their file."""
