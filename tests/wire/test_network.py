"""Discord's failures, as they arrive through discord.py's own HTTP client and gateway."""

import asyncio
import math
import sqlite3
from contextlib import closing

import pytest
from discord import InteractionResponseType

from tests.wire.loopback.rest import TOKEN, Fault
from tests.wire.waiting import until

REPLY = ("POST", "/interactions/*/callback")
SEND = ("POST", "/channels/*/messages")
FOLLOW_UP = ("POST", "/webhooks/*")
EDIT = ("PATCH", "/channels/*/messages/*")


async def test_the_board_outlasts_every_failed_edit_and_no_token_is_logged(wire, channel, bot):
    faults = [
        Fault(*EDIT, status=429),
        Fault(*EDIT, status=429, code=30046),
        Fault(*EDIT, status=502),
        Fault(*EDIT, status=503),
        Fault(*EDIT, drop=True),
        Fault(*EDIT, delay=0.1),
        Fault(*REPLY, status=429),
    ]
    wire.rest.faults += faults
    await channel.bryn.press("Pass")
    await until(lambda: channel.board_shows("**Ash** is up"))
    wire.rest.inject(Fault(*REPLY, lands=True, drop=True))
    assert "Rook" in (await channel.gm.run("sheet import", file=("rook.txt", b"Rook\nHit Points: 12"))).text
    await until(lambda: "was lost" in bot.log)
    assert await bot.stop() == 0
    assert all(fault.hits for fault in faults)
    assert " ERROR " not in bot.log
    for token in (TOKEN, *wire.discord.backend.interaction_tokens):
        assert token not in bot.log


@pytest.mark.parametrize("sends_before", [0, 1], ids=["the record's", "the live message's"])
async def test_a_lost_reply_and_a_send_whose_answer_is_lost_ping_once(wire, channel, bot, sends_before):
    wire.rest.inject(Fault(*REPLY, status=404, code=10062))
    wire.rest.inject(Fault(*SEND, times=sends_before))
    lost = wire.rest.inject(Fault(*SEND, lands=True, drop=True))
    wire.discord.pings.clear()
    attack = asyncio.create_task(channel.bryn.run("attack", target="Ash", roll=14))
    await until(lambda: lost.hits)
    await wire.published()
    attack.cancel()
    assert sum("attacks **Ash**" in each.content for each in channel.messages[:-1]) == 1
    assert channel.has_one_live_message()
    assert wire.discord.pings == [(channel.channel.id, channel.ash.member.id)]


@pytest.mark.parametrize("lands", [False, True])
@pytest.mark.parametrize("failure", [{"drop": True}, {"status": 502}], ids=["dropped", "502"])
async def test_a_failed_follow_up_still_pings_and_leaves_no_stray(wire, channel, bot, failure, lands):
    wire.rest.inject(Fault(*FOLLOW_UP, lands=lands, **failure))
    wire.discord.pings.clear()
    await channel.bryn.press("Pass")
    await wire.published()
    assert channel.has_one_live_message()
    assert wire.discord.pings == [(channel.channel.id, channel.ash.member.id)] * (1 + lands)


async def test_a_send_that_hangs_is_given_up_so_that_later_pings_get_out(wire, channel, bot):
    wire.rest.inject(Fault(*FOLLOW_UP, drop=True))
    never = wire.rest.inject(Fault(*SEND, gate=asyncio.Event()))
    await channel.bryn.press("Pass")
    await until(lambda: never.hits)
    await channel.ash.run("attack", target="Bryn", roll=14)
    await wire.published()
    assert channel.has_one_live_message()
    assert channel.pinged(channel.bryn)


