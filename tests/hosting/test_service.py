"""The process's life, around a bot whose connection is only pretended."""

import asyncio
import logging
import os
import signal
import sys
import time

import discord
import pytest
from discord.ext.commands import AutoShardedBot

from bot.hosting import service
from bot.hosting.backoff import FREE_LOGINS, LoginBackoff
from bot.hosting.heartbeat import STALE_SECONDS, health_problem
from bot.hosting.logs import RedactingFormatter
from bot.hosting.service import explain_error, serve
from bot.settings import Settings
from bot.store.database import StartupError, open_database
from bot.store.file.opening import beside


class OfflineBot(AutoShardedBot):
    def __init__(self, settings, failure=None):
        super().__init__((), intents=discord.Intents.none())
        self.settings, self.failure = settings, failure
        self.started = asyncio.Event()

    async def start(self, token):
        self.loop = asyncio.get_running_loop()
        self.database = await open_database(self.settings.database)
        if self.failure:
            raise self.failure
        self.started.set()
        await asyncio.Event().wait()

    async def close(self):
        await self.database.close()

    async def tell(self, event, shard_id):
        self.dispatch(event, shard_id)
        await asyncio.sleep(0)


@pytest.fixture
def settings(tmp_path):
    return Settings(database=tmp_path / "meleebot.db", shards=2)


async def test_health_follows_the_gateway_until_a_signal_stops_the_bot(settings):
    bot = OfflineBot(settings)
    serving = asyncio.create_task(serve(settings, lambda _: bot))
    await bot.started.wait()
    try:
        await bot.tell("shard_connect", 0)
        assert "not connected" in health_problem(settings.database)
        await bot.tell("shard_connect", 1)
        assert health_problem(settings.database) is None
        await bot.tell("shard_disconnect", 0)
        assert "not connected" in health_problem(settings.database)
        await bot.tell("shard_resumed", 0)
        assert health_problem(settings.database) is None
        os.utime(beside(settings.database, ".health"), (0, time.time() - STALE_SECONDS - 1))
        assert "unresponsive" in health_problem(settings.database)
    finally:
        signal.raise_signal(signal.SIGTERM)
        await serving
    assert "No bot is running" in health_problem(settings.database)
    assert not beside(settings.database, ".logins").exists()


async def test_a_bot_that_never_reaches_the_gateway_is_replaced(settings, monkeypatch):
    closed = []

    class Unreachable(OfflineBot):
        async def start(self, token):
            if len(closed) == 2:
                raise discord.LoginFailure
            await asyncio.Event().wait()

        async def close(self):
            closed.append(self)

    monkeypatch.setattr(service, "_GATEWAY_SECONDS", 0)
    with pytest.raises(discord.LoginFailure):
        await serve(settings, Unreachable)
    assert len(set(closed)) == 3


async def test_a_bad_database_is_reported_before_any_login(settings):
    settings.database.write_text("not a database" * 100)
    with pytest.raises(StartupError):
        await serve(settings, lambda _: pytest.fail("The bot was created"))


async def test_rejected_logins_add_up_to_a_wait(settings):
    for _ in range(FREE_LOGINS):
        with pytest.raises(discord.LoginFailure) as rejected:
            await serve(settings, lambda _: OfflineBot(settings, discord.LoginFailure()))
    assert "DISCORD_TOKEN" in explain_error(rejected.value)
    assert LoginBackoff(settings.database, 300).wait(now=0) == 2


def test_only_what_the_host_can_mend_gets_one_line():
    assert "can't be reached" in explain_error(ConnectionRefusedError())
    assert explain_error(KeyError("bug")) is None


def test_a_day_of_crashes_stays_far_below_the_login_limit(settings):
    backoff = LoginBackoff(settings.database, settings.login_backoff)
    now, logins = 0.0, 0
    while now < 24 * 60 * 60:
        now += backoff.wait(now)
        backoff.note_login(now)
        now, logins = now + 1, logins + 1
    assert logins <= 300
    backoff.note_login(now + 3600)
    assert backoff.wait(now + 3600) == 0


def test_no_token_reaches_a_log():
    try:
        raise OSError("POST /api/v10/interactions/12/sesame1/callback with Bot sesame.2")
    except OSError:
        arguments = ("/webhooks/34/sesame-3/messages/@original", {"token": "sesame_4"})
        record = logging.LogRecord("discord", logging.ERROR, "", 0, "%s %s", arguments, sys.exc_info())
    text = RedactingFormatter("sesame.2").format(record)
    assert "sesame" not in text
    assert "/interactions/12/[token]/callback" in text
