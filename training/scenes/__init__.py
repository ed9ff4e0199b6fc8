"""Random scenes with exact labels."""
