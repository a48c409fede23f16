"""The fight goes on when Discord, or the disk, lets the bot down."""

import asyncio
import re
import sqlite3
from contextlib import closing
from unittest.mock import patch

import pytest
from discord import InteractionResponseType
from simcord.http import FakeWebhookAdapter

from bot.table.delivery import replies
from bot.table.delivery.calls import rate_limit, retries

SEND, EDIT, PIN = (
    ("POST", "/channels/*/messages"),
    ("PATCH", "/channels/*/messages/*"),
    ("PUT", "/channels/*/messages/pins/*"),
)
REPLY = ("POST", "/interactions/*/callback")
MANY_RETRIES = 3_000  # seconds; still short of the hourly sweep
GAP = rate_limit._GAP  # read before the harness takes it away


def boards(fight):
    return [message for message in fight.messages if "My view" in message.buttons]


@pytest.fixture(autouse=True)
def retries_in_virtual_time(monkeypatch):
    monkeypatch.setattr(retries, "_FIRST_WAIT", 8)  # simcord sits through any wait of under five seconds


def lose_the_next_reply(fight):
    fight.env.inject_error(*REPLY, status=404, code=10062)


async def test_a_board_interval_of_0_leaves_the_global_limit_on(fight, attempts):
    assert fight.world.bot.settings.board_interval == 0
    with patch.object(rate_limit, "_GAP", GAP):
        start = fight.env.now()  # simulated time, which moves only while the bot waits
        await fight.spar()
    assert (fight.env.now() - start).total_seconds() >= (len(attempts) - 1) / 50 > 0


async def test_a_deleted_board_is_replaced_by_exactly_one(fight):
    await fight.spar()
    await fight.delete(fight.board)
    await fight.at_once(fight.bryn.press("Pass"), fight.gm.run("damage", who="Ash", amount=3))
    (board,) = boards(fight)
    assert "27/30" in board.text
    assert board.stored.pinned
    assert "**Ash** is up" in fight.messages[-1].content
    await fight.ash.press("Pass", fight.messages[-1])
    assert [each.id for each in boards(fight)] == [board.id]


async def test_a_deleted_prompt_can_be_brought_back(fight):
    await fight.spar()
    await fight.bryn.attack("Ash", roll=14)
    await fight.delete(fight.live)
    await fight.restart()
    await fight.ash.run("init show", repost=True)
    await fight.ash.press("Dodge", fight.messages[-1])
    assert await fight.waiting_for() == []
    assert len(boards(fight)) == 1


async def test_a_deleted_prompt_can_be_answered_by_command(fight):
    await fight.spar()
    await fight.bryn.attack("Ash", roll=14)
    await fight.delete(fight.live)
    await fight.ash.run("take")
    assert await fight.up() == "Ash"


@pytest.mark.parametrize("in_thread", [False, True], ids=["channel", "thread in it"])
async def test_a_deleted_channel_ends_its_fight_and_frees_the_sheets(fight, in_thread):
    tavern, doomed = fight.other_channel(), fight.thread() if in_thread else fight
    await doomed.start()
    await doomed.ash.run("sheet create", name="Ash", hp=30)
    await doomed.ash.run("init join")
    await doomed.gm.run("damage", who="Ash", amount=4)
    fight.env.backend.delete_channel(fight.channel.id)
    await fight.env.settle()
    await tavern.start()
    await tavern.ash.run("init join")
    assert (await tavern.combatant("Ash"))["hp"] == 26


async def test_a_channel_that_went_unnoticed_is_not_called_again(fight, attempts):
    await fight.spar()
    fight.env.inject_error("*", "/channels/*", status=404, code=10003, times=None)
    await fight.bryn.press("Pass")
    calls = len(attempts)
    await fight.restart()
    assert len(attempts) == calls
    assert "ended" in await fight.refused(fight.ash.press("Pass"))


async def test_an_archived_thread_gets_a_new_board(fight):
    thread = fight.thread()
    await thread.spar()
    thread.archive()
    await thread.bryn.press("Pass")
    (board,) = boards(thread)
    assert "**Ash** is up" in board.text
    assert "**Ash** is up" in thread.messages[-1].content


