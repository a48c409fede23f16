"""Running slow work on threads, so that it delays only the fight that asked for it."""

import asyncio
import contextvars
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Literal, TypeVar, get_args
from weakref import WeakValueDictionary

from bot.combat.checkpoints import at_checkpoints

T = TypeVar("T")

Lane = Literal["short log", "long log"]
"""A queue of slow jobs. A job waits only for other jobs in the same lane."""

_LANE_THREADS = 4
_UNQUEUED_THREADS = 1_000  # more than one server may have fights; a thread is started only when it is needed
_MOMENT = 0.01  # seconds of processor time for which work may keep the event loop
_REST_AFTER = 0.005  # seconds of processor time between two rests


class _TakesLongError(Exception):
    """Raised from `checkpoint()` to abandon work that has blocked the event loop for too long."""


class LongWork:
    """Runs slow work on threads, pausing it when it calls `checkpoint()` so the rest of the bot can run."""

    def __init__(self) -> None:
        # asyncio's own threads are left free for private views and imports.
        self._lane_threads = {lane: ThreadPoolExecutor(_LANE_THREADS, lane) for lane in get_args(Lane)}
        self._unqueued_threads = ThreadPoolExecutor(_UNQUEUED_THREADS, "long work")
        self._turns: WeakValueDictionary[tuple[int, Lane], asyncio.Lock] = WeakValueDictionary()
        self._under_way: Counter[int] = Counter()  # by server

    async def run(self, guild_id: int, work: Callable[[], T]) -> T:
        """Run `work` on the event loop. If it turns out to be slow, start it again on a thread of its own.

        `work` must be safe to abandon wherever it calls `checkpoint()`. It never queues behind other work.
        """
        with suppress(_TakesLongError):
            return _run_unless_slow(work)
        return await self._on_thread(self._unqueued_threads, guild_id, work)

    async def run_in_lane(self, guild_id: int, lane: Lane, work: Callable[[], T]) -> T:
        """Run memory-hungry work on a thread, after the server's earlier jobs in the same queue (`lane`)."""
        async with self._turns.setdefault((guild_id, lane), asyncio.Lock()):
            return await self._on_thread(self._lane_threads[lane], guild_id, work)

    async def _on_thread(self, threads: ThreadPoolExecutor, guild_id: int, work: Callable[[], T]) -> T:
        loop, context = asyncio.get_running_loop(), contextvars.copy_context()
        self._under_way[guild_id] += 1
        try:
            return await loop.run_in_executor(threads, context.run, self._run_with_rests, guild_id, work)
        finally:
            self._under_way[guild_id] -= 1
            if not self._under_way[guild_id]:
                del self._under_way[guild_id]

    def _run_with_rests(self, guild_id: int, work: Callable[[], T]) -> T:
        """Run `work` with pauses, so that all slow jobs together take half of the interpreter's time.

        Servers get equal shares. If a thread never paused, every step would wait 5 ms for the interpreter
        after each of its many calls to SQLite and the network.
        """
        rested = time.thread_time()

        def rest() -> None:
            nonlocal rested
            if (worked := time.thread_time() - rested) >= _REST_AFTER:
                shares = max(1, len(self._under_way) * self._under_way[guild_id])
                time.sleep(worked * (2 * shares - 1))
                rested = time.thread_time()

        with at_checkpoints(rest):
            return work()


def _run_unless_slow(work: Callable[[], T]) -> T:
    # Processor time, so that a busy host doesn't make ordinary work look long.
    deadline = time.thread_time() + _MOMENT

    def give_up_if_late() -> None:
        if time.thread_time() >= deadline:
            raise _TakesLongError

    with at_checkpoints(give_up_if_late):
        return work()
