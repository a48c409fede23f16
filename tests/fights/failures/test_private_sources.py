"""Discord quotes an interaction above its follow-ups, so none goes out in public from a private one."""

import pytest


def through_interactions(fight, since):
    """The public messages after that one which Discord would show with a quote."""
    return [x for x in fight.messages if x.id > since and x.stored.interaction_metadata]


async def from_the_panel(fight):
    await fight.gm.press("More")
    await fight.gm.press("Undo")
    return "Undid"


async def from_a_form_of_the_panel(fight):
    await fight.bryn.press("More")
    await fight.bryn.press("Edit")
    await fight.bryn.submit(name="Brynhild")
    return "Brynhild"


async def from_my_view(fight):
    await fight.add("Lurker", hidden=True, initiative=15)
    await fight.gm.run("init next")
    await fight.gm.run("init next")
    await fight.gm.press("My view")
    await fight.gm.choose("Ash")
    return "Lurker"


async def deferred(fight):
    with fight.env.sent_ago(2):
        await fight.bryn.run("init next")
    return "spends an action"


@pytest.mark.parametrize("action", [from_the_panel, from_a_form_of_the_panel, from_my_view, deferred])
async def test_what_follows_a_private_message_goes_out_as_channel_messages(fight, action):
    await fight.spar()
    words = await action(fight)
    record = fight.records[-1]
    assert words in record.text
    assert through_interactions(fight, record.id - 1) == []
    fight.check_live_message()


async def test_a_press_in_public_is_still_followed_up(fight):
    await fight.spar()
    before = fight.live.id
    await fight.bryn.press("Pass")
    assert [message.id for message in through_interactions(fight, before)] == [fight.live.id]


@pytest.mark.parametrize("obstacle", ["no permission", "private thread"])
async def test_a_follow_up_is_the_last_resort(fight, obstacle):
    if obstacle == "no permission":
        fight.deny("send_messages")
    else:
        fight = fight.private_thread()
    await fight.spar()
    words = await from_a_form_of_the_panel(fight)
    assert words in fight.records[-1].text
    fight.check_live_message()
