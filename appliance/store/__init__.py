"""Reads and writes the data folder. Start with `store`."""

import logging

# Faults reach people as faults. Without this, a command would print each one twice.
logging.getLogger(__name__).addHandler(logging.NullHandler())
