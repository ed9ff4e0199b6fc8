"""Finds the top faces in a picture, and whatever may hide one."""