async def test_a_live_message_buried_while_its_own_answer_is_late_is_sent_again(wire, channel, bot):
    late = wire.rest.inject(Fault(*FOLLOW_UP, lands=True, gate=asyncio.Event()))
    await channel.bryn.press("Pass")
    await until(lambda: late.hits)
    buried = channel.live
    await channel.gm.run("init show", repost=True)
    await until(lambda: channel.boards[-1].id > buried.id)
    late.gate.set()
    await until(lambda: channel.has_one_live_message() and len(channel.boards) == 1)


async def test_edits_coalesce_and_hold_up_no_reply(wire, channel, bot):
    edits = len(wire.rest.matching(*EDIT))
    slow = wire.rest.inject(Fault(*EDIT, gate=asyncio.Event()))
    for _ in range(10):
        await channel.gm.run("damage", who="Ash", amount="1")
        await until(lambda: slow.hits)
    slow.gate.set()
    await wire.published()
    assert channel.board_shows("20/30")
    assert len(wire.rest.matching(*EDIT)) == edits + 2

    wire.rest.inject(Fault(*EDIT, status=403, code=50001, times=math.inf))
    await channel.bryn.press("Pass")
    await until(lambda: "Couldn't publish" in bot.log)
    assert await bot.stop() == 0
    assert [call.status for call in wire.rest.calls].count(403) == 1


async def test_a_step_behind_a_stalled_disk_is_deferred_in_time_and_still_pings(wire, channel, bot):
    def deferred():
        thinking = InteractionResponseType.deferred_channel_message.value
        return [int(x.path.split("/")[2]) for x in wire.rest.matching(*REPLY) if x.body["type"] == thinking]

    before = len(deferred())
    with closing(sqlite3.connect(wire.database)) as another_program:
        another_program.execute("BEGIN IMMEDIATE")
        # Each waits a second for the disk before it is refused, and the rest queue behind it.
        orders = [x.run("attack", target="Ash", roll=14, who="Bryn") for x in (channel.bryn, channel.gm) * 3]
        answers = asyncio.gather(*orders)
        await until(lambda: len(deferred()) > before)
    (played,) = [answer for answer in await answers if "attacks **Ash**" in answer.text]
    assert played.private
    assert wire.reply_seconds()[deferred()[before]] < 3  # it is due after half of that
    await until(lambda: "Dodge" in channel.live.buttons)
    assert channel.pinged(channel.ash)


async def test_replayed_commands_that_expired_are_dropped_and_a_live_one_is_played(wire, channel, bot):
    interactions = wire.discord.backend.interactions
    wire.gateway.open.clear()
    await wire.gateway.drop()
    before = len(interactions)
    tries = [asyncio.create_task(channel.gm.run("damage", who="Ash", amount="5")) for _ in range(3)]
    await until(lambda: len(interactions) == before + 3)
    for expired in list(interactions.values())[before:-1]:
        expired.initial_response_deadline = wire.discord.backend.now_iso()
    wire.gateway.open.set()
    await tries.pop()
    await until(lambda: bot.log.count("was lost") == 2)
    for unanswered in tries:
        unanswered.cancel()
    assert [each["hp"] for each in (await channel.report())["combatants"] if each["name"] == "Ash"] == [25]
    assert not (await channel.bryn.press("Pass")).private  # once it has caught up, nothing is deferred
    assert " ERROR " not in bot.log


async def test_a_gateway_resume_replays_a_press_once_and_health_follows(wire, channel, bot):
    wire.gateway.open.clear()
    await wire.gateway.drop()
    await until(lambda: not (wire.folder / "meleebot.db.health").exists())
    assert await wire.command("health") == (
        1,
        "meleebot: The bot is running but is not connected to Discord.\n",
    )
    missed = asyncio.create_task(channel.bryn.press("Pass"))
    await asyncio.sleep(0)
    wire.gateway.open.set()
    await missed
    assert (wire.gateway.logins, wire.gateway.resumes) == (1, 1)
    assert [
        each["actions_left"] for each in (await channel.report())["combatants"] if each["name"] == "Bryn"
    ] == [2]
    assert (await wire.command("health"))[0] == 0
