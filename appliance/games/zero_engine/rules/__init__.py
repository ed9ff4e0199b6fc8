"""The rules are pure functions that read the state and the tables, and record events."""
