"""Reads the value of each top face, and checks that its die lies flat on the floor."""
