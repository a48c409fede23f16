"""Ending a hold by button."""

import pytest


@pytest.mark.parametrize("presser", ["bryn", "gm"])
async def test_its_player_or_the_gm_ends_a_hold(fight, presser):
    await fight.spar()
    assert "End hold" not in fight.live.buttons
    await fight.bryn.press("Hold")
    prompt = fight.live
    assert "Holding: Bryn" in prompt.content
    assert "You don't control Bryn" in await fight.refused(fight.ash.press("End hold"))
    assert "**Bryn** stops holding" in (await getattr(fight, presser).press("End hold")).text
    assert "Nobody in sight is holding" in await fight.refused(fight.bryn.press("End hold", prompt))
    await fight.ash.press("Next")
    await fight.ash.press("Next")
    assert await fight.up() == "Bryn"


async def test_someone_with_several_holders_picks_one(fight):
    await fight.spar()
    await fight.add("Goblin", count=2, initiative=15)
    await fight.gm.run("init hold", who="Goblin")
    await fight.bryn.press("Hold")
    prompt = fight.live
    picker = await fight.gm.press("End hold", prompt)
    assert picker.private
    assert list(picker.messages[0].options) == ["Bryn", "Goblin 1", "Goblin 2"]
    assert "**Goblin 2** stops holding" in (await fight.gm.choose("Goblin 2", picker.messages[0])).text


async def test_a_hidden_hold_shows_no_button(fight):
    await fight.spar()
    await fight.add("Lurker", initiative=1, hidden=True)
    await fight.gm.run("init hold", who="Lurker")
    await fight.bryn.press("Next")
    assert "End hold" not in fight.live.buttons
    assert "Holding" not in fight.live.content
