"""The bot's only database connection. One thread runs every query, so transactions never interleave."""

import asyncio
import logging
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from itertools import accumulate
from pathlib import Path
from typing import TypeVar, TypeVarTuple

import aiosqlite

from bot.combat.refusal import Refusal
from bot.store.file.opening import StartupError, connect, primary_code

__all__ = ["Batches", "Database", "StartupError", "open_database"]

log = logging.getLogger(__name__)

T = TypeVar("T")
Args = TypeVarTuple("Args")
Batches = Iterator[int]
"""A long job that yields wherever it can be paused. It yields roughly how many bytes it just changed."""

_BATCH_BYTES = 1024 * 1024
_ROW_BYTES = 1024  # added for every yield, so that many tiny changes also fill a batch
_SCRUB_RETRY = 10.0  # seconds

_DISK_FAULTS = {
    sqlite3.SQLITE_FULL: "disk is full",
    sqlite3.SQLITE_READONLY: "disk is read-only",
    sqlite3.SQLITE_BUSY: "database is locked by another program",
    sqlite3.SQLITE_IOERR: "disk is full or failing",
    sqlite3.SQLITE_CANTOPEN: "disk is full or read-only",
}


class Database:
    """Runs database functions off the event loop. A disk fault raises `Refusal`, a user-facing error."""

    def __init__(self, conn: sqlite3.Connection, worker: aiosqlite.Connection, held: ExitStack) -> None:
        self._conn = conn
        self._worker = worker
        self._held = held  # the file's lock
        self._durable = True
        self._closed = False
        self._next_scrub: asyncio.TimerHandle | None = None
        self._scrubbing: asyncio.Task[None] | None = None

    async def read(self, work: Callable[[sqlite3.Connection, *Args], T], *args: *Args) -> T:
        """Call `work` with the connection and these arguments, outside any transaction."""
        return await self._on_thread(lambda: work(self._conn, *args))

    async def write(
        self, work: Callable[[sqlite3.Connection, *Args], T], *args: *Args, durable: bool = True
    ) -> T:
        """Call `work` in one transaction.

        With `durable=False` the change survives a crash, but a power cut may lose it.
        """
        return await self._on_thread(lambda: self._transact(lambda conn: work(conn, *args), durable))

    async def write_in_batches(
        self, work: Callable[[sqlite3.Connection, *Args], Batches], *args: *Args
    ) -> None:
        """Run a long job as many small `durable=False` transactions, with other queries in between."""
        pieces = work(self._conn, *args)
        while not self._closed:
            began = time.perf_counter()
            if not await self.write(lambda _: _run_batch(pieces), durable=False):
                return
            await asyncio.sleep(time.perf_counter() - began)
        raise Refusal("Meleebot is restarting, so that was cut short. Try again in a moment.")

    async def scrub(self) -> None:
        """Empty the write-ahead log, where deleted data would otherwise stay until it is overwritten.

        This fails while another program, such as a backup, is reading. It is then retried until it works.
        """
        with suppress(Refusal):  # the fault is already logged, and the deletion still holds
            if self._closed or await self.read(_empty_log):
                return
        if self._next_scrub is None and not self._closed:
            self._next_scrub = asyncio.get_running_loop().call_later(_SCRUB_RETRY, self._scrub_again)

    async def close(self) -> None:
        """Finish the queued queries, then close the file and release its lock."""
        self._closed = True
        if self._next_scrub:
            self._next_scrub.cancel()
        with self._held:
            await self._worker.close()

    def _scrub_again(self) -> None:
        self._next_scrub, self._scrubbing = None, asyncio.create_task(self.scrub())

    async def _on_thread(self, job: Callable[[], T]) -> T:
        try:
            # The one private call into aiosqlite. Its public API crosses to the thread and back for every
            # statement, and a step has eight: that takes the reply ratio from 1.6 to 2.1, past its target.
            result: T = await self._worker._execute(job)  # type: ignore[no-untyped-call]
        except sqlite3.OperationalError as error:
            if (fault := _DISK_FAULTS.get(primary_code(error))) is None:
                raise
            log.warning("The %s (%s)", fault, error.sqlite_errorname)
            raise Refusal(
                f"The bot's {fault}, so nothing changed. Try again, and tell whoever hosts it if this lasts."
            ) from error
        return result

    def _transact(self, work: Callable[[sqlite3.Connection], T], durable: bool) -> T:
        conn = self._conn
        if durable != self._durable:
            conn.execute(f"PRAGMA synchronous = {'FULL' if durable else 'NORMAL'}")
            self._durable = durable
        conn.execute("BEGIN IMMEDIATE")
        with conn:  # commits, or rolls back if the work or the commit fails
            return work(conn)


async def open_database(path: Path | str) -> Database:
    """Create, check and migrate the database, or raise StartupError."""
    with ExitStack() as held:
        conn = await asyncio.to_thread(connect, path, held)
        worker = await aiosqlite.Connection(lambda: conn, iter_chunk_size=64)
        database = Database(conn, worker, held.pop_all())
    await database.scrub()  # the last run may have stopped before it could scrub
    return database


def _run_batch(pieces: Batches) -> bool:
    """Advance a long job by one transaction's worth of work. Return whether there may be more to do."""
    return any(changed >= _BATCH_BYTES for changed in accumulate(size + _ROW_BYTES for size in pieces))


def _empty_log(conn: sqlite3.Connection) -> bool:
    """Try to empty the write-ahead log and return success. Waiting for readers would stall all fights."""
    (timeout,) = conn.execute("PRAGMA busy_timeout").fetchone()
    conn.execute("PRAGMA busy_timeout = 0")
    try:
        busy, *_ = conn.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    finally:
        conn.execute(f"PRAGMA busy_timeout = {timeout}")
    return not busy
