"""Ending a hold by button."""

import pytest


@pytest.mark.parametrize("presser", ["bryn", "gm"])
async def test_its_player_or_the_gm_ends_a_hold(fight, presser):
    await fight.spar()
    assert "Resume turns" not in fight.live.buttons
    await fight.bryn.press("Keep actions")
    prompt = fight.live
    assert "Only defending: Bryn" in prompt.content
    assert "You don't control Bryn" in await fight.refused(fight.ash.press("Resume turns"))
    assert "**Bryn** takes turns again" in (await getattr(fight, presser).press("Resume turns")).text
    assert "Nobody in sight is keeping" in await fight.refused(fight.bryn.press("Resume turns", prompt))
    await fight.ash.press("Pass")
    await fight.ash.press("Pass")
    assert await fight.up() == "Bryn"


async def test_someone_with_several_holders_picks_one(fight):
    await fight.spar()
    await fight.add("Goblin", count=2, initiative=15)
    await fight.gm.run("init hold", who="Goblin")
    await fight.bryn.press("Keep actions")
    prompt = fight.live
    picker = await fight.gm.press("Resume turns", prompt)
    assert picker.private
    assert list(picker.messages[0].options) == ["Bryn", "Goblin 1", "Goblin 2"]
    assert "**Goblin 2** takes turns again" in (await fight.gm.choose("Goblin 2", picker.messages[0])).text


async def test_a_hidden_hold_shows_no_button(fight):
    await fight.spar()
    await fight.add("Lurker", initiative=1, hidden=True)
    await fight.gm.run("init hold", who="Lurker")
    await fight.bryn.press("Pass")
    assert "Resume turns" not in fight.live.buttons
    assert "Holding" not in fight.live.content
