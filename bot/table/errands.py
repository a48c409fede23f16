"""Short-lived background work, one task per fight and kind, that retries only what may mend."""

import asyncio
import hashlib
import logging
from collections.abc import Awaitable, Callable

from bot.table import trouble
from bot.table.fights import Fight

log = logging.getLogger(__name__)

_BACK_OFF = (0.5, 1, 2, 4, 8, 16, 32)  # seconds; after that it waits for the next step or the hourly sweep


class Errands:
    def __init__(
        self, once: Callable[[Fight], Awaitable[bool]], channel_gone: Callable[[Fight], Awaitable[None]]
    ) -> None:
        """`once` does one piece of work, and returns False when it found none to do."""
        self._once = once
        self._channel_gone = channel_gone
        self._tasks: dict[Fight, asyncio.Task[None]] = {}

    @property
    def busy(self) -> bool:
        return bool(self._tasks)

    def wake(self, fight: Fight) -> None:
        if fight not in self._tasks:
            self._tasks[fight] = asyncio.create_task(self._run(fight))

    async def cancel(self) -> None:
        tasks = list(self._tasks.values())
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def _run(self, fight: Fight) -> None:
        try:
            await self._work(fight)
        except Exception:
            log.exception("Publishing failed in channel %s", fight.row.channel_id)
        finally:
            del self._tasks[fight]

    async def _work(self, fight: Fight) -> None:
        waits = iter(_BACK_OFF)
        while True:
            try:
                if not await self._once(fight):
                    return
                waits = iter(_BACK_OFF)
            except trouble.DISCORD_TROUBLE as problem:
                log.warning(
                    "Couldn't publish in channel %s: %s", fight.row.channel_id, trouble.describe(problem)
                )
                if trouble.code(problem) == trouble.UNKNOWN_CHANNEL:
                    await self._channel_gone(fight)
                if not trouble.passing(problem) or (wait := next(waits, None)) is None:
                    return
                await asyncio.sleep(wait)


def nonce(fight: Fight, *what: object) -> str:
    """The same for every attempt at one message, so that Discord drops the copies."""
    key = repr((fight.row.channel_id, fight.row.id, *what))
    return hashlib.blake2s(key.encode(), digest_size=12).hexdigest()
