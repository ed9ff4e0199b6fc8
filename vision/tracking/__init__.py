"""Follows frames: notices when dice come to rest, and which of them were thrown."""
