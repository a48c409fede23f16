"""The real worker with one fault, named by the first argument. The second is a folder to leave notes in."""

import os
import signal
import sys
import threading
from itertools import islice
from pathlib import Path

from bot.worker import __main__ as worker

fault, notes = sys.argv[1], Path(sys.argv[2])
real_series = worker.play_series
now = 0.0


def stuck_series(*arguments):
    """Play some fights, and then one that never ends, while the time runs out."""
    global now
    yield from islice(real_series(*arguments), int(fault.removeprefix("stuck after ")))
    now = 1e6
    threading.Event().wait()


def broken_series(*arguments):
    yield next(real_series(*arguments))
    raise ZeroDivisionError("a fault in the rules")


def held_series(*arguments):
    """Wait until the test lets it play."""
    (notes / f"{os.getpid()}.pid").touch()
    while not (notes / "go").exists():
        threading.Event().wait(0.01)
    yield from real_series(*arguments)


def paused_series(*arguments):
    """Play one fight, and then wait."""
    series = real_series(*arguments)
    yield next(series)
    while not (notes / "go").exists():
        threading.Event().wait(0.01)
    yield from series


if fault == "killed":
    os.kill(os.getpid(), signal.SIGTERM)
if fault == "hung":
    threading.Event().wait()
if fault.startswith("stuck"):
    worker._PROGRESS_EVERY = 0.05
    worker.monotonic = lambda: now
worker.play_series = {"broken": broken_series, "held": held_series, "paused": paused_series}.get(
    fault, stuck_series
)
worker.main()
