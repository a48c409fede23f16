"""Each fight's messages reach its own channel and no other, even where the bot may not send or pin."""

import pytest

PIN = ("PUT", "/channels/*/messages/pins/*")


def said(player, words):
    return [message for message in player.messages if words in message.text]


async def ash_is_up_on_a_sheet(fight):
    await fight.start()
    await fight.ash.run("sheet create", name="Ash", hp=30)
    await fight.ash.run("init join", initiative=18)
    await fight.bryn.join(initiative=17)
    await fight.begin()


@pytest.mark.parametrize("denied", [(), ("send_messages",)], ids=["may send", "may not"])
async def test_a_recall_from_elsewhere_posts_in_the_fights_own_channel(fight, denied):
    tavern = fight.other_channel()
    fight.deny(*denied)
    await ash_is_up_on_a_sheet(fight)
    await tavern.ash.run("sheet recall")
    assert (fight.pings, tavern.pings, tavern.messages) == (["Bryn"], [], [])
    assert "**Bryn** is up" in fight.live.content


async def test_a_recall_that_cannot_reach_the_fight_leaves_its_ping_and_warnings_for_later(fight):
    tavern = fight.other_channel()
    fight.deny("send_messages")
    await ash_is_up_on_a_sheet(fight)
    await fight.restart()
    (await fight.world.bot.table.fights.latest(fight.channel.id)).row.warned = 0
    reply = await tavern.ash.run("sheet recall")
    assert (fight.pings, tavern.messages) == ([], [])
    assert "missing" not in reply.text
    assert "missing" in (await fight.gm.run("damage", who="Bryn", amount=1)).text
    assert fight.pings == ["Bryn"]


async def test_a_recall_from_elsewhere_pings_its_caller_if_they_are_then_up(fight):
    await fight.start()
    await fight.gm.run("sheet create", name="Guide", hp=30)
    await fight.gm.run("init join", initiative=18)
    await fight.add("Troll", initiative=17)
    await fight.ash.join(initiative=1)
    await fight.begin()
    await fight.other_channel().gm.run("sheet recall")
    assert fight.pings == ["GM"]


async def test_a_private_thread_is_told_once_how_to_let_the_bot_in(fight):
    thread = fight.private_thread()
    await thread.start()
    assert len(said(thread.ash, "@mention me")) == 1
    await fight.restart()
    await thread.delete(thread.live)  # with its token gone and the thread shut, the bot can't
    await thread.ash.join(initiative=16)
    assert len(said(thread.ash, "@mention me")) == 1


@pytest.mark.parametrize("cause", ["@mention me", "Send Messages", "Add me to this channel"])
async def test_a_repost_without_a_board_says_why_and_brings_the_live_message(fight, cause):
    if cause == "Send Messages":
        fight.deny("send_messages")
    elif cause == "Add me to this channel":
        fight.deny("view_channel")
    else:
        fight = fight.private_thread()
    await fight.spar()
    await fight.delete(fight.live)
    await fight.restart()
    answer, *_ = (await fight.ash.run("init show", repost=True)).messages
    assert cause in answer.text
    assert "Moving the board" not in answer.text
    assert "**Bryn** is up" in fight.live.content


async def test_a_403_after_a_private_reply_still_brings_the_prompt_and_its_ping(fight, attempts):
    thread = fight.private_thread()
    await thread.start()
    await thread.add("Lurker", hidden=True, initiative=20)
    await thread.ash.join(initiative=16)
    await thread.begin()
    before = len(attempts)
    reply = await thread.gm.run("init remove", who="Lurker")
    assert [message.private for message in reply.messages] == [True, False]
    assert thread.pings == ["Ash"]
    assert "**Ash** is up" in thread.messages[-1].content
    await fight.env.advance_time(3_000)
    assert len(attempts) == before + 2  # one try each for the message and the board
    await thread.ash.press("Pass")


async def test_a_follow_up_outlasts_an_outage_without_another_403(fight, attempts):
    thread = fight.private_thread()
    await thread.spar()
    before = len(attempts)
    fight.env.inject_error("POST", "/interactions/*/callback", status=503)
    fight.env.inject_error("POST", "/webhooks/*", status=503)
    with fight.expecting_problems():
        await thread.bryn.press("Pass")
    assert thread.pings == ["Ash"]
    assert len(attempts) == before + 2


async def test_the_board_appears_as_soon_as_the_bot_is_let_in(fight):
    thread = fight.private_thread()
    await thread.spar()
    await thread.let_bot_in()
    assert "**Bryn** is up" in thread.board.text
    assert thread.live.id > thread.board.id
    thread.check_live_message()


@pytest.mark.parametrize(
    "fault", [(403, 50013), (400, 30003), (400, 50024), None], ids=["403", "full", "other", "no permission"]
)
async def test_only_the_gm_is_told_of_a_refused_pin_and_only_once(fight, fault):
    if fault:
        fight.env.inject_error(*PIN, status=fault[0], code=fault[1], times=None)
    else:
        fight.deny("pin_messages")
    await fight.spar()
    await fight.restart()
    await fight.gm.run("init show", repost=True)
    await fight.gm.run("init next")
    (told,) = said(fight.gm, "couldn't pin")
    assert told.private


async def test_a_pin_refused_in_the_gms_absence_is_told_at_their_next_step(fight):
    await fight.spar()
    await fight.restart()
    fight.env.inject_error(*PIN, status=400, code=30003)
    await fight.delete(fight.board)
    await fight.bryn.press("Pass")
    assert not said(fight.bryn, "couldn't pin")
    await fight.restart()
    await fight.gm.run("init next")
    assert len(said(fight.gm, "couldn't pin")) == 1


@pytest.mark.parametrize("denied", [(), ("pin_messages",)], ids=["may pin", "may not"])
async def test_the_gm_is_told_once_that_a_voice_channel_has_no_pins(fight, attempts, denied):
    voice = fight.voice_channel()
    voice.deny(*denied)
    await voice.spar()
    await fight.restart()
    await voice.gm.run("init show", repost=True)
    await voice.gm.run("init next")
    (told,) = said(voice.gm, "couldn't pin")
    assert told.private
    assert "voice channel" in told.text
    assert "PUT" not in attempts
    assert "**Ash** is up" in voice.board.text


@pytest.mark.parametrize("in_thread", [False, True], ids=["channel", "its thread"])
async def test_a_channel_that_the_bot_cannot_view_is_asked_once_to_add_it(fight, attempts, in_thread):
    place = fight.thread() if in_thread else fight
    fight.deny("view_channel")
    await place.spar()
    await fight.restart()
    await place.bryn.press("Pass")
    assert place.pings == ["Ash"]
    (told,) = said(place.gm, "⚠️")
    assert "Add me to this channel" in told.text
    assert attempts == []


async def test_once_the_bot_is_added_it_names_what_it_still_lacks(fight):
    fight.deny("view_channel", "embed_links")
    await fight.start()
    fight.deny("embed_links")
    assert "Embed Links" in (await fight.ash.join()).text
    assert "Ash" in fight.board.text