async def test_a_locked_thread_is_left_alone_until_it_is_played_in_again(fight, attempts):
    thread = fight.thread()
    await thread.spar()
    thread.archive(locked=True)
    sent = attempts.count("POST")
    await thread.bryn.press("Pass")
    await fight.env.advance_time(MANY_RETRIES)
    assert attempts.count("POST") == sent + 1
    thread.archive(locked=False)
    await thread.ash.press("Pass")
    (board,) = boards(thread)
    assert "**Ash** is up on 12" in board.text


@pytest.mark.parametrize(("status", "code"), [(403, 50013), (400, 30003)], ids=["forbidden", "pins full"])
async def test_a_refused_pin_is_asked_for_once(fight, attempts, status, code):
    fight.env.inject_error(*PIN, status=status, code=code, times=None)
    await fight.spar()
    await fight.restart()
    await fight.bryn.press("Pass")
    assert attempts.count("PUT") == 1
    assert "**Ash** is up" in fight.board.text


async def test_a_pin_lost_to_an_outage_is_asked_for_again(fight):
    fight.env.inject_error(*PIN, status=503)
    await fight.spar()
    assert fight.board.stored.pinned


async def test_without_the_permission_no_pin_is_tried(fight, attempts):
    fight.deny("pin_messages")
    await fight.spar()
    assert "PUT" not in attempts
    assert "**Bryn** is up" in fight.board.text


@pytest.mark.parametrize("permission", ["Attach Files", "Embed Links", "Send Messages"])
async def test_a_missing_permission_is_named_once(fight, permission):
    fight.deny(permission.lower().replace(" ", "_"))
    await fight.start()
    await fight.restart()
    await fight.ash.join(initiative=16)
    await fight.bryn.join(initiative=17)
    await fight.begin()
    await fight.bryn.press("Pass")
    assert fight.pings == ["Ash"]
    assert sum(permission in message.text for message in fight.gm.messages) == 1


async def test_without_attachments_the_chart_is_text_that_fits_a_phone(fight):
    fight.deny("attach_files")
    await fight.spar()
    chart = fight.board.text.split("```")[1]
    assert fight.board.files == {}
    assert "Bryn" in chart
    assert max(map(len, chart.splitlines())) <= 32


async def test_without_embeds_the_board_is_plain_text(fight):
    fight.deny("embed_links")
    await fight.spar()
    (board,) = boards(fight)
    assert not board.stored.embeds
    assert "**Bryn** is up" in board.content


async def test_the_board_appears_once_the_bot_may_send(fight, attempts):
    fight.deny("send_messages")
    await fight.spar()
    assert "POST" not in attempts
    fight.deny()
    await fight.bryn.press("Pass")
    assert "**Ash** is up" in fight.board.text


async def test_a_403_is_never_retried_in_a_loop(fight, attempts):
    await fight.spar()
    before = len(attempts)
    fight.env.inject_error("*", "/channels/*", status=403, code=50001, times=None)
    lose_the_next_reply(fight)
    with fight.expecting_problems():
        await fight.bryn.press("Pass")
    await fight.env.advance_time(MANY_RETRIES)
    assert len(attempts) == before + 2  # the board and the record
    await fight.ash.run("init next")
    assert await fight.slots("Ash") == [12, 8, 4]


@pytest.mark.parametrize(("status", "code"), [(503, 0), (429, 0), (429, 30046), (400, 30046)])
async def test_an_edit_that_fails_for_a_while_gets_through(fight, status, code):
    await fight.spar()
    fight.env.inject_error(*EDIT, status=status, code=code)
    await fight.bryn.press("Pass")
    await fight.env.advance_time(10)
    (board,) = boards(fight)
    assert "**Ash** is up" in board.text


async def test_a_ping_outlasts_a_long_outage(fight):
    await fight.spar()
    lose_the_next_reply(fight)
    fight.env.inject_error("*", "/channels/*", status=503, times=None)
    with fight.expecting_problems():
        await fight.bryn.attack("Ash", roll=14)
    await fight.env.advance_time(600)
    fight.env.backend.faults.clear()
    await fight.env.advance_time(300)
    assert fight.pings == ["Ash"]
    assert "attacks" in fight.records[-1].content


