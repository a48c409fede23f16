"""The harness must catch what it promises to, or the tests that rest on it prove nothing."""

import logging

import discord
import pytest

from bot.demo.account import RefusedError


async def test_a_dodge_erases_the_next_slot(fight):
    await fight.spar()
    await fight.bryn.press("Pass")
    await fight.ash.attack("Bryn", roll=14)
    assert fight.pings == ["Bryn"]
    fight.dice.load(16)
    await fight.bryn.press("Dodge")
    assert await fight.slots("Bryn") == [5]
    assert "Ash" in await fight.bryn.refused("init next")
    assert fight.board.stored.pinned


async def test_a_refusal_fails_unless_expected_and_the_other_way_round(fight):
    with pytest.raises(RefusedError):
        await fight.ash.run("init next")
    with pytest.raises(AssertionError, match="Not refused"):
        await fight.ash.refused("roll", dice="1d6")


async def test_an_error_log_fails_unless_expected(fight):
    with fight.expecting_problems() as problems:
        logging.getLogger("bot").error("expected")
    assert len(problems) == 1
    logging.getLogger("bot").error("unexpected")
    with pytest.raises(AssertionError, match="unexpected"):
        await fight.start()


async def test_an_unanswered_interaction_fails(fight):
    fight.env.inject_error("POST", "/interactions/*")
    with pytest.raises(AssertionError, match="Unanswered"):
        await fight.ash.run("roll", dice="1d6")


async def test_permissions_and_archived_threads_are_enforced(fight):
    await fight.env.settle()
    thread = fight.thread()
    message = await fight.world.bot.get_partial_messageable(thread.channel.id).send("hello", silent=True)
    thread.archive()
    with pytest.raises(discord.HTTPException, match="50083"):
        await message.edit(content="edited")
    fight.deny("embed_links")
    with pytest.raises(discord.Forbidden):
        await message.channel.send(embed=discord.Embed(title="board"))


async def test_a_required_menu_that_may_be_left_empty_is_rejected(fight):
    await fight.env.settle()
    menu = discord.ui.Select(options=[discord.SelectOption(label="One")], min_values=0, required=True)
    channel = fight.world.bot.get_partial_messageable(fight.channel.id)
    with fight.expecting_problems() as problems, pytest.raises(discord.HTTPException, match="50035"):
        await channel.send(view=discord.ui.View().add_item(menu), silent=True)
    assert "may be left empty" in problems[0]


async def test_a_loud_message_that_pings_nobody_fails(fight):
    await fight.env.settle()
    with fight.expecting_problems() as problems:
        await fight.world.bot.get_partial_messageable(fight.channel.id).send("hello")
    assert "pings nobody" in problems[0]


async def test_forms_menus_and_stale_buttons_across_a_restart(fight):
    await fight.spar()
    assert await fight.bryn.suggestions("attack", "target", "a") == ["Ash"]
    first_turn = fight.live
    await fight.bryn.choose("Special attack…")
    await fight.restart()
    fight.dice.always(2)
    await fight.bryn.submit(targets="Ash", style="Normal")
    await fight.ash.choose("Bryn")
    assert await fight.refused(fight.bryn.press("Pass", first_turn))


async def test_two_clicks_at_once_spend_one_action(fight):
    await fight.spar()
    replies = await fight.at_once(fight.bryn.press("Pass"), fight.gm.press("Pass"))
    assert sorted(reply.refused for reply in replies) == [False, True]
    assert await fight.up() == "Ash"


async def test_channels_threads_and_servers_are_apart(fight):
    await fight.spar()
    for elsewhere in (fight.other_channel(), fight.thread(), fight.other_server()):
        assert await elsewhere.report() is None
        await elsewhere.start("pool")
        assert (await elsewhere.report())["rules"] == "pool"
