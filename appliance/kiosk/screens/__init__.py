"""One module to a screen, or to a part that several screens share."""
