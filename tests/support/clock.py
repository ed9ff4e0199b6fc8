class FakeClock:
    """Moves only when slept on."""

    def __init__(self):
        self._now = 1000.0

    def __call__(self):
        return self._now

    def sleep(self, seconds):
        self._now += seconds
