"""Keeping the bot under Discord's limit of 50 calls a second. Replies are exempt, and boards go last."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

_GAP = 1 / 45  # seconds; the rest of the 50 is for calls that the network bunches together
_BEHIND = 0.004  # seconds by which a sleep overruns while steps are queueing for the processor
_LONGEST_YIELD = 0.25  # so that a host which is always busy still draws four boards a second


class _Queue:
    """Lets callers through one at a time, in order, and not before `opens_at`.

    Callers wait by sleeping, because a simulated clock stands still while any task waits on a lock.
    """

    def __init__(self) -> None:
        self.opens_at = 0.0
        self._waiting: deque[object] = deque()

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        ticket = object()
        self._waiting.append(ticket)
        try:
            # Check again after each sleep, since a message may have taken this turn.
            while (ahead := self._waiting.index(ticket)) or self.opens_at > _now():  # noqa: ASYNC110
                await asyncio.sleep(max(0, self.opens_at - _now()) + ahead * _GAP)
            self.opens_at = _now() + _GAP
            yield
        finally:
            self._waiting.remove(ticket)


class RateLimit:
    """Spaces out the bot's own calls to Discord. Each caller waits here just before its call."""

    def __init__(self) -> None:
        self._messages, self._boards = _Queue(), _Queue()

    async def before_message(self) -> None:
        """Wait for a turn to send a message. It may ping someone, so it goes before pinned-board updates."""
        async with self._messages.turn():
            self._boards.opens_at = max(self._boards.opens_at, _now()) + _GAP

    async def before_board(self) -> None:
        """Wait for a turn at a low-priority call: updating a pinned board, or tidying old messages."""
        async with self._boards.turn():
            await _wait_until_idle()


async def _wait_until_idle() -> None:
    """Wait until the event loop is nearly idle, so that drawing (up to a third of a core) delays no ping."""
    give_up = _now() + _LONGEST_YIELD
    while (asked := _now()) < give_up:
        await asyncio.sleep(0)
        if _now() - asked < _BEHIND:
            return


def _now() -> float:
    return asyncio.get_running_loop().time()
