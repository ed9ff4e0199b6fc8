"""Plays any game of the Year Zero family from its rule set, which is one TOML file."""
