"""Turns shapes and text into pixels, with no knowledge of any screen."""
