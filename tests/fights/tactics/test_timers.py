"""Reminding a silent player, and answering for them."""

import asyncio
import re
from contextlib import asynccontextmanager
from unittest.mock import patch

import pytest

from bot.table.steps import now
from tests.fights.tactics.waiting import DAY, HOUR, MINUTE, time_outs, wait


async def test_a_silent_player_is_reminded_once_and_then_played_for(by_post):
    fight = by_post
    assert ":R>" in fight.live.text
    await wait(fight, HOUR - 5)
    assert fight.pings == []
    await wait(fight, 10)
    assert fight.pings == ["Bryn"]
    assert "Still waiting" in fight.live.text
    fight.check_live_message()
    await wait(fight, HOUR - 10)
    assert (fight.pings, await fight.up()) == ([], "Bryn")
    await wait(fight, 10)
    assert "Time is up for **Bryn**" in fight.records[-1].text
    assert (fight.pings, await fight.up()) == (["Ash"], "Ash")
    fight.check_live_message()


async def test_a_deadline_survives_a_restart(by_post):
    fight = by_post
    await wait(fight, HOUR + 5)
    await fight.restart()
    assert fight.pings == []
    await wait(fight, HOUR)
    assert await fight.up() == "Ash"


async def test_timers_are_off_by_default(fight):
    await fight.spar()
    assert "<t:" not in fight.live.text
    await wait(fight, DAY)
    assert (fight.pings, await fight.up()) == ([], "Bryn")


async def test_the_countdown_is_to_the_moment_of_the_answer(by_post):
    (moment,) = re.findall(r"<t:(\d+):R>", by_post.live.text)
    assert int(moment) == pytest.approx(by_post.env.now().timestamp() + 2 * HOUR, abs=30)


@pytest.mark.parametrize("rule", ["remind_after", "act_after"])
async def test_a_timer_is_at_most_thirty_days(fight, rule):
    await fight.start(**{rule: 30 * 24 * 60})
    for minutes in (-1, 30 * 24 * 60 + 1):
        assert "43,200" in await fight.gm.refused("rules set", **{rule: minutes})


async def test_a_reminder_alone_never_plays(fight):
    await fight.spar(remind_after=60)
    await wait(fight, DAY)
    assert (fight.pings, time_outs(fight)) == (["Bryn"], 0)


async def test_there_is_no_reminder_at_or_after_the_answer(fight):
    await fight.spar(remind_after=60, act_after=60)
    await wait(fight, HOUR + 5)
    assert (fight.pings, time_outs(fight)) == (["Ash"], 1)


async def test_an_answered_question_leaves_no_deadline(by_post):
    fight = by_post
    await wait(fight, 2 * HOUR - MINUTE)
    await fight.bryn.press("Pass")
    await wait(fight, HOUR - MINUTE)
    assert (fight.pings, time_outs(fight), await fight.up()) == ([], 0, "Ash")


async def test_a_step_that_answers_nothing_leaves_the_clock_running(by_post):
    fight = by_post
    await wait(fight, 2 * HOUR - MINUTE)
    await fight.gm.run("damage", who="Ash", amount=1)
    await wait(fight, 2 * MINUTE)
    assert time_outs(fight) == 1


async def test_a_shorter_timer_does_not_run_out_in_the_past(by_post):
    fight = by_post
    await wait(fight, 50 * MINUTE)
    await fight.gm.run("rules set", act_after=30)
    await wait(fight, 29 * MINUTE)
    assert time_outs(fight) == 0
    await wait(fight, 2 * MINUTE)
    assert time_outs(fight) == 1


async def test_switching_timers_off_stops_the_clock(by_post):
    fight = by_post
    await fight.gm.run("rules set", remind_after=0, act_after=0)
    assert "<t:" not in fight.live.text
    await wait(fight, 3 * HOUR)
    assert (fight.pings, time_outs(fight)) == ([], 0)


async def test_the_clock_starts_afresh_after_an_undo(by_post):
    fight = by_post
    before = await fight.report()
    await wait(fight, 3 * HOUR - MINUTE)
    await fight.gm.run("undo")
    await wait(fight, HOUR - MINUTE)
    assert (fight.pings, await fight.report()) == ([], before)
    await wait(fight, 2 * MINUTE)
    assert fight.pings == ["Bryn"]


