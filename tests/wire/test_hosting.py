"""Starting the real process: what it refuses, when it logs in, and what it registers."""

import asyncio
import sqlite3
import time
from contextlib import closing

import pytest

from bot.hosting.backoff import FREE_LOGINS, LoginBackoff
from bot.store import meta
from bot.store.database import open_database
from tests.wire.waiting import until

SYNC = ("PUT", "/applications/*/commands")


async def last_words(process):
    assert await process.exit_code() == 1
    assert "Traceback" not in process.log
    return process.log.splitlines()[-1]


def corrupt(database):
    sound = database.read_bytes()
    database.write_bytes(sound[:4096] + b"\xff" * (len(sound) - 4096))


def from_the_future(database):
    with closing(sqlite3.connect(database)) as conn:
        conn.execute("PRAGMA user_version = 999")


@pytest.mark.parametrize(("spoil", "said"), [(corrupt, "corrupt"), (from_the_future, "newer Meleebot")])
async def test_an_unusable_database_is_refused_untouched_before_any_login(wire, spoil, said):
    await (await open_database(wire.database)).close()
    spoil(wire.database)
    before = wire.database.read_bytes()
    assert said in await last_words(await wire.launch())
    assert wire.database.read_bytes() == before
    assert wire.rest.calls == []


async def test_a_second_process_is_refused_and_the_first_plays_on(wire, channel, bot):
    assert "already running" in await last_words(await wire.launch())
    assert wire.gateway.logins == 1
    assert (await wire.command("health"))[0] == 0
    await channel.bryn.press("Pass")
    assert (await channel.report())["up"] == "Ash"


async def test_a_rejected_token_stops_the_bot_and_a_loop_of_them_waits(wire):
    backoff, settings = LoginBackoff(wire.database, 300), {"DISCORD_TOKEN": "revoked.token"}
    for _ in range(FREE_LOGINS + 10):
        backoff.note_login(time.time() - 400)  # long enough ago for one more try
    rejected = await wire.launch(MELEEBOT_LOG_LEVEL="DEBUG", **settings)
    assert "rejected DISCORD_TOKEN" in await last_words(rejected)
    assert "revoked.token" not in rejected.log

    waiting = await wire.launch(**settings)
    await until(lambda: "before logging in" in waiting.log)
    assert await waiting.stop() == 0
    assert [call.status for call in wire.rest.calls] == [401]


async def test_a_gateway_outage_at_start_up_costs_one_line_a_try(wire):
    wire.gateway.refusals = 1
    bot = await wire.start()
    (line,) = [line for line in bot.log.splitlines() if "Failed to connect" in line]
    assert "503" in line
    assert "Traceback" not in bot.log


async def test_a_backup_taken_in_play_restores_and_commands_sync_only_when_changed(wire, channel, bot):
    backup = asyncio.create_task(wire.command("backup", "backup.db"))
    while not backup.done():
        await channel.gm.run("damage", who="Ash", amount="1")
        await channel.gm.run("heal", who="Ash", amount="1")
        await asyncio.sleep(0.02)
    assert backup.result()[0] == 0
    await channel.bryn.press("Pass")
    refused, said = await wire.command("restore", "backup.db")
    assert refused
    assert "Stop it first" in said
    await bot.kill()

    assert (await wire.command("restore", "backup.db"))[0] == 0
    restored = await wire.start()
    assert (await channel.report())["up"] == "Bryn"
    await channel.gm.run("init show", repost=True)
    await until(lambda: channel.board_shows("**Bryn** is up") and "**Bryn** is up" in channel.live.content)
    await channel.bryn.press("Pass", channel.live)
    assert (await channel.report())["up"] == "Ash"
    assert len(wire.rest.matching(*SYNC)) == 1

    assert await restored.stop() == 0
    with closing(sqlite3.connect(wire.database)) as conn, conn:
        meta.put(conn, "commands", "as an older release left it")
    await wire.start()
    assert len(wire.rest.matching(*SYNC)) == 2
