"""Decides what landed dice answer, and books them. Start with `readings`."""
