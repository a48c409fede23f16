"""Retrying a failed message or board in the background, with a longer wait after each failure."""

import asyncio
import hashlib
import logging
from collections.abc import Awaitable, Callable

from bot.table.cache import LoadedFight
from bot.table.delivery.calls import discord_errors

log = logging.getLogger(__name__)

_FIRST_WAIT, _LONGEST_WAIT = 0.5, 256.0  # seconds between tries, doubling for as long as an outage lasts


class RetryingTasks:
    """Runs a sending job, such as updating the board, with retries and at most one task for each fight."""

    def __init__(
        self,
        once: Callable[[LoadedFight], Awaitable[bool]],
        channel_gone: Callable[[LoadedFight], Awaitable[None]],
    ) -> None:
        """`once` does one piece of work, and returns False if there was nothing to do."""
        self._once = once
        self._channel_gone = channel_gone
        self._tasks: dict[LoadedFight, asyncio.Task[None]] = {}
        self._retries: dict[LoadedFight, tuple[asyncio.TimerHandle, float]] = {}

    @property
    def busy(self) -> bool:
        return bool(self._tasks)

    def wake(self, fight: LoadedFight) -> None:
        """Start a fight's task now, skipping any retry delay: a new command suggests Discord is back."""
        if fight in self._tasks:
            return
        timer, wait = self._retries.pop(fight, (None, _FIRST_WAIT))
        if timer:
            timer.cancel()
        self._tasks[fight] = asyncio.create_task(self._run(fight, wait))

    async def cancel(self) -> None:
        for timer, _ in self._retries.values():
            timer.cancel()
        tasks = list(self._tasks.values())
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def _run(self, fight: LoadedFight, wait: float) -> None:
        try:
            await self._work(fight, wait)
        except Exception:
            log.exception("Publishing failed in channel %s", fight.row.channel_id)
        finally:
            del self._tasks[fight]

    async def _work(self, fight: LoadedFight, wait: float) -> None:
        try:
            while await self._once(fight):
                wait = _FIRST_WAIT
        except discord_errors.ANY_FAILURE as problem:
            log.warning(
                "Couldn't publish in channel %s: %s", fight.row.channel_id, discord_errors.describe(problem)
            )
            if discord_errors.code(problem) == discord_errors.UNKNOWN_CHANNEL:
                await self._channel_gone(fight)
            elif discord_errors.is_temporary(problem):
                timer = asyncio.get_running_loop().call_later(wait, self.wake, fight)
                self._retries[fight] = timer, min(2 * wait, _LONGEST_WAIT)


def nonce(fight: LoadedFight, *what: object) -> str:
    """Return a key that is the same for every attempt at one message, so that Discord drops duplicates."""
    key = repr((fight.row.channel_id, fight.row.id, *what))
    return hashlib.blake2s(key.encode(), digest_size=12).hexdigest()
