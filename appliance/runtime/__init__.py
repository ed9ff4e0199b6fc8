"""Runs the pure table with real threads, files and devices."""
