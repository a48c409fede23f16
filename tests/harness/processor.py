"""The clock of long work, so that what counts as long doesn't depend on the machine that runs a test."""

import threading
from collections.abc import Callable

_TICK = 0.000_05  # so 200 checkpoints make work long


class CountedTime:
    """Stands in for `time` in `bot.table.long_work`. Each look at the clock moves it on by one tick."""

    def __init__(self) -> None:
        self.on_rest: Callable[[], None] = lambda: None  # called on the work's thread, in place of sleeping
        self._thread = threading.local()

    def thread_time(self) -> float:
        self._thread.looks = getattr(self._thread, "looks", 0) + 1
        return self._thread.looks * _TICK

    def sleep(self, seconds: float) -> None:
        self.on_rest()