async def test_a_step_after_an_outage_does_not_wait_for_the_back_off(fight):
    await fight.spar()
    fight.env.inject_error(*EDIT, status=503, times=None)
    await fight.bryn.press("Pass")
    await fight.env.advance_time(40)
    fight.env.backend.faults.clear()
    await fight.ash.press("Pass")
    assert "**Ash** is up on 12" in fight.board.text


async def test_an_expired_interaction_still_tells_the_channel_and_pings(fight):
    await fight.spar()
    lose_the_next_reply(fight)
    with fight.expecting_problems() as problems:
        await fight.bryn.attack("Ash", roll=14)
    assert [problem.split(":")[0] for problem in problems] == ["Unanswered interaction"]
    assert fight.pings == ["Ash"]
    assert "attacks" in fight.records[-1].content
    await fight.ash.press("Dodge", fight.messages[-1])


async def test_a_reply_that_hangs_is_given_up_and_the_channel_is_told(fight, monkeypatch):
    await fight.spar()
    with monkeypatch.context() as silence, fight.expecting_problems():
        silence.setattr(FakeWebhookAdapter, "request", lambda *_, **__: asyncio.sleep(300))
        await fight.bryn.attack("Ash", roll=14)
        await fight.env.advance_time(20)
    assert fight.pings == ["Ash"]
    await fight.ash.press("Dodge", fight.messages[-1])


async def test_a_message_that_discord_blocks_holds_up_no_later_one(fight):
    await fight.spar()
    lose_the_next_reply(fight)
    fight.env.inject_error(*SEND, status=400, code=240000)
    with fight.expecting_problems():
        await fight.bryn.attack("Ash", roll=14)
    assert fight.pings == ["Ash"]
    assert "attacks" not in fight.messages[-1].content
    await fight.ash.press("Dodge", fight.messages[-1])


async def test_a_slow_step_is_deferred_in_private_and_still_pings(fight, monkeypatch):
    await fight.spar()
    database = fight.world.bot.table.database
    write = database.write

    async def slow_write(*arguments, **options):
        await asyncio.sleep(0.05)
        return await write(*arguments, **options)

    with monkeypatch.context() as slowly:
        slowly.setattr(database, "write", slow_write)
        slowly.setattr(replies, "DEFER_AFTER", 0.01)
        reply = await fight.bryn.attack("Ash", roll=14)
    acknowledgements = [x.json["type"] for x in fight.env.http_requests if x.path.endswith("/callback")]
    assert acknowledgements[-1] == InteractionResponseType.deferred_channel_message.value
    assert reply.messages[0].private
    assert fight.pings == ["Ash"]
    await fight.ash.press("Dodge", fight.messages[-1])


async def test_a_read_only_disk_refuses_the_step_and_loses_nothing(fight):
    await fight.spar()
    database = fight.world.bot.table.database
    await database.read(lambda conn: conn.execute("PRAGMA query_only = ON").close())
    assert "read-only" in await fight.refused(fight.bryn.press("Pass"))
    await database.read(lambda conn: conn.execute("PRAGMA query_only = OFF").close())
    await fight.bryn.press("Pass")
    assert await fight.slots("Bryn") == [11, 5]


async def test_a_locked_database_refuses_the_step_and_loses_nothing(fight):
    await fight.spar()
    with closing(sqlite3.connect(fight.world.database)) as another_program:
        another_program.execute("BEGIN IMMEDIATE")
        assert "locked" in await fight.refused(fight.bryn.press("Pass"))
    await fight.bryn.press("Pass")
    assert await fight.slots("Bryn") == [11, 5]


async def test_a_fault_gives_the_user_the_id_that_is_in_the_log(fight):
    await fight.spar()
    fight.dice.load(21)  # no d20 has this face, so the die raises
    with fight.expecting_problems() as problems:
        answer = await fight.refused(fight.bryn.attack("Ash"))
    error_id = re.search(r"error id: `(\w+)`", answer)[1]
    (logged,) = problems
    assert error_id in logged
    assert "Traceback" in logged
    await fight.bryn.attack("Ash", roll=14)
