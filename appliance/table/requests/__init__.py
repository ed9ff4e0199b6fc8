"""Serves requests for dice. Each has a table of its own, so that no game sees its throws."""
