"""One live message, always last, and the records that spent ones become."""

import asyncio

import pytest
from simcord import Env

from bot.app import create_bot
from bot.settings import Settings

TOKEN_LIFE = 15 * 60


def calls_since(fight, start):
    return [(x.method, x.path.split("/")[1]) for x in fight.env.http_requests[start:]]


async def test_a_pressed_message_becomes_the_record_and_a_new_one_pings(fight):
    await fight.spar()
    pressed, start = fight.live, len(fight.env.http_requests)
    fight.dice.load(15)
    await fight.bryn.choose("Ash")

    record = fight.records[-1]
    assert record.id == pressed.id
    assert record.text == "⚔️ **Bryn** attacks **Ash** and rolls 🎲 **15**."
    assert not any((record.buttons, record.options, record.files, record.stored.embeds))
    assert fight.pings == ["Ash"]
    assert not fight.live.files
    assert sorted(calls_since(fight, start)) == [
        ("PATCH", "channels"),
        ("POST", "interactions"),
        ("POST", "webhooks"),
    ]


async def test_set_up_and_breaks_have_one_and_an_ended_fight_has_none(fight):
    await fight.start()
    assert list(fight.live.buttons) == ["Join", "Begin", "More…"]
    await fight.ash.join(actions=1)
    await fight.gm.press("Begin")
    await fight.ash.press("Pass")
    assert "Next round" in fight.live.buttons
    assert fight.live.files
    await fight.gm.run("init end")
    assert not any(message.buttons for message in fight.messages)


async def test_a_private_step_still_renews_it(fight):
    await fight.spar()
    await fight.add("Ogre", hp=70)
    fight.check_live_message()
    assert "Ogre" in fight.live.file_descriptions[0]
    assert fight.pings == []


async def test_a_hidden_step_leaves_it_where_it_is(fight):
    await fight.spar()
    before = [message.id for message in fight.messages]
    await fight.add("Lurker", hidden=True, initiative=1)
    assert [message.id for message in fight.messages] == before


async def test_it_goes_out_as_text_if_discord_refuses_its_pictures_as_too_large(fight):
    await fight.spar()
    fight.env.inject_error("POST", "/webhooks/*", status=413, code=40005)
    await fight.bryn.press("Pass")
    assert not fight.live.files
    assert fight.pings == ["Ash"]
    assert "Pass" in fight.live.buttons


async def test_a_public_roll_does_not_bury_it(fight):
    await fight.spar()
    await fight.ash.run("roll", dice="1d6")
    fight.check_live_message()
    assert fight.pings == []


@pytest.mark.parametrize("press", [True, False], ids=["pressed", "typed"])
@pytest.mark.parametrize("upset", ["restart", "expired token", "deleted"])
async def test_it_holds_when_the_last_one_is_out_of_easy_reach(fight, upset, press):
    await fight.spar()
    live = fight.live
    if upset == "restart":
        await fight.restart()
    elif upset == "expired token":
        await fight.env.advance_time(TOKEN_LIFE + 1)
    else:
        await fight.delete(live)
    await (fight.bryn.press("Pass") if press and upset != "deleted" else fight.bryn.run("init next"))
    fight.check_live_message()
    assert fight.pings == ["Ash"]
    assert sum("spends an action" in record.text for record in fight.records) == 1


@pytest.mark.parametrize(
    "path", ["/interactions/*/callback", "/webhooks/*"], ids=["the edit", "the follow-up"]
)
async def test_it_holds_after_a_failed_call(fight, path):
    await fight.spar()
    fight.env.inject_error("POST", path, status=503)
    with fight.expecting_problems():
        await fight.bryn.press("Pass")
    fight.check_live_message()
    assert fight.pings == ["Ash"]
    assert sum("spends an action" in record.text for record in fight.records) == 1


async def test_it_holds_when_steps_cross(fight):
    await fight.spar()
    await fight.at_once(
        fight.bryn.press("Pass"),
        fight.gm.run("damage", who="Ash", amount=3),
        fight.bystander.run("roll", dice="1d6"),
    )
    fight.check_live_message()
    assert "27/30" in fight.live.text
    assert "Ash" in fight.pings


async def test_an_undo_strikes_the_record_and_says_what_is_true_now(fight):
    await fight.spar()
    await fight.gm.run("damage", who="Bryn", amount=12)
    await fight.gm.run("damage", who="Bryn", amount=18)
    await fight.gm.run("undo")

    *_, mistake, undo = fight.records
    assert all(line.startswith("~~") and line.endswith("~~") for line in mistake.text.splitlines())
    assert "**Bryn** now: back up · H.P. 18/30" in undo.text
    assert "down" not in "".join(line for line in undo.text.splitlines() if "~~" not in line)

    await fight.gm.run("redo")
    assert "~~" not in next(record for record in fight.records if record.id == mistake.id).text


async def test_chart_in_turn_off_keeps_pictures_on_the_board(fight):
    await fight.spar(chart_in_turn=False)
    await fight.gm.run("map new", width=4, height=4)
    assert not any((fight.live.files, fight.live.stored.embeds))
    assert list(fight.board.files) == ["turns.png", "map.png"]
    await fight.gm.run("rules set", chart_in_turn=True)
    assert (list(fight.live.files), list(fight.board.files)) == (["map.png"], [])


async def test_without_attach_files_the_chart_is_text(fight):
    fight.deny("attach_files")
    await fight.spar()
    assert "```" in fight.live.text
    assert not fight.live.files


async def test_an_embedded_bot_plays_two_channels_on_a_simulated_clock(tmp_path):
    """The harness turns the pacing of calls off. Other people's tests can't."""
    bot = create_bot(Settings(database=tmp_path / "embedded.db", board_interval=0, seed=1))
    env = Env(bot)
    await env.start()
    try:
        server = env.create_guild("Table")
        gm = server.add_member(env.create_user("GM"))
        async with asyncio.timeout(30):
            for channel in map(server.create_text_channel, ("one", "two")):
                await gm.slash(channel, "init start")
                await gm.slash(channel, "init add", name="Ogre")
                assert "getting ready" in list(env.backend.messages[channel.id].values())[-1].content
    finally:
        await bot.close()
        await env.shutdown()
