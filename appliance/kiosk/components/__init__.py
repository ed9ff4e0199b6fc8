"""Lays out the pieces that several screens share, such as buttons, pages and dice."""
