"""Starting, reading from and stopping the process that plays one forecast.

`multiprocessing` isn't used, because it would rerun the main script of a program that embeds the bot. The
process is read and timed on threads, because the simulator's virtual clock waits for threads but not for
pipes.
"""

import asyncio
import os
import subprocess
import sys
import threading
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from msgspec import json

from bot.combat.forecast.results import Odds
from bot.worker.messages import Finished, ForecastJob, Progress

_COMMAND = (sys.executable, "-P", "-m", "bot.worker")  # -P ignores any `bot` in the current folder
_NICENESS = 10  # added to the bot's own. The worker still gets a tenth of a busy core, enough to answer.
_GRACE = 15.0  # seconds past its time limit, after which a worker counts as hung

_decode = json.Decoder(Progress | Finished).decode


class WorkerError(Exception):
    """The process that simulates fights couldn't start, or it ended without a result."""


class WorkerProcess:
    """A process that simulates one fight many times. It starts as soon as this object is created."""

    def __init__(self) -> None:
        try:
            self._process = _start()
        except OSError as error:
            raise WorkerError(f"It couldn't start: {error}") from error

    async def play(self, job: ForecastJob, on_progress: Callable[[Odds], Awaitable[None]]) -> Finished:
        """Send the job to the worker and wait for the result. The process is always stopped afterwards."""
        loop = asyncio.get_running_loop()
        thread = ThreadPoolExecutor(1, "forecast")  # not asyncio's own threads, which the boards need
        watchdog = threading.Timer(job.seconds + _GRACE, self.kill)
        watchdog.start()
        try:
            await loop.run_in_executor(thread, self._send, job)
            while isinstance(message := await loop.run_in_executor(thread, self._receive), Progress):
                if message.odds:
                    await on_progress(message.odds)
            return message
        finally:
            watchdog.cancel()
            self.kill()
            cleaned_up = loop.run_in_executor(thread, self._clean_up)
            thread.shutdown(wait=False)
            await asyncio.shield(cleaned_up)

    def kill(self) -> None:
        self._process.kill()

    def _send(self, job: ForecastJob) -> None:
        assert self._process.stdin is not None
        with suppress(OSError), self._process.stdin as pipe:  # if the worker has died, `_receive` reports it
            pipe.write(json.encode(job))

    def _receive(self) -> Progress | Finished:
        process = self._process
        assert process.stdout is not None
        assert process.stderr is not None
        if (line := process.stdout.readline()).endswith(b"\n"):
            return _decode(line)
        error_output = process.stderr.read().decode(errors="replace")
        raise WorkerError(f"It ended with code {process.wait()}.\n{error_output}".strip())

    def _clean_up(self) -> None:
        with self._process:  # leaving the block closes the pipes and waits for the process
            pass


def _start() -> subprocess.Popen[bytes]:
    # Pass on sys.path, so that the worker finds the rules even in a folder that a script has added.
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(map(str, sys.path))}
    environment.pop("DISCORD_TOKEN", None)
    pipe, flags = subprocess.PIPE, 0
    if sys.platform == "win32":
        flags = subprocess.BELOW_NORMAL_PRIORITY_CLASS | subprocess.CREATE_NEW_PROCESS_GROUP
    # A separate process group keeps Ctrl-C from the worker, so that the bot can stop it cleanly.
    process = subprocess.Popen(
        _COMMAND, stdin=pipe, stdout=pipe, stderr=pipe, env=environment, process_group=0, creationflags=flags
    )
    if sys.platform != "win32":
        with suppress(ProcessLookupError):  # if the worker has died, `_receive` reports it
            os.setpriority(os.PRIO_PROCESS, process.pid, os.getpriority(os.PRIO_PROCESS, 0) + _NICENESS)
    return process
