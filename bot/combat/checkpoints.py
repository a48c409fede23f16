"""The places at which long work can be paused or abandoned by whoever is running it.

The rules have no clock, so they can't tell that a step is taking long. They pass a checkpoint with each
event and in any loop that can run for long without one, and leave the timing to their caller.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_action: ContextVar[Callable[[], None] | None] = ContextVar("checkpoint action", default=None)


def checkpoint() -> None:
    """Run the callback set by `at_checkpoints`, which may pause this work or abort it by raising."""
    if action := _action.get():
        action()


@contextmanager
def at_checkpoints(action: Callable[[], None]) -> Iterator[None]:
    """Call `action` each time that the code in this `with` block calls `checkpoint()`."""
    token = _action.set(action)
    try:
        yield
    finally:
        _action.reset(token)
