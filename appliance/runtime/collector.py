"""Keeping Python's garbage collector from holding up a roll."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def short_collections() -> Iterator[None]:
    """Spare the collector all that start-up has made, which is most of what there is.

    A full collection stops every thread while it walks each imported class and rule table.
    """
    gc.collect()
    gc.freeze()
    try:
        yield
    finally:
        gc.unfreeze()
