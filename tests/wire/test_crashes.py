"""Signals and a full disk, on the real process."""

import asyncio
import sqlite3
import sys
from contextlib import closing

import pytest

from tests.platforms import needs_signals
from tests.wire import disk
from tests.wire.crash_soak import CrashSoak
from tests.wire.loopback.rest import Fault
from tests.wire.loopback.world import UnansweredError
from tests.wire.waiting import until

REPLY = ("POST", "/interactions/*/callback")
FOLLOW_UP = ("POST", "/webhooks/*")


async def test_kills_at_random_moments_lose_and_jam_nothing(wire):
    soak = CrashSoak(wire, seed=1)
    await soak.run(kills=3)
    assert soak.tally["kills"] == 3


async def test_a_kill_between_commit_and_reply_loses_neither_the_step_nor_its_ping(wire, channel, bot):
    never = wire.rest.inject(Fault(*REPLY, gate=asyncio.Event()))
    attack = asyncio.create_task(channel.bryn.run("attack", target="Ash", roll=14))
    await until(lambda: never.hits)
    await bot.kill()
    with pytest.raises(UnansweredError):
        await attack
    await wire.start()
    await wire.published()
    assert channel.pinged(channel.ash)
    await channel.ash.press("Dodge", channel.live)
    assert (await channel.report())["waiting_for"] == []


@pytest.mark.parametrize("lands", [False, True])
async def test_a_kill_during_the_follow_up_keeps_the_record_and_the_ping(wire, channel, bot, lands):
    pressed = channel.live
    never = wire.rest.inject(Fault(*FOLLOW_UP, lands=lands, gate=asyncio.Event()))
    await channel.bryn.press("Pass")
    await until(lambda: never.hits)
    await bot.kill()
    await wire.start()
    await wire.published()
    assert channel.has_one_live_message()
    assert channel.messages[-2].id == pressed.id
    assert channel.pinged(channel.ash)


async def test_a_step_that_beats_the_catching_up_still_sends_the_owed_ping(wire, channel, bot):
    await bot.stop()
    await wire.start()
    await asyncio.sleep(0.5)  # lets the catching up find nothing; if it comes later, it pings too
    with closing(sqlite3.connect(wire.database)) as conn, conn:
        conn.execute("UPDATE encounters SET cue_sent = 0")
    await channel.gm.run("damage", who="Ash", amount="3")
    await wire.published()
    assert channel.pinged(channel.bryn)


@needs_signals
async def test_a_kill_just_after_a_late_reply_buried_the_live_one(wire, channel, bot):
    late = wire.rest.inject(Fault(*REPLY, gate=asyncio.Event()))
    first = asyncio.create_task(channel.gm.run("init next"))
    await until(lambda: late.hits)
    await channel.gm.run("init next")
    await until(lambda: channel.board_shows("**Ash** is up on 12"))
    await channel.gm.run("init show")  # by its answer, the bot has noted that the second reply landed
    bot.signal("SIGSTOP")
    late.gate.set()
    await first
    await bot.kill()
    assert not channel.has_one_live_message()
    await wire.start()
    await wire.published()
    assert channel.has_one_live_message()
    assert "**Ash** is up on 12" in channel.live.content


async def test_a_kill_while_posting_the_board_leaves_one_current_board(wire, channel, bot):
    backend = wire.discord.backend
    backend.delete_message(channel.channel.id, channel.boards[0].id)
    wire.rest.inject(Fault("POST", "/channels/*/messages", lands=True, gate=asyncio.Event()))
    await channel.gm.run("damage", who="Ash", amount="3")
    await until(lambda: channel.boards)
    await bot.kill()
    backend.delete_message(channel.channel.id, channel.boards[0].id)  # its nonce now fetches a ghost
    await wire.start()
    await wire.published()
    assert channel.board_shows("27/30")


@needs_signals
async def test_sigterm_finishes_the_step_in_hand_and_closes_cleanly(wire, channel, bot):
    held = wire.rest.inject(Fault(*REPLY, gate=asyncio.Event()))
    attack = asyncio.create_task(channel.bryn.run("attack", target="Ash", roll=14))
    await until(lambda: held.hits)
    bot.signal("SIGTERM")
    while "restarting" not in (await channel.gm.run("init show")).text:
        assert not bot.ended.done()
    held.gate.set()
    await attack
    assert await bot.exit_code() == 0
    assert "Traceback" not in bot.log
    assert not (wire.folder / "meleebot.db-wal").exists()
    assert disk.all_published(wire.database)
    assert channel.pinged(channel.ash)


@pytest.mark.skipif(sys.platform != "linux", reason="limits another process's file size")
async def test_a_disk_that_takes_no_more_refuses_the_step_and_loses_nothing(wire, channel, bot):
    import resource  # Windows has none

    before = await channel.report()
    roomy = resource.prlimit(bot.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, (0, roomy[1]))
    refusal = await channel.bryn.press("Pass")
    assert "disk is full" in refusal.text
    assert refusal.private
    assert await channel.report() == before
    resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, roomy)
    await channel.bryn.press("Pass")
    assert (await channel.report())["up"] == "Ash"
    await bot.kill()
    assert disk.integrity(wire.database) == ["ok"]
