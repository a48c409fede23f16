"""One run of the bot, as a process of its own."""

import asyncio
import os
import signal
import sys
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Self

import pytest

from tests.platforms import NO_SIGNALS, WINDOWS
from tests.wire.waiting import PATIENCE

_PROJECT = Path(__file__).parents[2]


class BotProcess:
    def __init__(self, process: asyncio.subprocess.Process) -> None:
        self.pid = process.pid
        self.log = ""  # all that it has printed so far
        self._process = process
        self.ended = asyncio.create_task(self._follow())

    @classmethod
    async def spawn(
        cls, module: str, *arguments: str, folder: Path, settings: Mapping[str, str], typed: str | None = None
    ) -> Self:
        """Run a module in a folder of its own, out of reach of the developer's .env and settings."""
        kept = {name: x for name, x in os.environ.items() if not name.startswith(("MELEEBOT_", "DISCORD_"))}
        process = await asyncio.create_subprocess_exec(
            sys.executable, "-m", module, *arguments,
            cwd=folder, env={**kept, "PYTHONPATH": str(_PROJECT), **settings},
            stdout=asyncio.subprocess.PIPE, stderr=asyncio.subprocess.STDOUT,
            stdin=None if typed is None else asyncio.subprocess.PIPE,
            start_new_session=typed is not None,  # or getpass would ask on the developer's terminal
        )  # fmt: skip
        if typed is not None:
            process.stdin.write(typed.encode())
            process.stdin.close()
        return cls(process)

    def signal(self, name: str) -> None:
        """Send a signal, such as "SIGTERM". On Windows the rest of the test is skipped."""
        if WINDOWS:
            pytest.skip(NO_SIGNALS)
        with suppress(ProcessLookupError):
            self._process.send_signal(signal.Signals[name])

    async def exit_code(self) -> int:
        return await asyncio.wait_for(asyncio.shield(self.ended), PATIENCE)

    async def stop(self) -> int:
        self.signal("SIGTERM")
        return await self.exit_code()

    async def kill(self) -> None:
        with suppress(ProcessLookupError):
            self._process.kill()
        await self.exit_code()

    async def _follow(self) -> int:
        async for line in self._process.stdout:
            self.log += line.decode(errors="replace").replace("\r\n", "\n")
        return await self._process.wait()
