"""Waiting for a condition, since a busy machine keeps to no timetable."""

import asyncio
import time
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")

PATIENCE = 60.0  # seconds; only a failing test ever waits this long


async def until(condition: Callable[[], T]) -> T:
    """The condition's first true value."""
    __tracebackhide__ = True
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, "Gave up waiting"
        await asyncio.sleep(0.01)
    return value