@pytest.mark.parametrize("first", ["click", "deadline"])
async def test_of_a_click_and_a_deadline_at_the_same_instant_only_one_counts(by_post, first):
    fight, table = by_post, by_post.world.bot.table
    await wait(fight, 2 * HOUR - MINUTE)
    locked, first_holds_lock, second_waits = table.steps.locked, asyncio.Event(), asyncio.Event()

    @asynccontextmanager
    async def locked_in_order(channel_id, requester, control=None):
        """The alarm rings as the click arrives, and the second reaches the lock while the first holds it."""
        who = "click" if requester.member_id else "deadline"
        if who == "click":
            table.timers._ring()
        if who != first:
            await first_holds_lock.wait()
            second_waits.set()
        async with locked(channel_id, requester, control) as context:
            first_holds_lock.set()
            await second_waits.wait()
            yield context

    with (
        patch.object(table.steps, "locked", locked_in_order),
        patch("bot.table.timers.now", lambda: now() + 2 * MINUTE),
    ):
        (reply,) = await fight.at_once(fight.bryn.press("Pass"), latency=0)
    assert (reply.refused, time_outs(fight)) == ((False, 0) if first == "click" else (True, 1))
    slots = [11, 5] if first == "click" else [17, 11, 5]  # with no opponent, tactics hold
    assert (await fight.slots("Bryn"), await fight.up()) == (slots, "Ash")
    fight.check_live_message()


async def test_each_of_several_who_are_asked_at_once_has_a_clock(by_post):
    fight, cleo = by_post, by_post.newcomer("Cleo")
    await cleo.join(initiative=1, hp=30)
    await fight.gm.run("save call", who="Ash, Bryn, Cleo", kind="magic")
    await wait(fight, HOUR - MINUTE)
    await fight.ash.run("save roll")
    await wait(fight, 2 * MINUTE)
    assert sorted(fight.pings) == ["Bryn", "Cleo"]
    records = len(fight.records)
    await wait(fight, HOUR)
    assert (time_outs(fight), len(fight.records), await fight.waiting_for()) == (2, records + 1, [])


async def test_after_three_time_outs_in_a_row_the_gm_is_asked_instead(fight):
    await fight.start(act_after=60)
    await fight.ash.join(initiative=16, actions=6, hp=30)
    await fight.add("Post", initiative=1, actions=0, hp=999, react="never")
    await fight.begin()
    await wait(fight, DAY)
    assert (time_outs(fight), fight.pings) == (3, ["Ash", "Ash", "GM"])
    assert "away" in fight.records[-1].text
    await fight.ash.run("init away", away=False)
    await wait(fight, HOUR + 5)
    assert (time_outs(fight), fight.pings) == (4, ["Ash"])


@pytest.mark.parametrize("asked_for", ["a mook", "their own character", "the next round"])
async def test_the_gm_is_reminded_once_and_never_played_for(fight, asked_for):
    await fight.start(remind_after=60, act_after=30)
    if asked_for == "their own character":
        await fight.gm.join()
    else:
        await fight.add("Orc", actions=int(asked_for == "a mook"))
    await fight.begin()
    before = await fight.report()
    await wait(fight, DAY)
    assert (fight.pings, await fight.report()) == (["GM"], before)


async def test_a_fight_by_post_with_a_silent_player_and_a_restart_each_day(fight):
    fight.dice.always(12)
    await fight.start(remind_after=8 * 60, act_after=20 * 60)
    await fight.ash.join(initiative=20, actions=2, hp=50, damage=10)
    await fight.bryn.join(initiative=19, actions=1, hp=50, damage=10, react="free")
    await fight.add("Troll", initiative=5, actions=1, hp=100, damage=3, react="never", side="enemy")
    await fight.gm.run("init auto", who="Troll")
    pinged = []
    for _ in range(3):
        await fight.begin()
        await fight.ash.run("orders", target="Troll")
        await wait(fight, 12 * HOUR)
        pinged.append(fight.pings)
        await fight.restart()
        assert fight.pings == []
        await wait(fight, 12 * HOUR)
        pinged.append(fight.pings)
        fight.check_live_message()
    assert (pinged, time_outs(fight)) == ([["Bryn"], ["GM"]] * 3, 3)
    await fight.begin()
    await fight.ash.run("orders", target="Troll")
    assert "Troll" in fight.records[-1].text
    assert (await fight.combatant("Troll"))["hp"] == 0
    assert fight.pings == ["GM"]  # Bryn is away by now
