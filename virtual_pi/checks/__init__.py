"""Holds the checks. Each raises `Failure`, or returns what it has shown."""
