"""Plays a scripted evening through the real screens, for `zerotray screenshots`."""
