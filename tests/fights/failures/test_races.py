"""Orders that cross have one effect, and leave the live message as the channel's last."""

import asyncio
from random import Random

import pytest
from simcord.http import FakeWebhookAdapter

from bot.table.delivery import gate


def accepted(answers):
    """How many went through. Every other must have been refused in private."""
    assert all(answer.private for answer in answers if answer.refused)
    return sum(not answer.refused for answer in answers)


def hold_up_replies(monkeypatch, seconds):
    """Delay each reply by the next of these times, so that they land out of order."""
    request = FakeWebhookAdapter.request

    async def delayed(*arguments, **options):
        await asyncio.sleep(next(seconds, 0))
        return await request(*arguments, **options)

    monkeypatch.setattr(FakeWebhookAdapter, "request", delayed)


async def test_two_people_press_next_together(fight):
    await fight.spar()
    turn = fight.live
    assert accepted(await fight.at_once(fight.bryn.press("Pass", turn), fight.gm.press("Pass", turn))) == 1
    assert (await fight.slots("Bryn"), await fight.slots("Ash")) == ([11, 5], [16, 12, 8, 4])
    assert fight.pings == ["Ash"]
    await fight.ash.press("Pass", fight.messages[-1])


async def test_dodge_is_pressed_twice(fight):
    await fight.spar()
    await fight.bryn.attack("Ash", roll=14)
    prompt, thrown = fight.live, len(fight.dice.thrown)
    fight.dice.load(18)
    assert accepted(await fight.at_once(*(fight.ash.press("Dodge", prompt) for _ in range(2)))) == 1
    assert fight.dice.thrown[thrown:] == [(20, 18)]
    assert await fight.slots("Ash") == [12, 8, 4]
    await fight.ash.press("Pass", fight.messages[-1])


async def test_a_reaction_crosses_an_undo(fight):
    await fight.spar()
    before = await fight.report()
    await fight.bryn.attack("Ash", roll=14)
    undo, dodge = await fight.at_once(fight.gm.run("undo"), fight.ash.press("Dodge", fight.live))
    assert not undo.refused
    if dodge.refused:
        assert await fight.report() == before
        await fight.bryn.press("Pass", fight.messages[-1])
    else:  # the dodge won, so that is what was undone
        assert await fight.slots("Ash") == [16, 12, 8, 4]
        await fight.ash.press("Dodge", fight.messages[-1])


async def test_an_undo_just_behind_a_reaction_brings_the_prompt_back(fight):
    await fight.spar()
    await fight.bryn.attack("Ash", roll=14)
    before, prompt = await fight.report(), fight.live
    assert accepted(await fight.at_once(fight.ash.press("Dodge", prompt), fight.gm.run("undo"))) == 2
    assert await fight.report() == before
    assert "moved on" in await fight.refused(fight.ash.press("Dodge", prompt))
    await fight.ash.press("Dodge", fight.messages[-1])


async def test_two_fights_are_started_at_once(fight):
    assert accepted(await fight.at_once(fight.gm.run("init start"), fight.ash.run("init start"))) == 1
    assert sum(message.is_board for message in fight.messages) == 1
    fight.check_live_message()


async def test_a_reply_that_lands_late_does_not_bury_the_live_one(fight, monkeypatch):
    await fight.spar()
    with monkeypatch.context() as slowly:
        hold_up_replies(slowly, iter([0.2]))
        await fight.at_once(fight.gm.run("init next"), fight.gm.run("init next"))
    assert "**Ash** is up on 12" in fight.messages[-1].content
    await fight.ash.press("Pass", fight.messages[-1])


@pytest.mark.parametrize("seed", range(4))
async def test_however_replies_cross_the_last_one_is_live(fight, monkeypatch, seed):
    await fight.spar()
    chance = Random(seed)
    orders = [
        fight.bryn.run("attack", target="Ash", roll=14),
        fight.ash.run("dodge"),
        fight.gm.run("init next"),
        fight.gm.run("init next"),
        fight.manager.run("init next"),
        fight.bystander.run("init show", repost=True),
    ]
    chance.shuffle(orders)
    with monkeypatch.context() as slowly:
        hold_up_replies(slowly, (chance.uniform(0, 0.08) for _ in orders))
        assert accepted(await fight.at_once(*orders)) >= 2
    assert f"**{await fight.up()}**" in fight.board.text
    last = fight.messages[-1]
    await fight.gm.press("Take it" if await fight.waiting_for() else "Pass", last)


async def test_a_channel_its_thread_and_another_server_never_touch(fight):
    thread, abroad = fight.thread(), fight.other_server()
    for table in (fight, thread, abroad):
        await table.spar()
    orders = (
        fight.bryn.press("Pass"),
        thread.bryn.attack("Ash", roll=14),
        abroad.gm.run("damage", who="Bryn", amount=7),
    )
    assert accepted(await fight.at_once(*orders)) == 3
    found = [
        (await table.up(), await table.waiting_for(), (await table.combatant("Bryn"))["hp"])
        for table in (fight, thread, abroad)
    ]
    assert found == [("Ash", [], 30), ("Bryn", ["Ash"], 30), ("Bryn", [], 23)]
    assert ["23/30" in table.board.text for table in (fight, thread, abroad)] == [False, False, True]
    await thread.gm.run("init end")
    await fight.ash.press("Pass", fight.messages[-1])
    await abroad.bryn.press("Pass")


async def test_a_flooding_member_is_slowed_and_stalls_no_other_table(fight, monkeypatch):
    monkeypatch.setattr(gate, "_DELAY", 0.05)
    tavern = fight.other_channel()
    await tavern.spar()
    await fight.start()
    await fight.bystander.join(hp=100)
    flood = [fight.bystander.run("damage", who="Bystander", amount=1) for _ in range(30)]
    *answers, elsewhere = await fight.at_once(*flood, tavern.bryn.press("Pass"))
    done = [answer for answer in answers if not answer.refused]
    assert 0 < accepted(answers) < len(flood)
    assert all("Slow down" in answer.text for answer in answers if answer.refused)
    assert (await fight.combatant("Bystander"))["hp"] == 100 - len(done)
    assert elsewhere.messages[0].id < max(answer.messages[0].id for answer in done)
    await fight.bystander.run("damage", who="Bystander", amount=1)
