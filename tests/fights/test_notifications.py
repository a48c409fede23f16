"""A message is loud only if it asks somebody new, and whoever is asked keeps their mention."""

import pytest

from tests.harness.strict import SILENT


def loud(fight, since=0):
    return [x for x in fight.messages if x.id > since and not x.stored.flags & SILENT and x.text]


async def test_only_the_message_that_asks_somebody_new_is_loud(fight):
    await fight.spar()
    before = fight.live.id
    await fight.bryn.run("init next")
    assert [message.id for message in loud(fight, before)] == [fight.live.id]
    assert fight.pings == ["Ash"]
    assert fight.board.stored.flags & SILENT


async def test_an_invitation_to_bring_a_sheet_is_loud(fight):
    await fight.ash.run("sheet create", name="Rook", hp=30)
    await fight.start()
    await fight.gm.run("init add", player=fight.ash)
    assert fight.pings == ["Ash"]


REPOSTS = {
    "a roll": lambda fight: fight.bystander.run("roll", dice="1d6"),
    "their own roll": lambda fight: fight.bryn.run("roll", dice="1d6"),
    "a repost": lambda fight: fight.gm.run("init show", repost=True),
    "a step": lambda fight: fight.gm.run("damage", who="Ash", amount=1),
    "a private step": lambda fight: fight.add("Ogre", hp=70, initiative=1),
}


@pytest.mark.parametrize("restart", [False, True], ids=["same run", "restarted"])
@pytest.mark.parametrize("cause", REPOSTS)
async def test_a_new_live_message_keeps_the_mention_silently(fight, cause, restart):
    await fight.spar()
    before = fight.live.id
    if restart:
        await fight.restart()
    await REPOSTS[cause](fight)
    assert fight.live.id > before
    assert (fight.mentioned, fight.pings, loud(fight, before)) == (["Bryn"], [], [])


async def test_whoever_asks_themselves_is_not_mentioned_until_somebody_else_asks(fight):
    await fight.start()
    await fight.ash.join(initiative=20, actions=4)
    await fight.bryn.join(initiative=1, actions=1)
    await fight.begin()
    await fight.ash.press("Pass")
    await fight.bystander.run("roll", dice="1d6")
    assert (await fight.up(), fight.mentioned) == ("Ash", [])
    await fight.gm.run("init next")
    assert fight.pings == ["Ash"]
    await fight.bystander.run("roll", dice="1d6")
    assert (fight.mentioned, fight.pings) == (["Ash"], [])


async def test_a_defender_who_has_yet_to_answer_keeps_the_mention(fight):
    await fight.start()
    await fight.add("Ogre", initiative=20)
    await fight.ash.join(initiative=2)
    await fight.bryn.join(initiative=1)
    await fight.begin()
    await fight.gm.attack("Ash, Bryn", roll=15)
    assert sorted(fight.pings) == ["Ash", "Bryn"]
    await fight.ash.run("take")
    assert (fight.mentioned, fight.pings) == (["Bryn"], [])
