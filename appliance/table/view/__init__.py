"""Builds what each seat is shown."""
