"""The health check: the bot keeps touching a file beside its database, and the check reads its age."""

import asyncio
import logging
import os
import time
from contextlib import suppress
from pathlib import Path

from bot.store.file.opening import PRIVATE_FILE, beside, in_use

log = logging.getLogger(__name__)

_BEAT_SECONDS = 5
STALE_SECONDS = 30


class Heartbeat:
    """The health file, which is touched regularly while every shard is connected and removed otherwise."""

    def __init__(self, database: Path | str, shards: int) -> None:
        self._file = _file(database)
        self._shards = shards
        self._connected: set[int] = set()

    async def shard_up(self, shard_id: int) -> None:
        self._connected.add(shard_id)
        self._beat()

    async def shard_down(self, shard_id: int) -> None:
        self._connected.discard(shard_id)
        self._beat()

    async def keep_beating(self) -> None:
        """Touch the file until cancelled. This runs on the event loop, so a frozen loop fails the check."""
        try:
            while True:
                self._beat()
                await asyncio.sleep(_BEAT_SECONDS)
        finally:
            self.clear()

    def clear(self) -> None:
        """Remove the file, so that the bot is reported as not connected."""
        with suppress(OSError):  # if it can't be removed, it goes stale
            self._file.unlink()

    def _beat(self) -> None:
        if len(self._connected) < self._shards:
            self.clear()
            return
        try:
            self._file.touch(PRIVATE_FILE)
        except OSError as error:
            log.warning("The heartbeat can't be written to %s: %s", self._file, error.strerror)


def health_problem(database: Path | str) -> str | None:
    """Describe what is wrong with the bot that uses this database, or return None if it is healthy."""
    lock = beside(database, ".lock")
    if os.access(lock, os.F_OK) and not os.access(lock, os.R_OK):
        return f"This user can't read {lock}. Run the check as the bot's user."
    if not in_use(database):
        return f"No bot is running on {database}."
    try:
        silence = time.time() - _file(database).stat().st_mtime
    except OSError:
        return "The bot is running but is not connected to Discord."
    return f"The bot has been unresponsive for {silence:.0f} seconds." if silence > STALE_SECONDS else None


def _file(database: Path | str) -> Path:
    return beside(database, ".health")
