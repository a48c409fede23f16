"""Timers through outages, and where a fight can't go on."""

import asyncio
import math
from unittest.mock import AsyncMock, patch

import pytest

from bot.store.fights import encounters
from bot.table.lost_channels import LostChannels
from tests.fights.tactics.waiting import DAY, HOUR, MINUTE, gateway, stay_stopped, time_outs, wait


@pytest.fixture
def rings():
    """One entry for each time that the alarm has looked for deadlines that passed."""
    moments, due_by = [], encounters.channels_due_by

    def counted(conn, moment):
        moments.append(moment)
        return due_by(conn, moment)

    with patch.object(encounters, "channels_due_by", counted):
        yield moments


async def check_clock_is_fresh(fight):
    assert (fight.pings, time_outs(fight), await fight.up()) == ([], 0, "Bryn")
    fight.check_live_message()
    await wait(fight, HOUR - 2 * MINUTE)
    assert fight.pings == []
    await wait(fight, HOUR + 3 * MINUTE)
    assert (fight.pings, time_outs(fight)) == (["Bryn", "Ash"], 1)


async def set_read_only(fight, on):
    await fight.world.bot.table.database.read(lambda conn: conn.execute(f"PRAGMA query_only = {on}").close())


async def test_a_week_stopped_plays_nothing_and_pings_nobody(by_post):
    stale = by_post.live.text
    await stay_stopped(by_post, 7 * DAY)
    assert by_post.live.text != stale
    await check_clock_is_fresh(by_post)


@pytest.mark.parametrize("back", [("shard_resumed", 0), ("shard_ready", 0), ("ready",)], ids=lambda x: x[0])
async def test_a_week_without_the_gateway_does_the_same(by_post, back):
    await gateway(by_post, "shard_disconnect", 0)
    await wait(by_post, 7 * DAY if back == ("ready",) else 3 * HOUR)
    await gateway(by_post, *back)
    await check_clock_is_fresh(by_post)


async def test_a_connection_that_drops_again_at_once_leaves_the_clocks_stopped(by_post):
    fight, bot = by_post, by_post.world.bot
    await gateway(fight, "shard_disconnect", 0)
    with fight.env._bot_scope():
        bot.dispatch("shard_resumed", 0)
    await gateway(fight, "shard_disconnect", 0)
    await wait(fight, 5 * HOUR)
    assert (fight.pings, time_outs(fight)) == ([], 0)


async def test_a_short_outage_leaves_the_clock_as_it_was(by_post):
    await gateway(by_post, "shard_disconnect", 0)
    await wait(by_post, 30 * MINUTE)
    await gateway(by_post, "shard_resumed", 0)
    await wait(by_post, 31 * MINUTE)
    assert by_post.pings == ["Bryn"]


async def test_a_failing_disk_is_tried_once_a_minute_and_costs_nobody_their_turn(by_post, rings):
    fight = by_post
    await wait(fight, 2 * HOUR - MINUTE)
    await set_read_only(fight, True)
    rings.clear()
    with fight.expecting_problems():
        await wait(fight, 10 * MINUTE)
    assert len(rings) <= 10
    await set_read_only(fight, False)
    await wait(fight, MINUTE)
    await check_clock_is_fresh(fight)


async def test_an_ended_fight_has_no_clock_until_it_is_reopened(by_post, rings):
    fight = by_post
    await fight.gm.run("save call", who="Ash", kind="magic")
    await fight.gm.run("init end")
    await wait(fight, DAY)
    assert fight.pings == []
    assert len(rings) <= 1
    await fight.gm.run("undo")
    await wait(fight, HOUR + 5)
    assert fight.pings == ["Ash"]


@pytest.mark.parametrize("told", [True, False], ids=["with an event", "without"])
async def test_a_deleted_channel_has_no_clock(by_post, rings, told):
    fight, backend = by_post, by_post.env.backend
    with patch.object(backend, "subscribers", backend.subscribers if told else []):
        backend.delete_channel(fight.channel.id)
    await wait(fight, DAY)
    assert len(rings) <= 2
    assert await fight.world.bot.table.database.read(encounters.earliest_deadline) is None


async def test_a_player_who_deleted_their_data_is_not_played_for(by_post, rings):
    fight = by_post
    await fight.bryn.run("privacy delete")
    await fight.bryn.press("Delete")
    await wait(fight, DAY)
    assert (fight.pings, time_outs(fight)) == (["GM"], 0)
    assert "I answer for you" not in fight.live.text
    assert len(rings) <= 3


async def test_where_the_bot_cannot_post_nobody_is_timed_out_and_discord_is_left_alone(fight, attempts):
    await fight.spar(remind_after=20, act_after=21)
    fight.deny("send_messages")
    await wait(fight, 22 * MINUTE)
    await wait(fight, 40 * MINUTE)  # past the hourly sweep, which tries once
    attempts.clear()
    await wait(fight, 50 * MINUTE)
    assert (attempts, await fight.up()) == ([], "Bryn")
    fight.deny()
    await wait(fight, 10 * MINUTE)
    assert (fight.pings, time_outs(fight)) == (["Bryn"], 0)
    await wait(fight, 15 * MINUTE)  # a late ping is followed by a whole period
    assert time_outs(fight) == 0
    await wait(fight, 10 * MINUTE)
    assert time_outs(fight) == 1


async def test_two_hundred_waiting_fights_cost_no_task_each_and_no_polling(fight, rings, monkeypatch):
    def copy_fight(conn):
        (last,) = conn.execute("SELECT max(id) FROM encounters").fetchone()
        conn.execute(f"CREATE TEMP TABLE copied AS SELECT * FROM encounters WHERE id = {last}")
        conn.execute("UPDATE copied SET id = id + 1, channel_id = channel_id + 1")
        conn.execute("INSERT INTO encounters SELECT * FROM copied")
        conn.execute("DROP TABLE copied")
        conn.execute(
            f"INSERT INTO states SELECT id + (1 << 32), step, state FROM states WHERE id >> 32 = {last}"
        )

    def waiting_work():
        loop = asyncio.get_running_loop()
        return len(asyncio.all_tasks()) + sum(not timer.cancelled() for timer in loop._scheduled)

    monkeypatch.setattr(LostChannels, "search", AsyncMock())  # it would find that the copies have no channels
    await fight.spar(act_after=24 * 60)
    await fight.restart()
    await wait(fight, MINUTE)
    for_one = waiting_work()
    for _ in range(199):
        await fight.world.bot.table.database.write(copy_fight, durable=False)
    await fight.restart()
    rings.clear()
    await wait(fight, 5 * HOUR + MINUTE)
    assert waiting_work() <= for_one
    assert rings == []
    assert len(await fight.world.bot.table.database.read(encounters.channels_due_by, math.inf)) == 200
