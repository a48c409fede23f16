"""One bot process on the wire tier's launcher, with a server of its own."""

import asyncio
import os
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

from benchmarks.server import Server
from tests.wire.loopback.rest import TOKEN
from tests.wire.process import BotProcess
from tests.wire.waiting import PATIENCE


@dataclass(frozen=True)
class RunningBot:
    server: Server
    process: BotProcess
    startup_seconds: float  # from starting Python to identifying on the gateway

    def megabytes(self, *, peak: bool = False) -> float:
        return megabytes(self.process.pid, peak=peak)

    def processor_seconds(self) -> float:
        """Return the processor time that all the bot's threads have used, as Linux counts it."""
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().rpartition(")")[2].split()
        user_ticks, system_ticks = map(int, fields[11:13])
        return (user_ticks + system_ticks) / os.sysconf("SC_CLK_TCK")


def megabytes(pid: int, *, peak: bool) -> float:
    """A process's resident memory, as Linux counts it."""
    lines = Path(f"/proc/{pid}/status").read_text().splitlines()
    status = dict(line.split(":", 1) for line in lines)
    return int(status["VmHWM" if peak else "VmRSS"].split()[0]) * 1024 / 1e6


@asynccontextmanager
async def running(
    database: Path, server: Server, script: Path | None = None, **settings: str
) -> AsyncIterator[RunningBot]:
    """Meleebot, or the script, with the default of every setting that isn't given."""
    async with server.listening():
        started = time.perf_counter()
        process = await BotProcess.spawn(
            "tests.wire.launcher", str(server.port), *([str(script)] if script else []),
            folder=database.parent,
            settings={"DISCORD_TOKEN": TOKEN, "MELEEBOT_DATABASE": str(database), **settings},
        )  # fmt: skip
        try:
            await asyncio.wait_for(server.identified.wait(), PATIENCE)
            yield RunningBot(server, process, time.perf_counter() - started)
        except Exception as error:
            error.add_note(process.log)
            raise
        finally:
            await process.kill()  # a clean stop would wait for boards that nobody is going to look at
    if "Traceback" in process.log:
        raise RuntimeError(f"The bot failed while it was measured:\n{process.log}")
