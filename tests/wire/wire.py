"""A Discord on a free loopback port, and the bot processes that talk to it."""

import atexit
import ssl
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Self

from aiohttp import web

from tests.wire import disk
from tests.wire.channel import WireChannel
from tests.wire.launcher import HOST
from tests.wire.loopback.gateway import Gateway
from tests.wire.loopback.rest import TOKEN, Rest
from tests.wire.loopback.world import WireDiscord
from tests.wire.process import BotProcess
from tests.wire.waiting import until

# Where bytecode is switched off, compiling discord.py anew would be most of every start.
_BYTECODE = TemporaryDirectory()
_QUICK_START = {"PYTHONPYCACHEPREFIX": _BYTECODE.name, "PYTHONDONTWRITEBYTECODE": ""}
atexit.register(_BYTECODE.cleanup)


class Wire:
    def __init__(self, folder: Path, tls: ssl.SSLContext | None = None) -> None:
        self.folder = folder
        self.database = folder / "meleebot.db"
        self.discord = WireDiscord()
        self.rest = Rest(self.discord)
        self.gateway = Gateway(self.discord.backend)
        self.processes: list[BotProcess] = []
        self._port = 0
        self._tls = tls

    @classmethod
    @asynccontextmanager
    async def running(cls, folder: Path, tls: ssl.SSLContext | None = None) -> AsyncIterator[Self]:
        wire, app = cls(folder, tls), web.Application(client_max_size=10 * 2**20)
        app.router.add_route("*", "/api/v10/{path:.*}", wire.rest.serve_api)
        app.router.add_get("/cdn/{path:.*}", wire.rest.serve_cdn)
        app.router.add_get("/gateway", wire.gateway.serve)
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await runner.setup()
        try:
            await web.TCPSite(runner, HOST, 0, ssl_context=tls).start()
            wire._port = runner.addresses[0][1]
            yield wire
        finally:
            for process in wire.processes:
                await process.kill()
            await runner.cleanup()

    def new_channel(self) -> WireChannel:
        """A channel in a new server with three new members. The bot has only its invite's permissions."""
        server = self.discord.invite("Table")
        members = [server.add_member(self.discord.create_user(name)) for name in ("GM", "Ash", "Bryn")]
        return WireChannel(server.create_text_channel("arena"), members)

    async def start(self, script: Path | None = None, **settings: str) -> BotProcess:
        """Start the bot, or the script, and wait until it has logged in. Settings go in its environment."""
        logins = self.gateway.logins
        process = await self.launch(script, **settings)
        await until(lambda: self.gateway.logins > logins or process.ended.done())
        assert not process.ended.done(), process.log
        process.ended.add_done_callback(lambda _: self.discord.abandon())
        return process

    async def launch(self, script: Path | None = None, **settings: str) -> BotProcess:
        """Start it without waiting."""
        arguments = [str(self._port), *([str(Path.cwd() / script)] if script else [])]
        return await self._spawn("tests.wire.launcher", arguments, settings)

    async def published(self) -> None:
        """Wait until the bot has drawn every board, sent every live message and deleted the old ones."""
        await until(lambda: disk.all_published(self.database))

    async def command(self, *arguments: str) -> tuple[int, str]:
        """Run `meleebot backup`, `restore` or `health` beside the bot, for its exit code and its output."""
        process = await self._spawn("tests.wire.offline", list(arguments), {})
        return await process.exit_code(), process.log

    async def doctor(self, **settings: str) -> tuple[int, str]:
        """Run `meleebot doctor` against this Discord, for its exit code and its output."""
        process = await self._spawn("tests.wire.launcher", [str(self._port), "doctor"], settings)
        return await process.exit_code(), process.log

    async def set_up(self, *answers: str, **settings: str) -> tuple[int, str]:
        """Run `meleebot setup` against this Discord, and type these answers."""
        process = await BotProcess.spawn(
            "tests.wire.launcher", str(self._port), "setup",
            folder=self.folder, settings=settings, typed="".join(f"{x}\n" for x in answers),
        )  # fmt: skip
        return await process.exit_code(), process.log

    def reply_seconds(self) -> dict[int, float]:
        """From the delivery of each interaction to the arrival of its first answer, by its id."""
        seconds: dict[int, float] = {}
        for call in self.rest.matching("POST", "/interactions/*"):
            interaction_id = int(call.path.split("/")[2])
            seconds.setdefault(interaction_id, call.at - self.discord.delivered_at[interaction_id])
        return seconds

    async def _spawn(self, module: str, arguments: list[str], settings: dict[str, str]) -> BotProcess:
        settings = {
            "DISCORD_TOKEN": TOKEN,
            "MELEEBOT_DATABASE": str(self.database),
            "WIRE_TLS": "1" if self._tls else "",
            **_QUICK_START,
            **settings,
        }
        self.processes.append(
            await BotProcess.spawn(module, *arguments, folder=self.folder, settings=settings)
        )
        return self.processes[-1]
